import type { Condition, Place, SearchFilter, SearchPage, SearchRow } from './actor-search.js';
import { anyCasePattern } from './any-case.js';
import { sortKeyOf } from './sort-key.js';

/** What a filter means, but for `asOfMs` and `fromFormat1`. A row must have the variables that the filter names. */
export function matcherOf(filter: SearchFilter): (row: SearchRow) => boolean {
  const { inState, enteredBefore = Infinity, keyContains = '', keyLike = '', where = [] } = filter;
  const keyPattern = new RegExp(anyCasePattern(keyLike));
  const fields = (['address', 'type', 'version', 'status'] as const).filter(
    (name) => filter[name] !== undefined,
  );
  const tests = where.map((condition) => ({ name: condition.name, passes: testOf(condition) }));
  return (row) =>
    fields.every((name) => row[name] === filter[name]) &&
    (inState === undefined ||
      row.states.some(({ id, enteredAtMs }) => id === inState && enteredAtMs < enteredBefore)) &&
    row.key.includes(keyContains) &&
    keyPattern.test(row.key) &&
    tests.every(({ name, passes }) => passes(sortKeyOf(row, name)));
}

function testOf(condition: Condition): (key: string | undefined) => boolean {
  if (!condition.keys) return (key) => key !== undefined && key >= condition.from && key < condition.below;
  const keys = new Set(condition.keys);
  return (key) => (key === undefined ? condition.orAbsent === true : keys.has(key));
}

/** Negative if the first place comes before the second. */
export function comparePlaces(a: Place, b: Place, descending = false): number {
  const byRank = a.rank < b.rank ? -1 : +(a.rank > b.rank);
  if (a.sortKey === undefined) return b.sortKey === undefined ? byRank : 1;
  if (b.sortKey === undefined) return -1;
  const order = a.sortKey === b.sortKey ? byRank : a.sortKey < b.sortKey ? -1 : 1;
  return descending ? -order : order;
}

/** The page that some rows come to. It sets the `sortKey` of each. */
export function pageOf(rows: SearchRow[], { orderBy, descending, after, limit }: SearchPage): SearchRow[] {
  for (const row of rows) row.sortKey = orderBy === undefined ? undefined : sortKeyOf(row, orderBy);
  return rows
    .filter((row) => !after || comparePlaces(row, after, descending) > 0)
    .sort((a, b) => comparePlaces(a, b, descending))
    .slice(0, limit);
}

/** The variables that a search tests or orders by. */
export function searchedNames({ where = [] }: SearchFilter, orderBy?: string): string[] {
  return [...new Set([...where.map(({ name }) => name), ...(orderBy === undefined ? [] : [orderBy])])];
}
