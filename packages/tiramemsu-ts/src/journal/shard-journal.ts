import type { VertepError } from '@vertep/core';
import {
  CompactedError,
  CorruptionError,
  type Entry,
  ErasedError,
  type Snapshot,
  type StoredActor,
  type Task,
} from '@vertep/store';
import { ANCHOR_INTERVAL } from '../format/constants.js';
import type { StoreFile } from '../file/store-file.js';
import type { Sql } from '../sqlite/connection.js';
import { fromSqlText, toSqlText } from '../sqlite/text.js';
import { type Cut, isWithin } from '../statements/cut.js';
import { Committer } from './committer.js';
import { type CommittedEntry, committedEntryOf, type EntryRow, entryOf, readSpans } from './entry-rows.js';
import { generationSql, hashOf } from '../file/addresses.js';
import { readExtent } from './extent.js';
import { MessageIndex } from './message-index.js';
import { SNAPSHOT_BODY } from './large-snapshots.js';
import { Names } from './names.js';
import { taskOf } from './tasks.js';

const LOAD_LIMIT = 1000;

// One statement reads all that can change, so it is of one moment. The entries up to that head never change,
// though they may be deleted.
const LOAD = `
  WITH asked AS (
    SELECT r.key AS slot, a.id AS actor, a.letter_count, ${generationSql('r.value ->> 1')} AS generation
    FROM jsonb_each(?) AS r LEFT JOIN actors AS a ON address = r.value ->> 0)
  SELECT slot, coalesce(h.position, 0) AS head, generation, letter_count AS letters, s.position AS seq,
    NULL AS kind, NULL AS id, NULL AS dueAtMs, ${SNAPSHOT_BODY} AS body
  FROM asked LEFT JOIN heads AS h USING (actor) LEFT JOIN snapshots AS s
    ON s.actor = h.actor AND s.position = (SELECT max(position) FROM snapshots WHERE actor = h.actor)
  WHERE asked.actor IS NOT NULL OR generation IS NOT 0
  UNION ALL
  SELECT slot, NULL, NULL, NULL, seq, kind, id, due_at, body FROM asked CROSS JOIN tasks USING (actor)
  WHERE kind IN ('send', 'mail', 'work') AND (kind <> 'work' OR due_at IS NULL)
  ORDER BY seq`;

type LoadRow = { slot: number } & (
  | {
      kind: null;
      head: number;
      generation: number | null;
      letters: number | null;
      seq: number;
      body: string | null;
    }
  | Task
);

/** The journals in one file. */
export class ShardJournal {
  readonly file: StoreFile;
  readonly committer: Committer;
  readonly messages: MessageIndex;
  readonly names = new Names();

  constructor(file: StoreFile) {
    this.file = file;
    this.committer = new Committer(file, this.names);
    this.messages = new MessageIndex(file.reader, this.names, file.settings.logger);
  }

  async load(actors: readonly string[]): Promise<(StoredActor | VertepError)[]> {
    try {
      return await this.#loadTogether(actors);
    } catch (error) {
      if (!(error instanceof CorruptionError)) throw error;
      if (actors.length === 1) return this.#loadAgain(actors);
      // Damage to one actor must not keep the others from running.
      return (await Promise.all(actors.map((actor) => this.load([actor])))).flat();
    }
  }

  async read(actor: string, from: number, limit: number): Promise<Entry[]> {
    const first = Math.max(from, 1);
    const rows = await this.#readSpan(this.file.reader, actor, first, first + limit - 1);
    return rows.map((row) => entryOf(actor, row, this.names));
  }

  /** The entries from one position to another that lie within a cut. */
  async *replay(actor: string, cut: Cut, from = 1, to = Infinity): AsyncIterable<CommittedEntry> {
    for (let first = from; first <= to;) {
      const last = Math.min(to, Math.ceil(first / ANCHOR_INTERVAL) * ANCHOR_INTERVAL);
      const rows = await this.#readSpan(this.file.scanner, actor, first, last);
      for (const row of rows) {
        const committed = committedEntryOf(actor, row, this.names);
        if (!isWithin(cut, committed.tx, committed.entry.time)) return;
        yield committed;
      }
      if (rows.length === 0) return;
      first += rows.length;
    }
  }

  async head(actor: string): Promise<number> {
    const [row] = await this.file.reader.all<{ position: number }>(
      'SELECT position FROM actors JOIN heads ON actor = id WHERE address = ?',
      [toSqlText(actor)],
    );
    return row?.position ?? 0;
  }

  async snapshot(actor: string, atOrBefore: number): Promise<Snapshot | undefined> {
    const [row] = await this.file.reader.all<Snapshot>(
      `SELECT position, ${SNAPSHOT_BODY} AS body FROM actors JOIN snapshots AS s ON actor = id
       WHERE address = ? AND position <= ? ORDER BY position DESC LIMIT 1`,
      [toSqlText(actor), atOrBefore],
    );
    return row && { position: row.position, body: fromSqlText(row.body) };
  }

  async #readSpan(sql: Sql, actor: string, from: number, to: number): Promise<EntryRow[]> {
    const [rows = []] = await readSpans(sql, this.names, [{ actor, from, to }]);
    if (rows[0]?.body !== null) return rows;
    const { first, erased, head } = await readExtent(sql, actor);
    if (erased || head < from) throw new ErasedError();
    if (from < first) throw new CompactedError(actor, first);
    return rows;
  }

  /** Entries that seem to be missing may have been deleted between the two statements of a load. */
  async #loadAgain(actors: readonly string[]): Promise<(StoredActor | VertepError)[]> {
    try {
      return await this.#loadTogether(actors);
    } catch (error) {
      if (error instanceof CorruptionError) return [error];
      throw error;
    }
  }

  async #loadTogether(actors: readonly string[]): Promise<(StoredActor | VertepError)[]> {
    const { reader } = this.file;
    const loaded = actors.map((): StoredActor => ({ head: 0, snapshot: undefined, entries: [], tasks: [] }));
    const answers: (StoredActor | VertepError)[] = [...loaded];
    const asked = JSON.stringify(actors.map((actor) => [toSqlText(actor), hashOf(actor)]));
    for (const row of await reader.all<LoadRow>(LOAD, [asked])) {
      const stored = loaded[row.slot]!;
      if (row.kind !== null) {
        stored.tasks.push(taskOf(row));
        continue;
      }
      if (row.generation === null) {
        answers[row.slot] = new ErasedError();
        continue;
      }
      stored.head = row.head;
      if (row.generation > 0) stored.generation = row.generation;
      if (row.letters) stored.letterCount = row.letters;
      if (row.body !== null) stored.snapshot = { position: row.seq, body: fromSqlText(row.body) };
    }
    const spans = loaded
      .map((stored, slot) => {
        const from = (stored.snapshot?.position ?? 0) + 1;
        return { stored, actor: actors[slot]!, from, to: Math.min(stored.head, from + LOAD_LIMIT - 1) };
      })
      .filter(({ from, to }) => from <= to);
    if (spans.length === 0) return answers;
    const rows = await readSpans(reader, this.names, spans);
    spans.forEach(({ stored, actor }, index) => {
      stored.entries = rows[index]!.map((row) => entryOf(actor, row, this.names));
    });
    return answers;
  }
}
