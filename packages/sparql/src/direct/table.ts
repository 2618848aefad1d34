import type { Term } from '@rdfjs/types';
import { termKey } from '@vertep/rdf';

/** Thrown for a query, or a value, that only Oxigraph can do justice to. */
export class NotDirect extends Error {}

/** Solutions, as a column of term numbers for each variable. Every variable is bound in every solution. */
export interface Table {
  length: number;
  columns: ReadonlyMap<string, readonly number[]>;
}

/** The one solution that binds nothing. */
export const UNIT: Table = { length: 1, columns: new Map() };

/** Gives each distinct term a number. */
export class Terms {
  readonly terms: Term[] = [];
  readonly #numbers = new Map<string, number>();

  numberOf(term: Term): number {
    const key = termKey(term);
    let number = this.#numbers.get(key);
    if (number === undefined) this.#numbers.set(key, (number = this.terms.push(term) - 1));
    return number;
  }
}

/** The solutions at these indexes. */
export function pick({ columns }: Table, rows: readonly number[]): Table {
  const picked = Array.from(columns, ([name, column]) => [name, rows.map((row) => column[row]!)] as const);
  return { length: rows.length, columns: new Map(picked) };
}

/** The indexes of a table's solutions. */
export function rowsOf({ length }: Table): number[] {
  return Array.from({ length }, (_, row) => row);
}

/** For each solution, a key that is the same if these variables are. */
export function keysOf(table: Table, names: readonly string[]): readonly (number | string)[] {
  const columns = names.map((name) => table.columns.get(name) ?? []);
  if (columns.length === 1 && columns[0]!.length === table.length) return columns[0]!;
  return rowsOf(table).map((row) => columns.map((column) => column[row]).join());
}

/** The indexes of a table's solutions, by the values of some variables. */
export function groupsOf(table: Table, names: readonly string[]): Map<number | string, number[]> {
  const groups = new Map<number | string, number[]>();
  keysOf(table, names).forEach((key, row) => {
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  });
  return groups;
}

/** The variables that two tables both bind. */
export function sharedNames(a: Table, b: Table): string[] {
  return [...a.columns.keys()].filter((name) => b.columns.has(name));
}

/** Joins tables. Oxigraph streams a join that this would have to hold, so one of over `maxRows` is left to it. */
export function joinAll(tables: readonly Table[], maxRows: number): Table {
  const rest = tables.toSorted((a, b) => a.length - b.length);
  let joined = rest.shift() ?? UNIT;
  while (rest.length > 0) {
    const connected = rest.findIndex((table) => sharedNames(joined, table).length > 0);
    joined = join(joined, rest.splice(Math.max(connected, 0), 1)[0]!, maxRows);
  }
  return joined;
}

function join(a: Table, b: Table, maxRows: number): Table {
  const [small, large] = a.length <= b.length ? [a, b] : [b, a];
  const names = sharedNames(a, b);
  const groups = groupsOf(small, names);
  const [smallRows, largeRows]: [number[], number[]] = [[], []];
  keysOf(large, names).forEach((key, row) => {
    for (const match of groups.get(key) ?? []) {
      smallRows.push(match);
      largeRows.push(row);
    }
    if (largeRows.length > maxRows) throw new NotDirect();
  });
  const columns = new Map([...pick(small, smallRows).columns, ...pick(large, largeRows).columns]);
  return { length: largeRows.length, columns };
}
