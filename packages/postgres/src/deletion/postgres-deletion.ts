import { latestTombstones } from '@vertep/store';
import type * as Store from '@vertep/store';
import { type Database, toBigint } from '../connection/database.js';
import { BEFORE_ALL_KEYS, fromText, keyOf, toText } from '../connection/text.js';
import { extent } from '../journal/extent.js';
import { bucketOf } from '../schema/deletion-tables.js';
import { shrink, usage } from './space.js';

const ERASURES_AT_ONCE = 1024;

/** A row for `begin_erasures`, less its number. */
interface ErasureRow {
  actor: string;
  reusable?: boolean;
  generation?: number;
  if_ended?: number | undefined;
}

type Begun = [n: number, address: string | null, runningJobs: string[]];

/** Erasure and compaction in PostgreSQL. */
export class PostgresDeletion implements Store.DeletionStore {
  readonly #database: Database;
  readonly #schema: string;
  readonly #requireWritable: () => void;

  constructor(database: Database, requireWritable: () => void) {
    this.#database = database;
    this.#schema = database.schema;
    this.#requireWritable = requireWritable;
  }

  extent(actor: string): Promise<Store.JournalExtent> {
    return extent(this.#database, actor);
  }

  async beginErasures(
    erasures: readonly Store.Erasure[],
    nowMs: number,
  ): Promise<(Store.BegunErasure | undefined)[]> {
    const rows = erasures.map(({ actor, reusable, ifEndedAtMs }) => ({
      actor: keyOf(actor),
      reusable,
      if_ended: ifEndedAtMs,
    }));
    const results = erasures.map((): Store.BegunErasure | undefined => undefined);
    for (const [n, , jobs] of await this.#begin(rows, nowMs))
      results[n] = { runningJobs: jobs.map(fromText) };
    return results;
  }

  async purge(actors: readonly string[]): Promise<boolean> {
    this.#requireWritable();
    return this.#database.value(`${this.#schema}.purge_actors($1)`, [actors.map(keyOf)]);
  }

  unfinished(limit: number): Promise<string[]> {
    return this.#addresses('actor_erasures WHERE NOT finished LIMIT $1', toBigint(limit));
  }

  /** Deleted rows stay in the server's files until it vacuums them, and in its log until that is recycled. */
  async scrub(): Promise<void> {}

  async tombstones(after: string | undefined, limit: number): Promise<Store.Tombstone[]> {
    const rows = await this.#database.rows<{ key: string; generation: number | null }>(
      `SELECT DISTINCT ON (key) key, generation FROM (
         (SELECT key, NULL::integer AS generation
          FROM (SELECT * FROM ${this.#schema}.actor_tombstones WHERE bucket >= ${bucketOf('$1::uuid')} ORDER BY bucket) t,
            unnest(actors) AS key
          WHERE key > $1 ORDER BY bucket, key LIMIT $2)
         UNION ALL
         (SELECT actor, generation FROM ${this.#schema}.reused_addresses WHERE actor > $1 ORDER BY actor LIMIT $2)
       ) either ORDER BY key, generation NULLS FIRST LIMIT $2`,
      [after ?? BEFORE_ALL_KEYS, toBigint(limit)],
    );
    return rows.map(({ key, generation }) => {
      const hash = key.replaceAll('-', '');
      return generation === null ? { hash } : { hash, generation };
    });
  }

  async applyTombstones(tombstones: readonly Store.Tombstone[], nowMs: number): Promise<string[]> {
    const rows = latestTombstones(tombstones).map(({ hash, generation = -1 }) => ({
      actor: hash,
      generation,
    }));
    const erased: string[] = [];
    for (let from = 0; from < rows.length; from += ERASURES_AT_ONCE) {
      for (const [, address] of await this.#begin(rows.slice(from, from + ERASURES_AT_ONCE), nowMs))
        if (address !== null) erased.push(fromText(address));
    }
    return erased;
  }

  async ended({ type, untilMs, after, limit }: Store.EndedQuery): Promise<Store.EndedActor[]> {
    const place =
      after === undefined ? [-Infinity, BEFORE_ALL_KEYS] : (JSON.parse(after) as [number, string]);
    const rows = await this.#database.rows<{
      key: string;
      address: string;
      ended_at_ms: number;
      is_busy: boolean;
    }>(`SELECT * FROM ${this.#schema}.ended_actors($1, $2, $3, $4, $5)`, [
      toText(type),
      ...place,
      untilMs,
      toBigint(limit),
    ]);
    return rows.map(({ key, address, ended_at_ms: endedAtMs, is_busy: isBusy }) => ({
      actor: fromText(address),
      endedAtMs,
      isBusy,
      cursor: JSON.stringify([endedAtMs, key]),
    }));
  }

  async start(actor: string): Promise<Store.JournalStart | undefined> {
    const schema = this.#schema;
    const [row] = await this.#database.rows<{ position: number; body: string; note: string }>(
      `SELECT first_position - 1 AS position, coalesce(s.body, '') AS body, note
       FROM ${schema}.actors a JOIN ${schema}.journal_notes n ON n.actor = a.actor
       LEFT JOIN ${schema}.snapshots s ON s.actor = a.actor AND s.position = first_position - 1 WHERE a.actor = $1`,
      [keyOf(actor)],
    );
    return (
      row && { snapshot: { position: row.position, body: fromText(row.body) }, note: fromText(row.note) }
    );
  }

  receivers(actor: string): Promise<string[]> {
    return this.#addresses('kept_receivers WHERE actor = $1', keyOf(actor));
  }

  async compact(compaction: Store.Compaction): Promise<boolean> {
    this.#requireWritable();
    const { actor, receivers, ids, first, generation, nowMs } = compaction;
    return this.#database.value(`${this.#schema}.compact_journal($1, $2, $3, $4, $5, $6, $7, $8, $9)`, [
      ...startArguments(actor, compaction, receivers),
      idRows(ids),
      first,
      generation,
      nowMs,
    ]);
  }

  /** For a copy: has a journal that has no entries begin after a snapshot. @internal */
  async startAt(actor: string, start: Store.JournalStart, receivers: readonly string[]): Promise<void> {
    await this.#database.value(
      `${this.#schema}.start_journal($1, $2, $3, $4, $5)`,
      startArguments(actor, start, receivers),
    );
  }

  /** For a copy: adds to an actor's kept ids. @internal */
  async keepIds(actor: string, ids: readonly Store.KeptIds[]): Promise<void> {
    await this.#database.value(`${this.#schema}.keep_ids($1, $2)`, [keyOf(actor), idRows(ids)]);
  }

  usage(): Promise<Store.StoreUsage> {
    return usage(this.#database);
  }

  async shrink(): Promise<void> {
    this.#requireWritable();
    await shrink(this.#database);
  }

  async #begin(rows: readonly ErasureRow[], nowMs: number): Promise<Begun[]> {
    this.#requireWritable();
    const parameters = [JSON.stringify(rows.map((row, n) => ({ n, ...row }))), nowMs];
    for (;;) {
      const begun = await this.#database.value<Begun[] | null>(
        `${this.#schema}.begin_erasures($1, $2)`,
        parameters,
      );
      if (begun) return begun;
      await this.#database.value(`${this.#schema}.rebase_commit_order()`);
    }
  }

  async #addresses(source: string, parameter: unknown): Promise<string[]> {
    const rows = await this.#database.rows<{ address: string }>(
      `SELECT address FROM ${this.#schema}.${source}`,
      [parameter],
    );
    return rows.map(({ address }) => fromText(address));
  }
}

/** The arguments of `start_journal`. */
function startArguments(
  actor: string,
  { snapshot, note }: Store.JournalStart,
  receivers: readonly string[],
): unknown[] {
  const receiverRows = receivers.map((address) => ({ receiver: keyOf(address), address: toText(address) }));
  return [keyOf(actor), snapshot.position, toText(snapshot.body), toText(note), JSON.stringify(receiverRows)];
}

/** The rows for `keep_ids`. */
function idRows(ids: readonly Store.KeptIds[]): string {
  return JSON.stringify(
    ids.map(({ stem, last, count, position, untilMs }) => ({
      stem: stem.startsWith('!') ? stem.slice(1) : keyOf(stem),
      last,
      count,
      position,
      until: untilMs,
    })),
  );
}
