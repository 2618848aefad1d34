import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { UsageTally } from '@vertep/store';
import type { StoreFile } from '../file/store-file.js';
import { PAGE_BYTES } from '../format/constants.js';
import { Connection } from '../sqlite/connection.js';
import { fromSqlText } from '../sqlite/text.js';

const CHECKPOINT_ATTEMPTS = 20;
const CHECKPOINT_PAUSE_MS = 10;

const TABLES_BY_PART: Record<string, string[]> = {
  entries: ['entries', 'transactions', 'keyframes', 'journal_starts'],
  'message ids': ['message_index', 'kept_message_ids'],
  snapshots: ['snapshots', 'snapshot_pieces'],
  actors: ['actors', 'heads', 'profiles', 'active_states', 'variables', 'sorted_variables', 'kept_receivers'],
  'mail and timers': ['tasks'],
  jobs: ['jobs', 'job_bodies'],
  'dead letters': ['dead_letters'],
  tombstones: ['tombstones', 'erasures'],
  charts: ['chart_versions', 'names'],
  statements: ['statements'],
};

/** Adds where a file's bytes are to a tally, and gives how many are free. */
export async function measure({ path, scanner }: StoreFile, tally: UsageTally): Promise<number> {
  const tables = await scanner.all<{ name: string | null; bytes: number }>(
    `SELECT tbl_name AS name, sum(pgsize) AS bytes FROM dbstat('main', 1) LEFT JOIN sqlite_schema USING (name) GROUP BY 1`,
  );
  for (const { name, bytes } of tables)
    tally.addPart(
      Object.entries(TABLES_BY_PART).find(([, names]) => names.includes(name!))?.[0] ?? 'other',
      bytes,
    );
  const types = await scanner.all<{ type: string; actors: number; entries: number; entryBytes: number }>(
    `SELECT (SELECT name FROM names WHERE id = type) AS type, count(*) AS actors, sum(entries) AS entries, sum(bytes) AS entryBytes
     FROM (SELECT actor, count(*) AS entries, sum(octet_length(body) + coalesce(octet_length(change), 0)) AS bytes
           FROM entries NOT INDEXED GROUP BY actor)
     JOIN profiles USING (actor) GROUP BY profiles.type`,
  );
  for (const row of types) tally.addType({ ...row, type: fromSqlText(row.type) });
  const [pages] = await scanner.all<{ page_count: number; freelist_count: number }>(
    'SELECT page_count, freelist_count FROM identity, pragma_page_count, pragma_freelist_count',
  );
  const freeBytes = pages!.freelist_count * PAGE_BYTES;
  const usedBytes = tables.reduce((sum, { bytes }) => sum + bytes, freeBytes);
  tally.addPart('other', Math.max(0, pages!.page_count * PAGE_BYTES - usedBytes));
  tally.addPart('write-ahead log', statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0);
  return freeBytes;
}

/** Rewrites a file with no free pages. The writer keeps temporary files in memory, so this takes another connection. */
export async function shrink(file: StoreFile): Promise<void> {
  const connection = new Connection(file.writer.path, {
    mode: 'write',
    lockTimeoutMs: file.settings.lockTimeoutMs,
  });
  try {
    await connection.exec('PRAGMA secure_delete = ON; VACUUM');
  } finally {
    await connection.close();
  }
  await emptyLog(file);
}

/** Moves the log into the file, and cuts it to nothing. A long read elsewhere prevents that: the last close does it then. */
export async function emptyLog({ writer }: StoreFile): Promise<void> {
  for (let attempt = 0; attempt < CHECKPOINT_ATTEMPTS; attempt++) {
    const [row] = await writer.all<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)');
    if (!row!.busy) return;
    await sleep(CHECKPOINT_PAUSE_MS);
  }
}
