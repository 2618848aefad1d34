import { type Row, marginOf, median, scoreOf } from '../measure/row.js';

/** A number to three significant digits. */
function rounded(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

function figure(samples: readonly number[], unit: Row['unit']): string {
  const [least, most] = [Math.min(...samples), Math.max(...samples)].map(rounded);
  return `${withUnit(median(samples), unit)}${least === most ? '' : ` (${least}–${most})`}`;
}

function withUnit(value: number, unit: Row['unit']): string {
  return rounded(value) + (unit === '/s' ? unit : ` ${unit}`);
}

function targetOf({ target, against, unit }: Row): string {
  if (!target) return '';
  const [sign, bound] = 'atLeast' in target ? ['≥', target.atLeast] : ['≤', target.atMost];
  return `${sign} ${against ? `${rounded(bound)}×` : withUnit(bound, unit)}`;
}

function cellsOf(row: Row): string[] {
  const { against, unit } = row;
  const margin = marginOf(row);
  return [
    row.name,
    figure(row.samples, unit),
    against ? `${against.label}: ${figure(against.samples, unit)}` : '',
    against ? `${rounded(scoreOf(row))}×` : '',
    margin === undefined ? '' : `${targetOf(row)}, ${margin >= 1 ? 'met' : '**missed**'}`,
  ];
}

/** The first two lines of the Markdown table. */
export const TABLE_HEAD: readonly string[] = [
  '| Case | Measure | Vertep | Compared with | Ratio | Target |',
  '| --- | --- | --- | --- | --- | --- |',
];

/** A case's lines of the table: medians, with the range in brackets. */
export function linesOf(name: string, scale: number, rows: readonly Row[]): string[] {
  const label = `\`${name}\`${scale === 1 ? '' : ` ×${scale}`}`;
  return rows.map((row) => `| ${[label, ...cellsOf(row)].join(' | ')} |`);
}
