import type { StoredWorker } from '@vertep/store';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlText } from '../sqlite/text.js';
import { fromNullable, toNullable } from './job-rows.js';
import { dueJobsSql } from './offers.js';

const workerOf = ({ name, revision, note }: StoredWorker): StoredWorker => ({
  name: fromSqlText(name),
  revision,
  note: fromNullable(note),
});

const namesJson = (names: readonly string[]): string => JSON.stringify(names.map(toSqlText));

/** Adds the workers that a file lacks. */
export async function declareWorkers(sql: Sql, names: readonly string[]): Promise<void> {
  await sql.all('INSERT OR IGNORE INTO workers SELECT value, 0, NULL FROM json_each(?)', [namesJson(names)]);
}

/** Adds or replaces a worker. */
export async function putWorker(sql: Sql, { name, revision, note }: StoredWorker): Promise<void> {
  await sql.all('INSERT OR REPLACE INTO workers VALUES (?, ?, ?)', [
    toSqlText(name),
    revision,
    toNullable(note),
  ]);
}

/** A worker as one file has it. */
export async function readWorker(sql: Sql, name: string): Promise<StoredWorker | undefined> {
  const [row] = await sql.all<StoredWorker>('SELECT * FROM workers WHERE name = ?', [toSqlText(name)]);
  return row && workerOf(row);
}

/** The workers that the first shard lists, each with whether any shard has a due job for it. */
export async function readWorkers(shards: readonly Sql[]): Promise<(StoredWorker & { hasJobs: boolean })[]> {
  const [first, ...others] = shards;
  const rows = await first!.all<StoredWorker & { found: number }>(
    `SELECT *, EXISTS (${dueJobsSql('name')}) AS found FROM workers`,
  );
  const workers = rows.map((row) => ({ ...workerOf(row), hasJobs: row.found === 1 }));
  for (const sql of others) {
    const found = await sql.all<{ slot: number }>(
      `SELECT r.key AS slot FROM json_each(?) AS r WHERE EXISTS (${dueJobsSql('r.value')})`,
      [namesJson(workers.map(({ name }) => name))],
    );
    for (const { slot } of found) workers[slot]!.hasJobs = true;
  }
  return workers;
}
