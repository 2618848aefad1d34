import { messageOf } from '@vertep/core';
import { StorageError, type StoreUsage, UnsupportedError, UsageTally } from '@vertep/store';
import type { Database } from '../connection/database.js';
import { fromText } from '../connection/text.js';
import { stepScript } from '../schema/upgrade-steps.js';

const TABLES_BY_PART: Record<string, string[]> = {
  entries: ['entries', 'journal_notes'],
  'message ids': ['kept_message_ids'],
  snapshots: ['snapshots'],
  actors: ['actors', 'states', 'variables', 'sorted_variables', 'kept_receivers'],
  'mail and timers': ['tasks'],
  jobs: ['actor_jobs'],
  'dead letters': ['dead_letters'],
  tombstones: ['actor_tombstones', 'reused_addresses', 'actor_erasures'],
  charts: ['versions'],
};

/** The store's own tables. Its schema may hold the user's too. */
function tablesOf(database: Database): Promise<{ name: string; bytes: number; is_owned: boolean }[]> {
  const script = stepScript(database.schema, 'create');
  return database.rows(
    `SELECT relname AS name, pg_total_relation_size(oid) AS bytes, pg_has_role(relowner, 'USAGE') AS is_owned
     FROM pg_class WHERE relnamespace = $1::regnamespace AND relname = ANY ($2)`,
    [database.schema, Array.from(script.matchAll(/CREATE TABLE (\w+)/g), ([, name]) => name)],
  );
}

/** `DeletionStore.usage`. The server does not say how much of a table is free. */
export async function usage(database: Database): Promise<StoreUsage> {
  const tally = new UsageTally();
  for (const { name, bytes } of await tablesOf(database))
    tally.addPart(
      Object.entries(TABLES_BY_PART).find(([, names]) => names.includes(name))?.[0] ?? 'other',
      bytes,
    );
  const types = await database.runToEnd<StoreUsage['types'][number]>(
    `SELECT type, count(*) AS actors, sum(entries)::bigint AS entries, sum(bytes)::bigint AS "entryBytes"
     FROM (SELECT actor, count(*) AS entries, sum(octet_length(body) + coalesce(octet_length(change), 0)) AS bytes
           FROM ${database.schema}.entries GROUP BY actor) e
     JOIN ${database.schema}.actors USING (actor) WHERE head > 0 GROUP BY type`,
  );
  for (const row of types) tally.addType({ ...row, type: fromText(row.type ?? '') });
  return tally.usage();
}

/** Rewrites one table after another. `VACUUM` cannot run in a transaction, so it takes a bare connection. */
export async function shrink(database: Database): Promise<void> {
  const tables = await tablesOf(database);
  // The server would pass such a table over, with only a notice.
  if (tables.some(({ is_owned }) => !is_owned))
    throw new UnsupportedError(
      `Only the owner of the tables in schema ${database.schema} can give their space back.`,
    );
  const client = await database.connect();
  try {
    for (const { name } of tables) await client.query(`VACUUM (FULL, ANALYZE) ${database.schema}.${name}`);
    client.release();
  } catch (cause) {
    client.release(true);
    throw new StorageError(`A call to PostgreSQL failed: ${messageOf(cause)}`, { cause });
  }
}
