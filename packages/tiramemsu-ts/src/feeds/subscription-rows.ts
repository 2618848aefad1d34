import type { StoredSubscription, SubscriptionProgress } from '@vertep/store';
import type { StoreFile } from '../file/store-file.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlText } from '../sqlite/text.js';
import type { Place } from './cursor.js';
import { PURGE_ERASURES } from './purge.js';

/** Whether there is a finished erasure, whose record a moved cursor may have freed. */
const HAS_ERASURES = 'EXISTS (SELECT 1 FROM erasures WHERE actor IS NULL) AS hasErasures';

/** A file's subscriptions by name, or only the one that is named. */
export async function readRows(sql: Sql, name: string | undefined): Promise<StoredSubscription[]> {
  const rows = await sql.all<Omit<StoredSubscription, 'type'> & { type: string | null }>(
    'SELECT name, type, cursor, revision, note FROM subscriptions WHERE ?1 IS NULL OR name = ?1 ORDER BY name',
    [name === undefined ? null : toSqlText(name)],
  );
  return rows.map((row) => ({
    ...row,
    name: fromSqlText(row.name),
    type: row.type === null ? undefined : fromSqlText(row.type),
    note: fromSqlText(row.note),
  }));
}

/** Adds a row unless there is one of that name, and gives the one that is stored. */
export function addRow(
  file: StoreFile,
  { name, type, cursor }: Pick<StoredSubscription, 'name' | 'type' | 'cursor'>,
  place: Place,
): Promise<StoredSubscription> {
  return file.write(async (sql) => {
    await sql.all(
      `INSERT INTO subscriptions (name, type, cursor, last_entry, last_erasure) VALUES (?, ?, ?, ?, ?)
       ON CONFLICT DO NOTHING`,
      [toSqlText(name), type === undefined ? null : toSqlText(type), cursor, ...place],
    );
    return (await readRows(sql, name))[0]!;
  });
}

/** Replaces the progress in shard 0. It is one statement, since commits wait while the writer is in use. */
export async function swapRow(
  { writer }: StoreFile,
  name: string,
  revision: string,
  next: SubscriptionProgress,
  place: Place,
): Promise<boolean> {
  const [row] = await writer.all<{ hasErasures: number }>(
    `UPDATE subscriptions SET last_entry = ?, last_erasure = ?, cursor = ?, revision = ?, note = ?
     WHERE name = ? AND revision = ? RETURNING ${HAS_ERASURES}`,
    [...place, next.cursor, next.revision, toSqlText(next.note), toSqlText(name), revision],
  );
  if (row?.hasErasures) await writer.all(PURGE_ERASURES);
  return row !== undefined;
}

/** Notes in another shard how far its records have been read. */
export async function followRow({ writer }: StoreFile, name: string, place: Place): Promise<void> {
  const [row] = await writer.all<{ hasErasures: number }>(
    `UPDATE subscriptions SET last_entry = ?1, last_erasure = ?2 WHERE name = ?3 RETURNING ${HAS_ERASURES}`,
    [...place, toSqlText(name)],
  );
  if (row?.hasErasures) await writer.all(PURGE_ERASURES);
}

/** Deletes a row, and says whether there was one. */
export function deleteRow(file: StoreFile, name: string): Promise<boolean> {
  return file.write(async (sql) => {
    const rows = await sql.all('DELETE FROM subscriptions WHERE name = ? RETURNING 1', [toSqlText(name)]);
    await sql.all(PURGE_ERASURES);
    return rows.length > 0;
  });
}
