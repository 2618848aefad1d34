import { type Row, marginOf, median, scoreOf } from '../measure/row.js';

/** A number to three significant digits. */
export function rounded(value: number): string {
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
    targetOf(row),
    margin === undefined ? '' : margin >= 1 ? 'met' : '**missed**',
  ];
}

/** The results as a Markdown table: medians, with the range in brackets. */
export function tableOf(rows: readonly Row[]): string {
  const head = ['Case', 'Vertep', 'Compared with', 'Ratio', 'Target', 'Result'];
  return [head, head.map(() => '---'), ...rows.map(cellsOf)]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
