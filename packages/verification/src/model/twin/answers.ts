import { VertepError } from '@vertep/core';

const compareText = (a: string, b: string): number => (a < b ? -1 : +(a > b));

/** An answer as text that is the same for equal answers. A field that is undefined counts as absent. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
  if (value instanceof Date) return `Date(${+value})`;
  if (value instanceof VertepError && value.code !== 'storage')
    return `Error(${value.code}${'first' in value ? ` ${show(value.first)}` : ''})`;
  if (value instanceof Error) return `Error(${value.message})`;
  if (Array.isArray(value)) return `[${value.map(show).join(',')}]`;
  const fields = Object.entries(value).flatMap(([name, part]) =>
    part === undefined ? [] : `${name}:${show(part)}`,
  );
  return `{${fields.sort().join(',')}}`;
}

/** For rows whose order the interface leaves open. */
export function asSet<Row>(rows: readonly Row[]): Row[] {
  return sortedBy(rows, show);
}

/** For rows that are in order only within each group. */
export function sortedBy<Row>(rows: readonly Row[], groupOf: (row: Row) => string): Row[] {
  return rows
    .map((row) => ({ row, group: groupOf(row) }))
    .sort((a, b) => compareText(a.group, b.group))
    .map(({ row }) => row);
}

/** For rows that are in the order of a key. Neighbours with one key are sorted by `groupOf`, and no others move. */
export function withTiesSorted<Row>(
  rows: readonly Row[],
  keyOf: (row: Row) => unknown,
  groupOf: (row: Row) => string = show,
): Row[] {
  const runs: Row[][] = [];
  for (const [index, row] of rows.entries()) {
    if (index === 0 || keyOf(row) !== keyOf(rows[index - 1]!)) runs.push([]);
    runs.at(-1)!.push(row);
  }
  return runs.flatMap((run) => sortedBy(run, groupOf));
}

/** Both texts, round the first place where they differ. */
export function describeDifference(actual: string, expected: string): string {
  let index = 0;
  while (actual[index] === expected[index]) index++;
  const from = Math.max(0, index - 200);
  const near = (text: string): string => `${from > 0 ? '…' : ''}${text.slice(from, index + 200)}`;
  return `the store gave\n  ${near(actual)}\nand the model\n  ${near(expected)}`;
}
