import { type ActorSearch, IndexedSearch, type SearchRow } from '@vertep/store';
import { actorNumberSql, hashOf } from '../file/addresses.js';
import { readPastState } from '../history/past-state.js';
import type { ShardJournal } from '../journal/shard-journal.js';
import { partsOfRank, rankOf, ShardPartition } from '../search/shard-partition.js';
import { fromSqlText, toSqlText } from '../sqlite/text.js';
import { type Cut, cutAt } from '../statements/cut.js';
import type { ShardSet } from './shard-set.js';

const TYPES = 'SELECT name FROM names WHERE EXISTS (SELECT 1 FROM profiles WHERE type = names.id)';

/** Searches all the shards of a directory. */
export function shardedSearch(set: ShardSet): ActorSearch {
  const fromAll = async <Row>(query: string): Promise<Row[]> =>
    (await Promise.all(set.all.map(({ file }) => file.scanner.all<Row>(query)))).flat();
  const search = new IndexedSearch({
    partitions: set.all.map(({ file }, index) => new ShardPartition(file, index)),
    types: async () => [
      ...new Set((await fromAll<{ name: string }>(TYPES)).map(({ name }) => fromSqlText(name))),
    ],
    hasFormat1: async () => (await fromAll('SELECT 1 FROM names WHERE format = 1 LIMIT 1')).length > 0,
    async pastAt(timeMs, signal) {
      const cuts = await Promise.all(set.all.map(({ file }) => cutAt(file.scanner, { timeMs })));
      return async (rows) => {
        const shares = set.all.map((journal, index) => {
          const share = rows.filter(({ rank }) => partsOfRank(rank)[0] === index);
          return rowsAt(journal, cuts[index]!, share, signal);
        });
        return (await Promise.all(shares)).flat();
      };
    },
  });
  return {
    find: (filter, page) => set.track(() => search.find(filter, page)),
    count: (filter, atMost) => set.track(() => search.count(filter, atMost)),
    rankOf: (address) =>
      set.on(address, async ({ file }) => {
        const [row] = await file.scanner.all<{ number: number }>(
          `SELECT ${actorNumberSql('?1', '?2')} AS number`,
          [toSqlText(address), hashOf(address)],
        );
        return row!.number === 0 ? undefined : rankOf(set.indexOf(address), row!.number);
      }),
  };
}

/** An actor that has had no entry since the cut is still as it was. Only the others' history is read. */
async function rowsAt(
  journal: ShardJournal,
  cut: Cut,
  rows: SearchRow[],
  signal?: AbortSignal,
): Promise<SearchRow[]> {
  const changed = await journal.file.scanner.all<{ key: number }>(
    `SELECT r.key FROM json_each(?) AS r CROSS JOIN heads AS h ON h.actor = r.value
     CROSS JOIN entries AS e ON e.id = h.entry WHERE e.tx > ?`,
    [JSON.stringify(rows.map(({ rank }) => partsOfRank(rank)[1])), cut.tx],
  );
  const past: (SearchRow | undefined)[] = [...rows];
  for (const { key } of changed) {
    signal?.throwIfAborted();
    const { address, rank } = rows[key]!;
    const state = await readPastState(journal, address, cut);
    const [entry] = state ? await journal.read(address, state.position, 1) : [];
    past[key] = state && entry && { ...state, rank, lastEntryAtMs: entry.time };
  }
  return past.filter((row) => row !== undefined);
}
