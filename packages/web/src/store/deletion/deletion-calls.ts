import { type DeletionStore, type StoreUsage, UsageTally } from '@vertep/store';
import type { Connection } from '../connection.js';
import { type Reading, type Table, type Writing, countOf } from '../schema.js';
import { compact, readEnded, readStart } from './compaction.js';
import { applyTombstones, beginErasures, purge, under } from './erasures.js';

/** The part of `DeletionStore` that loads on first use. */
export type DeletionCalls = Omit<DeletionStore, 'extent' | 'unfinished' | 'scrub' | 'shrink'>;

const PART_OF_TABLE: Partial<Record<Table, string>> = {
  entries: 'entries',
  keptIds: 'message ids',
  keptReceivers: 'actors',
  snapshots: 'snapshots',
  actors: 'actors',
  tasks: 'mail and timers',
  jobs: 'jobs',
  jobBodies: 'jobs',
  letters: 'dead letters',
  tombstones: 'tombstones',
  erasures: 'tombstones',
  versions: 'charts',
};
const MEASURED = Object.keys(PART_OF_TABLE) as Table[];
const TABLES: Table[] = [...MEASURED, 'letterCounts', 'cursors', 'meta'];

export function deletionOn(connection: Connection, tell: (actors: string[]) => void): DeletionCalls {
  const read = <Result>(use: (tx: Reading) => Promise<Result>): Promise<Result> =>
    connection.transact(TABLES, 'readonly', use);
  const write = <Result>(use: (tx: Writing) => Promise<Result>): Promise<Result> =>
    connection.transact(TABLES, 'readwrite', use);
  return {
    async beginErasures(erasures, nowMs) {
      const begun = await write((tx) => beginErasures(tx, erasures, nowMs));
      tell(erasures.map(({ actor }) => actor));
      return begun;
    },
    purge: (actors) => write((tx) => purge(tx, actors)),
    tombstones: (after, limit) =>
      read(async (tx) => {
        const rows = await tx
          .objectStore('tombstones')
          .getAll(IDBKeyRange.lowerBound(after ?? '', true), countOf(limit));
        return rows
          .slice(0, limit)
          .map(({ hash, generation }) => (generation === undefined ? { hash } : { hash, generation }));
      }),
    applyTombstones: (tombstones, nowMs) => write((tx) => applyTombstones(tx, tombstones, nowMs)),
    ended: (query) => read((tx) => readEnded(tx, query)),
    start: (actor) => read((tx) => readStart(tx, actor)),
    receivers: (actor) =>
      read(async (tx) =>
        (await tx.objectStore('keptReceivers').getAllKeys(under(actor))).map(([, to]) => to),
      ),
    compact: (compaction) => write((tx) => compact(tx, compaction)),
    usage: () => read(measure),
  };
}

/** The browser does not say what a database takes, so this gives the length of its rows as JSON. */
async function measure(tx: Reading): Promise<StoreUsage> {
  const tally = new UsageTally();
  const lengthOf = (row: unknown): number =>
    JSON.stringify(row, (_, value: unknown) =>
      typeof value === 'bigint' ? String(value) : value instanceof Map ? [...value] : value,
    ).length;
  for (const table of MEASURED)
    for await (const { value } of tx.objectStore(table))
      tally.addPart(PART_OF_TABLE[table]!, lengthOf(value));
  for await (const { value: actor } of tx.objectStore('actors')) {
    const sum = { type: actor.type, actors: 1, entries: 0, entryBytes: 0 };
    for await (const { value } of tx.objectStore('entries').iterate(under(actor.address))) {
      sum.entries++;
      sum.entryBytes += value.body.length;
    }
    tally.addType(sum);
  }
  return tally.usage();
}
