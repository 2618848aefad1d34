import { type Row, marginOf } from '../measure/row.js';
import { rounded } from './table.js';

const WIDTH = 900;
const ROW_HEIGHT = 22;
const TOP = 56;
const LABELS_END_X = 470;
const TARGET_X = 660;
const PIXELS_PER_DOUBLING = 45;
const TICKS = [1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16];

function xOf(margin: number): number {
  const shown = Math.min(Math.max(margin, TICKS[0]!), TICKS.at(-1)!);
  return Math.round(TARGET_X + Math.log2(shown) * PIXELS_PER_DOUBLING);
}

function text(x: number, y: number, anchor: 'start' | 'middle' | 'end', content: string): string {
  const escaped = content.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<text x="${x}" y="${y}" text-anchor="${anchor}">${escaped}</text>`;
}

function bar(row: Row, index: number): string[] {
  const margin = marginOf(row)!;
  const [x, y, met] = [xOf(margin), TOP + index * ROW_HEIGHT, margin >= 1];
  return [
    text(LABELS_END_X, y + 12, 'end', row.against ? `${row.name} (${row.against.label})` : row.name),
    `<rect x="${Math.min(x, TARGET_X)}" y="${y}" width="${Math.abs(x - TARGET_X)}" height="15" fill="${met ? '#2b7bba' : '#d9692a'}"/>`,
    text(x + (met ? 5 : -5), y + 12, met ? 'start' : 'end', `${rounded(margin)}×`),
  ];
}

/** An SVG with a bar for each target: how many times better or worse than it the result is. */
export function chartOf(rows: readonly Row[]): string {
  const judged = rows.filter((row) => row.target);
  const height = TOP + judged.length * ROW_HEIGHT + 8;
  const grid = TICKS.flatMap((tick) => [
    `<path d="M${xOf(tick)} ${TOP - 6}V${height - 8}" stroke="${tick === 1 ? '#222' : '#e4e4e4'}"/>`,
    text(xOf(tick), TOP - 12, 'middle', tick === 1 ? 'target' : tick < 1 ? `1/${1 / tick}` : `${tick}×`),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="12" fill="#222">`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    text(TARGET_X, 20, 'middle', 'Each result over its target. Right of the line is better.'),
    ...grid,
    ...judged.flatMap(bar),
    '</svg>\n',
  ].join('\n');
}
