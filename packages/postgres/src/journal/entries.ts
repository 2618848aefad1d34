import type { VertepError } from '@vertep/core';
import {
  CompactedError,
  CorruptionError,
  decodeEntry,
  ErasedError,
  type Entry,
  type EntryColumns,
  type Snapshot,
  type StoredActor,
  type Task,
} from '@vertep/store';
import { toBigint, type Database } from '../connection/database.js';
import { fromText, keyOf } from '../connection/text.js';
import { decodeTask } from './tasks.js';

/** What `entry_page` gives. */
interface EntryPage {
  last: number;
  rows: (EntryColumns & { body: string })[] | null;
}

interface LoadedRow {
  head: number;
  /** -1 if it is erased. */
  generation: number;
  letter_count: number | null;
  snapshot: Snapshot | null;
  entries: EntryPage | null;
  tasks: Task[] | null;
}

/** Decodes what should be every entry from a position to the page's last. */
function decodePage(actor: string, { rows, last }: EntryPage, from: number): Entry[] {
  const entries: Entry[] = [];
  for (let position = from; position <= last; position++) {
    const row = rows?.[position - from];
    if (row?.position !== position) {
      throw new CorruptionError(`Entry ${position} of ${actor} is missing. Restore the store from a backup.`);
    }
    const columns = { position, time: row.time, version: fromText(row.version) };
    entries.push(decodeEntry(actor, columns, fromText(row.body)));
  }
  return entries;
}

const decodeSnapshot = (row: Snapshot | null | undefined): Snapshot | undefined =>
  row ? { position: row.position, body: fromText(row.body) } : undefined;

/** Reads all that activation needs, for several actors, from one snapshot of the database. */
export async function load(
  database: Database,
  actors: readonly string[],
): Promise<(StoredActor | VertepError)[]> {
  const rows = await database.rows<LoadedRow>(`SELECT * FROM ${database.schema}.load_actors($1)`, [
    actors.map(keyOf),
  ]);
  const strays = actors.filter((_, index) => rows[index]!.generation < 0 && rows[index]!.tasks);
  // `enqueue` takes no lock, so its mail can commit after an erasure.
  if (strays.length > 0)
    await database.rows(
      `DELETE FROM ${database.schema}.tasks WHERE actor = ANY ($1) AND (${database.schema}.journal_extent(actor)).generation < 0`,
      [strays.map(keyOf)],
    );
  return rows.map(({ head, generation, letter_count, snapshot, entries, tasks }, index) => {
    if (generation < 0) return new ErasedError();
    const after = snapshot?.position ?? 0;
    try {
      return {
        head,
        generation: generation || undefined,
        letterCount: letter_count ?? undefined,
        snapshot: decodeSnapshot(snapshot),
        entries: entries ? decodePage(actors[index]!, entries, after + 1) : [],
        tasks: (tasks ?? []).map(decodeTask),
      };
    } catch (error) {
      if (error instanceof CorruptionError) return error;
      throw error;
    }
  });
}

/** Reads a page of entries from a position on. */
export async function read(database: Database, actor: string, from: number, limit: number): Promise<Entry[]> {
  const first = Math.max(from, 1);
  const last = first + limit - 1;
  const [row] = await database.rows<{ page: EntryPage; kept: number }>(
    `SELECT ${database.schema}.entry_page(actor, $2, least(coalesce(erased_head, head), $3)) AS page, first_position AS kept
     FROM ${database.schema}.actors WHERE actor = $1`,
    [keyOf(actor), toBigint(first), toBigint(last)],
  );
  if (row && first < row.kept) throw new CompactedError(actor, row.kept);
  return row ? decodePage(actor, row.page, first) : [];
}

/** The position of an actor's last entry, or 0. */
export function head(database: Database, actor: string): Promise<number> {
  return database.value(`coalesce((SELECT head FROM ${database.schema}.actors WHERE actor = $1), 0)`, [
    keyOf(actor),
  ]);
}

/** The newest snapshot at or before a position. */
export async function snapshot(
  database: Database,
  actor: string,
  atOrBefore: number,
): Promise<Snapshot | undefined> {
  const [row] = await database.rows<Snapshot>(
    `SELECT position, body FROM ${database.schema}.snapshots
     WHERE actor = $1 AND position <= $2 ORDER BY position DESC LIMIT 1`,
    [keyOf(actor), toBigint(atOrBefore)],
  );
  return decodeSnapshot(row);
}
