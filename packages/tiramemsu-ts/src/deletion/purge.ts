import { PURGE_ERASURES } from '../feeds/purge.js';
import type { StoreFile } from '../file/store-file.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';

/** One transaction deletes about this much of each table. Deleted text is overwritten, which costs as much as writing it. */
const MOST_ROWS = 2048;
const MOST_BYTES = 4 * 1024 * 1024;

const AMONG = 'IN (SELECT value FROM jsonb_each(?))';

/** The tables in which an actor can have many rows, each with its key. */
const LONG_TABLES = {
  keyframes: 'id',
  dead_letters: 'id',
  kept_message_ids: 'actor, stem, last',
  kept_receivers: 'actor, address',
};

const NEXT_ENTRIES = `
  WITH RECURSIVE chain (actor, id, previous, bytes) AS (
    SELECT actor, NULL, next_entry, 0 FROM erasures WHERE actor ${AMONG} AND entries_left > 0
    UNION ALL
    SELECT e.actor, e.id, e.previous, octet_length(e.body)
    FROM chain AS c CROSS JOIN entries AS e ON e.id = c.previous AND e.actor = c.actor AND e.id < coalesce(c.id, e.id + 1)
  ) SELECT * FROM chain WHERE id IS NOT NULL LIMIT ${MOST_ROWS}`;

/** `DeletionStore.purge`, for one file. */
export function purge(file: StoreFile, addresses: readonly string[]): Promise<boolean> {
  return file.write(async (sql) => {
    const rows = await sql.all<{ id: number }>(
      `SELECT id FROM actors WHERE address ${AMONG} AND generation IS NULL`,
      [JSON.stringify(addresses.map(toSqlText))],
    );
    if (rows.length === 0) return true;
    const actors = JSON.stringify(rows.map(({ id }) => id));
    if (!(await deleteEntries(sql, actors))) return false;
    for (const [table, key] of Object.entries(LONG_TABLES)) {
      const some = `SELECT ${key} FROM ${table} WHERE actor ${AMONG} LIMIT ${MOST_ROWS}`;
      const gone = await sql.all(`DELETE FROM ${table} WHERE (${key}) IN (${some}) RETURNING 1`, [actors]);
      if (gone.length === MOST_ROWS) return false;
    }
    for (const table of ['snapshots', 'journal_starts', 'heads'])
      await sql.all(`DELETE FROM ${table} WHERE actor ${AMONG}`, [actors]);
    await sql.all(`DELETE FROM actors WHERE id ${AMONG}`, [actors]);
    await sql.all(PURGE_ERASURES);
    return true;
  });
}

/** Says whether none is left. */
async function deleteEntries(sql: Sql, actors: string): Promise<boolean> {
  const found = await sql.all<{ actor: number; id: number; previous: number; bytes: number }>(NEXT_ENTRIES, [
    actors,
  ]);
  const progress = new Map<number, [actor: number, next: number, count: number]>();
  const ids: number[] = [];
  let total = 0;
  for (const { actor, id, previous, bytes } of found) {
    progress.set(actor, [actor, previous, (progress.get(actor)?.[2] ?? 0) + 1]);
    ids.push(id);
    if ((total += bytes) >= MOST_BYTES) break;
  }
  await sql.all(`DELETE FROM entries WHERE id ${AMONG}`, [JSON.stringify(ids)]);
  await sql.all(
    `UPDATE erasures SET next_entry = r.value ->> 1, entries_left = entries_left - (r.value ->> 2)
     FROM jsonb_each(?) AS r WHERE actor = r.value ->> 0`,
    [JSON.stringify(Array.from(progress.values()))],
  );
  if (ids.length === MOST_ROWS || total >= MOST_BYTES) return false;
  // Damage has broken the chain, so only a scan finds the rest.
  const broken = await sql.all<{ actor: number }>(
    `UPDATE erasures SET entries_left = 0 WHERE actor ${AMONG} AND entries_left > 0 RETURNING actor`,
    [actors],
  );
  if (broken.length > 0)
    await sql.all(`DELETE FROM entries WHERE actor ${AMONG}`, [
      JSON.stringify(broken.map(({ actor }) => actor)),
    ]);
  return true;
}

/** `DeletionStore.unfinished`, for one file. */
export async function readUnfinished(sql: Sql, limit: number): Promise<string[]> {
  const rows = await sql.all<{ address: string }>(
    'SELECT address FROM erasures CROSS JOIN actors AS a ON a.id = actor WHERE actor > 0 LIMIT +?',
    [toSqlLimit(limit)],
  );
  return rows.map(({ address }) => fromSqlText(address));
}
