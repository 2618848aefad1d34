import type { VertepError } from '@vertep/core';
import { CorruptionError, type Entry, type Snapshot, type StoredActor, type Task } from '@vertep/store';
import { ANCHOR_INTERVAL } from '../format/constants.js';
import type { StoreFile } from '../file/store-file.js';
import { fromSqlText, toSqlText } from '../sqlite/text.js';
import { type Cut, isWithin } from '../statements/cut.js';
import { Committer } from './committer.js';
import { type CommittedEntry, committedEntryOf, entryOf, readSpans } from './entry-rows.js';
import { MessageIndex } from './message-index.js';
import { SNAPSHOT_BODY } from './large-snapshots.js';
import { Names } from './names.js';
import { taskOf } from './tasks.js';

const LOAD_LIMIT = 1000;

// One statement reads all that can change, so it is of one moment. The entries up to that head never change.
const LOAD = `
  WITH asked AS (SELECT r.key AS slot, a.id AS actor FROM jsonb_each(?) AS r CROSS JOIN actors AS a ON address = r.value)
  SELECT slot, h.position AS head, s.position AS seq, NULL AS kind, NULL AS id, NULL AS dueAtMs,
    ${SNAPSHOT_BODY} AS body
  FROM asked CROSS JOIN heads AS h USING (actor) LEFT JOIN snapshots AS s
    ON s.actor = h.actor AND s.position = (SELECT max(position) FROM snapshots WHERE actor = h.actor)
  UNION ALL
  SELECT slot, NULL, seq, kind, id, due_at, body FROM asked CROSS JOIN tasks USING (actor)
  WHERE kind IN ('send', 'mail', 'work') AND (kind <> 'work' OR due_at IS NULL)
  ORDER BY seq`;

type LoadRow = { slot: number } & ({ kind: null; head: number; seq: number; body: string | null } | Task);

/** The journals in one file. */
export class ShardJournal {
  readonly file: StoreFile;
  readonly committer: Committer;
  readonly messages: MessageIndex;
  readonly names = new Names();

  constructor(file: StoreFile) {
    this.file = file;
    this.committer = new Committer(file, this.names);
    this.messages = new MessageIndex(file.reader, this.names);
  }

  async load(actors: readonly string[]): Promise<(StoredActor | VertepError)[]> {
    try {
      return await this.#loadTogether(actors);
    } catch (error) {
      if (!(error instanceof CorruptionError)) throw error;
      if (actors.length === 1) return [error];
      // Damage to one actor must not keep the others from running.
      return (await Promise.all(actors.map((actor) => this.load([actor])))).flat();
    }
  }

  async read(actor: string, from: number, limit: number): Promise<Entry[]> {
    const first = Math.max(from, 1);
    const [rows = []] = await readSpans(this.file.reader, this.names, [
      { actor, from: first, to: first + limit - 1 },
    ]);
    return rows.map((row) => entryOf(actor, row, this.names));
  }

  /** The entries from one position to another that lie within a cut. */
  async *replay(actor: string, cut: Cut, from = 1, to = Infinity): AsyncIterable<CommittedEntry> {
    for (let first = from; first <= to;) {
      const last = Math.min(to, Math.ceil(first / ANCHOR_INTERVAL) * ANCHOR_INTERVAL);
      const [rows = []] = await readSpans(this.file.scanner, this.names, [{ actor, from: first, to: last }]);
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

  async #loadTogether(actors: readonly string[]): Promise<StoredActor[]> {
    const { reader } = this.file;
    const loaded = actors.map((): StoredActor => ({ head: 0, snapshot: undefined, entries: [], tasks: [] }));
    for (const row of await reader.all<LoadRow>(LOAD, [JSON.stringify(actors.map(toSqlText))])) {
      const stored = loaded[row.slot]!;
      if (row.kind !== null) {
        stored.tasks.push(taskOf(row));
        continue;
      }
      stored.head = row.head;
      if (row.body !== null) stored.snapshot = { position: row.seq, body: fromSqlText(row.body) };
    }
    const spans = loaded
      .map((stored, slot) => {
        const from = (stored.snapshot?.position ?? 0) + 1;
        return { stored, actor: actors[slot]!, from, to: Math.min(stored.head, from + LOAD_LIMIT - 1) };
      })
      .filter(({ from, to }) => from <= to);
    if (spans.length === 0) return loaded;
    const rows = await readSpans(reader, this.names, spans);
    spans.forEach(({ stored, actor }, index) => {
      stored.entries = rows[index]!.map((row) => entryOf(actor, row, this.names));
    });
    return loaded;
  }
}
