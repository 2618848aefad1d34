// Loaded on first use.
import {
  type ActorCounts,
  type ActorQuery,
  type ActorSearch,
  type ActorSummary,
  countsOf,
  type IndexedFilter,
  IndexedSearch,
  labelOf,
  listedPartition,
  MAX_INDEXES_PER_TYPE,
  type SearchRow,
  type Stretch,
  type Tally,
  textRanges,
} from '@vertep/store';
import { sortKeysOf, summaryOf } from './actor-state.js';
import type { Connection } from './connection.js';
import { type ActorRow, LAST, type Reading, type Writing } from './schema.js';

/** How many actors are sorted in one transaction. */
const ACTORS_PER_STEP = 500;

/** Searches a database. An actor's rank is its address. */
export function searchOf(connection: Connection): ActorSearch {
  const read = <Result>(use: (tx: Reading) => Promise<Result>): Promise<Result> =>
    connection.transact(['actors'], 'readonly', use);
  const partition = {
    ...listedPartition(async (stretch, filter) => {
      const rows = await read(async (tx) => {
        const addresses = await addressesIn(tx, stretch, filter);
        return Promise.all(
          addresses.map((address) => tx.objectStore('actors').get(address) as Promise<ActorRow>),
        );
      });
      return rows.filter((row) => !filter.fromFormat1 || row.fromFormat1).map(searchRowOf);
    }),
    spans: ['type', 'version', 'state'] as const,
    size: async (stretch: Stretch, filter: IndexedFilter) =>
      (await read((tx) => addressesIn(tx, stretch, filter))).length,
    indexIds: (type: string, names: readonly string[], signal?: AbortSignal) =>
      requireIndexes(connection, type, names, signal),
  };
  return new IndexedSearch({
    partitions: [partition],
    types: () => read(typesIn),
    hasFormat1: () =>
      connection.transact(
        ['meta'],
        'readonly',
        async (tx) => !!(await tx.objectStore('meta').get('upgraded')),
      ),
  });
}

/** `JournalStore.actors`. */
export async function listActors(
  search: ActorSearch,
  { after, limit, ...filter }: ActorQuery,
): Promise<ActorSummary[]> {
  const rows = await search.find(filter, { after: after === undefined ? after : { rank: after }, limit });
  return rows.map(({ address, type, key, version, status, position, states }) => {
    return { address, type, key, version, status, position, states };
  });
}

/** `JournalStore.counts`. It reads every actor's row. */
export async function countActors(tx: Reading): Promise<ActorCounts[]> {
  const tallies: Tally[] = [];
  for await (const { value } of tx.objectStore('actors').iterate()) {
    tallies.push({ type: value.type, kind: 'status', name: value.status, actors: 1 });
    for (const name of value.states.keys())
      tallies.push({ type: value.type, kind: 'state', name, actors: 1 });
  }
  return countsOf(tallies);
}

function searchRowOf(row: ActorRow): SearchRow {
  return { ...summaryOf(row), rank: row.address, lastEntryAtMs: row.lastEntryAtMs, variables: row.variables };
}

function labelRange(label: string, after: string | undefined): IDBKeyRange {
  return IDBKeyRange.bound(after === undefined ? [label] : [label, after], [label, LAST], true);
}

async function addressesIn(tx: Reading, stretch: Stretch, filter: IndexedFilter): Promise<string[]> {
  const { span, after, descending, budget = 2 ** 31 } = stretch;
  const actors = tx.objectStore('actors');
  const most = Math.min(budget, 2 ** 31);
  if (span === 'address') return actors.getAllKeys(filter.address);
  if (typeof span === 'string')
    return actors.index('label').getAllKeys(labelRange(labelOf(span, filter), after?.rank), most);
  const id = filter.indexIds.get(span.name)!;
  let addresses: string[] = [];
  for (const [lower, upper] of textRanges(stretch)) {
    const range = IDBKeyRange.bound([id, lower], [id, upper], true, true);
    if (addresses.length >= most) break;
    if (!descending) {
      addresses = addresses.concat(await actors.index('sorted').getAllKeys(range, most - addresses.length));
      continue;
    }
    let cursor = await actors.index('sorted').openKeyCursor(range, 'prev');
    while (cursor && addresses.push(cursor.primaryKey) < most) cursor = await cursor.continue();
  }
  return addresses;
}

async function typesIn(tx: Reading): Promise<string[]> {
  const types: string[] = [];
  let cursor = await tx
    .objectStore('actors')
    .index('label')
    .openKeyCursor(IDBKeyRange.bound(['type '], ['type!']));
  while (cursor) {
    const [label] = cursor.key;
    types.push(label.slice('type '.length));
    cursor = await cursor.continue([`${label}\0`, '']);
  }
  return types;
}

async function requireIndexes(
  connection: Connection,
  type: string,
  names: readonly string[],
  signal: AbortSignal | undefined,
): Promise<Map<string, number> | undefined> {
  for (;;) {
    signal?.throwIfAborted();
    const all = await connection.transact(['searches'], 'readonly', (tx) =>
      tx.objectStore('searches').getAll(),
    );
    const ofType = new Map(all.filter((index) => index.type === type).map((index) => [index.name, index]));
    const next = names.find((name) => ofType.get(name)?.sortedTo !== null);
    if (next === undefined) return new Map(names.map((name) => [name, ofType.get(name)!.id]));
    if (!ofType.has(next) && ofType.size >= MAX_INDEXES_PER_TYPE) return undefined;
    await connection.transact(['searches', 'actors'], 'readwrite', (tx) => sortMore(tx, type, next));
  }
}

/** Adds an index if it is missing, and gives more of its actors their keys. Any tab can take the next step. */
async function sortMore(tx: Writing, type: string, name: string): Promise<void> {
  const [searches, actors] = [tx.objectStore('searches'), tx.objectStore('actors')];
  const all = await searches.getAll();
  let index = all.find((each) => each.type === type && each.name === name);
  if (!index) all.push((index = { id: all.length, type, name, sortedTo: '' }));
  if (index.sortedTo === null) return;
  const rows = await actors
    .index('label')
    .getAll(labelRange(`type ${type}`, index.sortedTo), ACTORS_PER_STEP);
  await Promise.all([
    ...rows.map((row) => actors.put({ ...row, sortKeys: sortKeysOf(row, all) })),
    searches.put({ ...index, sortedTo: rows[ACTORS_PER_STEP - 1]?.address ?? null }),
  ]);
}
