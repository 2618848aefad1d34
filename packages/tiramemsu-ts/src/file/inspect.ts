import { statSync } from 'node:fs';
import { CorruptionError } from '@vertep/store';
import { APPLICATION_ID, FORMAT_VERSION, PAGE_BYTES } from '../format/constants.js';
import { Connection, type Sql } from '../sqlite/connection.js';
import { causeCodeOf } from '../sqlite/failure.js';
import { StoreRefusedError } from './errors.js';

/** Where a file belongs. */
export interface FileIdentity {
  /** The same in all the files of one directory. */
  store: string;
  shard: number;
  shardCount: number;
  /** In shard 0: whether the other files have been made. */
  complete: boolean;
}

/** How far a file is on its way to the present format. */
export interface FileFormat {
  format: number;
  /** Whether it can give free pages back to the system. A file of format 1 must be rewritten for that. */
  shrinks: boolean;
}

/** What `inspectFile` finds. */
export interface InspectedFile extends FileIdentity, FileFormat {
  path: string;
}

/** The format of an open file. */
export async function readFormat(sql: Sql): Promise<FileFormat> {
  // The pragmas alone may answer from what the connection last saw, so a table is read with them.
  const [row] = await sql.all<{ user_version: number; auto_vacuum: number }>(
    'SELECT user_version, auto_vacuum FROM identity, pragma_user_version, pragma_auto_vacuum',
  );
  return { format: row!.user_version, shrinks: row!.auto_vacuum !== 0 };
}

/**
 * Checks that a file is ours and whole, without changing it. Only SQLite may open it: closing any other
 * descriptor would drop the locks that this process holds on the file.
 */
export async function inspectFile(path: string, lockTimeoutMs: number): Promise<InspectedFile> {
  // SQLite would take an empty file for a new database, and delete its log.
  if (sizeOf(path) === 0) throw truncated(path);
  const connection = new Connection(path, { mode: 'observe', lockTimeoutMs });
  try {
    await checkHeader(connection);
    const [row] = await connection.all<FileIdentity>(
      'SELECT store, shard, shard_count AS shardCount, complete FROM identity',
    );
    if (!row) throw truncated(path);
    return { ...row, ...(await readFormat(connection)), complete: Boolean(row.complete), path };
  } catch (error) {
    throw causeCodeOf(error) === 'SQLITE_NOTADB' ? foreign(path) : error;
  } finally {
    await connection.close();
  }
}

/** @param pagesBefore How many pages the header named at an earlier look, when the file was too short for them. */
async function checkHeader(connection: Connection, pagesBefore?: number): Promise<void> {
  const { path } = connection;
  const [header] = await connection.all<{ application_id: number; user_version: number; page_count: number }>(
    'SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count',
  );
  if (header?.application_id !== APPLICATION_ID) throw foreign(path);
  if (header.user_version > FORMAT_VERSION) {
    throw new StoreRefusedError(
      'newer-format',
      `${path} has format ${header.user_version}, newer than format ${FORMAT_VERSION}, which this version reads. Upgrade Vertep.`,
    );
  }
  // Pages move from the log to the file, so the log is measured first.
  const logBytes = sizeOf(`${path}-wal`);
  if (logBytes + sizeOf(path) >= header.page_count * PAGE_BYTES) return;
  if (header.page_count === pagesBefore) throw truncated(path);
  // Another process may have made the file smaller since the header was read.
  await checkHeader(connection, header.page_count);
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

function foreign(path: string): StoreRefusedError {
  return new StoreRefusedError('foreign-file', `${path} is not a tiramemsu file. Choose another path.`);
}

function truncated(path: string): CorruptionError {
  return new CorruptionError(`${path} is truncated. Restore it from a backup.`);
}
