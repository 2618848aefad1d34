import { EMPTY_INDEX, LAST_ENTRY, MAX_INDEXES_PER_TYPE, sortKey, type VariableIndex } from '@vertep/store';
import type { StoreFile } from '../file/store-file.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlText } from '../sqlite/text.js';
import { decodeScalar } from '../state/change-codec.js';

/** How many actors are sorted under one write lock. */
const ACTORS_PER_STEP = 2000;

type StoredIndex = VariableIndex & { sortedTo: number | null };

/** Every index of a shard, built or not, by rising id. */
export async function readIndexes(sql: Sql): Promise<StoredIndex[]> {
  const rows = await sql.all<StoredIndex>(
    'SELECT id, type, name, sorted_to AS sortedTo FROM searched_variables ORDER BY id',
  );
  return rows.map((row) => Object.assign(row, { type: fromSqlText(row.type), name: fromSqlText(row.name) }));
}

/** `SearchPartition.indexIds`. It builds in steps between commits, and any process can take the next step. */
export async function requireIndexes(
  file: StoreFile,
  type: string,
  names: readonly string[],
  signal: AbortSignal | undefined,
): Promise<Map<string, number> | undefined> {
  const unheld = new Map<string, number>();
  for (;;) {
    signal?.throwIfAborted();
    const ofType = (await readIndexes(file.scanner)).filter((index) => index.type === type);
    const ids = new Map([...unheld, ...ofType.map(({ name, id }) => [name, id] as const)]);
    const missing = names.find((name) => !ids.has(name));
    const unfinished = ofType.find(({ name, sortedTo }) => sortedTo !== null && names.includes(name));
    if (missing === undefined && !unfinished) return ids;
    if (file.settings.readOnly) return undefined;
    if (missing === undefined) await file.write((sql) => sortMore(sql, unfinished!));
    else if (!(await isHeld(file.scanner, type, missing))) unheld.set(missing, EMPTY_INDEX);
    else if (ofType.length >= MAX_INDEXES_PER_TYPE) return undefined;
    else
      await file.writer.all(
        'INSERT OR IGNORE INTO searched_variables (type, name) VALUES (?, ?)',
        [type, missing].map(toSqlText),
      );
  }
}

/** Whether some actor of a type has a variable. */
async function isHeld(sql: Sql, type: string, name: string): Promise<boolean> {
  const holders = `SELECT 1 FROM profiles CROSS JOIN variables USING (actor)
    WHERE type = (SELECT id FROM names WHERE name = ?) AND variables.name = ? LIMIT 1`;
  return name === LAST_ENTRY || (await sql.all(holders, [type, name].map(toSqlText))).length > 0;
}

async function sortMore(sql: Sql, { id, type, name }: VariableIndex): Promise<void> {
  const value =
    name === LAST_ENTRY
      ? `(SELECT CAST(time AS TEXT) FROM heads CROSS JOIN entries ON id = entry WHERE heads.actor = p.actor)`
      : '(SELECT value FROM variables WHERE actor = p.actor AND name = s.name)';
  const [found] = await sql.all<{ json: string }>(
    `SELECT json_group_array(json_array(actor, value)) AS json FROM (
       SELECT p.actor, ${value} AS value FROM searched_variables AS s CROSS JOIN profiles AS p
       WHERE s.id = ? AND p.type = (SELECT id FROM names WHERE name = ?) AND p.actor > s.sorted_to
       ORDER BY p.actor LIMIT ${ACTORS_PER_STEP})`,
    [id, toSqlText(type)],
  );
  const rows = JSON.parse(found!.json) as [actor: number, value: string | null][];
  const keys = rows.map(([actor, json]) => [actor, json === null ? null : sortKey(decodeScalar(json))]);
  await sql.all(
    `INSERT OR IGNORE INTO sorted_variables SELECT value ->> '$[0]', ?, value ->> '$[1]' FROM jsonb_each(?)`,
    [id, JSON.stringify(keys.filter(([, key]) => key))],
  );
  const sortedTo = rows.length < ACTORS_PER_STEP ? null : Math.max(...rows.map(([actor]) => actor));
  await sql.all('UPDATE searched_variables SET sorted_to = ? WHERE id = ?', [sortedTo, id]);
}
