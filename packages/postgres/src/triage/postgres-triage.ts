import { ENTRY_PAGE_BYTES, KEPT_CLUSTER_EVENTS } from '@vertep/store';
import type * as Store from '@vertep/store';
import { type Database, toBigint } from '../connection/database.js';
import { BEFORE_ALL_KEYS, fromText, keyOf, toNullableText, toText } from '../connection/text.js';
import { decodeJob } from '../jobs/job-rows.js';
import { JOB_FIELDS } from '../schema/job-reads.js';

type ListedJob = Store.StoredJob & { cursor: string };

const keyOrNull = (name: string | undefined): string | null => (name === undefined ? null : keyOf(name));

/** The triage of a schema. */
export class PostgresTriage implements Store.TriageStore {
  readonly #database: Database;
  readonly #schema: string;
  readonly #readOnly: boolean;
  readonly #requireWritable: () => void;

  constructor(database: Database, readOnly: boolean, requireWritable: () => void) {
    this.#database = database;
    this.#schema = database.schema;
    this.#readOnly = readOnly;
    this.#requireWritable = requireWritable;
  }

  async deadLetters({ actor, reason, after, limit }: Store.LetterQuery): Promise<Store.LetterPage> {
    const rows = await this.#database.rows<{ cursor: string; address: string; body: string | null }>(
      `SELECT number::text AS cursor, (SELECT address FROM ${this.#schema}.actors WHERE actor = actor_found),
         CASE WHEN sum(size) OVER (ORDER BY number DESC) - size < ${ENTRY_PAGE_BYTES} THEN
           (SELECT body FROM ${this.#schema}.dead_letters WHERE actor = actor_found AND message = message_found)
         END AS body
       FROM ${this.#schema}.newest_letters($1, $2, $3, $4) ORDER BY number DESC`,
      [
        keyOrNull(actor),
        toNullableText(reason),
        after === undefined ? Number.MAX_SAFE_INTEGER : toBigint(Number(after) || 0),
        toBigint(limit + 1),
      ],
    );
    const page = rows.slice(0, limit).filter(({ body }) => body !== null);
    return {
      letters: page.map(({ address, body }) => ({
        actor: fromText(address),
        letter: JSON.parse(fromText(body!)) as Store.StoredDeadLetter,
      })),
      next: page.length < rows.length ? page.at(-1)?.cursor : undefined,
    };
  }

  deadLetterCounts(most: number): Promise<{ reason: string; letters: number }[]> {
    return this.#database.rows(`SELECT * FROM ${this.#schema}.letter_counts($1)`, [toBigint(most)]);
  }

  async retryingJobs({
    worker,
    actor,
    after,
    limit,
  }: Omit<Store.JobQuery, 'id' | 'status'>): Promise<ListedJob[]> {
    const rows = await this.#database.rows<ListedJob>(
      `SELECT ${JOB_FIELDS}, sequence::text AS cursor FROM ${this.#schema}.retrying_jobs($1, $2, $3, $4)
       ORDER BY sequence LIMIT $4`,
      [keyOrNull(worker), keyOrNull(actor), after ?? 0, toBigint(limit)],
    );
    return rows.map(decodeJob);
  }

  async backlogs(most: number): Promise<Store.Backlog[]> {
    const rows = await this.#database.rows<Store.Backlog>(
      `SELECT name AS worker, waiting, running, failed, retrying, oldest AS "oldestAtMs"
       FROM ${this.#schema}.worker_backlogs($1) WHERE waiting + running + failed > 0`,
      [toBigint(most)],
    );
    return rows.map((row) => ({
      ...row,
      worker: fromText(row.worker),
      oldestAtMs: row.oldestAtMs ?? undefined,
    }));
  }

  async putTroubles(troubles: readonly Omit<Store.StoredTrouble, 'position'>[]): Promise<void> {
    this.#requireWritable();
    // The lock keeps an erasure from passing between the read of an actor and the insert.
    await this.#database.rows(
      `INSERT INTO ${this.#schema}.actor_troubles (actor, position, found_at_ms, until_ms, kind, message)
       SELECT r.actor, a.head, r."foundAtMs", r."untilMs", r.kind, r.message
       FROM jsonb_to_recordset($1) AS r(actor uuid, "foundAtMs" float8, "untilMs" float8, kind text, message text),
         LATERAL (SELECT head FROM ${this.#schema}.actors WHERE actor = r.actor FOR KEY SHARE) a
       WHERE a.head > 0 ORDER BY r.actor, r.kind
       ON CONFLICT (kind, actor) DO UPDATE SET position = excluded.position, found_at_ms = excluded.found_at_ms,
         until_ms = excluded.until_ms, message = excluded.message`,
      [
        JSON.stringify(
          troubles.map((each) => ({ ...each, actor: keyOf(each.actor), message: toText(each.message) })),
        ),
      ],
    );
  }

  async removeTroubles(troubles: Parameters<Store.TriageStore['removeTroubles']>[0]): Promise<void> {
    if (this.#readOnly) return;
    await this.#database.rows(
      `DELETE FROM ${this.#schema}.actor_troubles t
       USING jsonb_to_recordset($1) AS r(actor uuid, "foundAtMs" float8, kind text)
       WHERE t.kind = r.kind AND t.actor = r.actor AND t.found_at_ms = r."foundAtMs"`,
      [
        JSON.stringify(
          troubles.map(({ actor, kind, foundAtMs }) => ({ actor: keyOf(actor), kind, foundAtMs })),
        ),
      ],
    );
  }

  async troubles({ kind, actor, after, limit }: Store.TroubleQuery): Promise<Store.ListedTrouble[]> {
    const only = actor === undefined ? [] : [keyOf(actor)];
    const rows = await this.#database.rows<Store.ListedTrouble>(
      `SELECT address AS actor, kind, message, position, found_at_ms AS "foundAtMs", until_ms AS "untilMs", head, status
       FROM (
         SELECT * FROM ${this.#schema}.actor_troubles WHERE kind = $1 AND actor > $2 ${only.length > 0 ? 'AND actor = $4' : ''}
         ORDER BY actor LIMIT $3
       ) t, LATERAL (SELECT address, head, status FROM ${this.#schema}.actors WHERE actor = t.actor LIMIT 1) a
       ORDER BY t.actor`,
      [kind, keyOrNull(after) ?? BEFORE_ALL_KEYS, toBigint(limit), ...only],
    );
    return rows.map((row) => ({
      ...row,
      actor: fromText(row.actor),
      message: fromText(row.message),
      status: row.status ?? undefined,
    }));
  }

  async addClusterEvents(events: readonly Store.ClusterEvent[]): Promise<void> {
    this.#requireWritable();
    const table = `${this.#schema}.cluster_events`;
    // One at a time, since two members that add the same events in different orders would deadlock.
    for (const event of events) {
      await this.#database.rows(`INSERT INTO ${table} (event, body) VALUES ($1, $2) ON CONFLICT DO NOTHING`, [
        keyOf(event.id),
        toText(JSON.stringify(event)),
      ]);
    }
    await this.#database.rows(
      `DELETE FROM ${table} WHERE event IN (
         SELECT event FROM ${table} WHERE sequence <= (SELECT sequence FROM ${table} ORDER BY 1 DESC OFFSET $1 LIMIT 1)
         FOR UPDATE SKIP LOCKED)`,
      [KEPT_CLUSTER_EVENTS],
    );
  }

  async clusterEvents(limit: number): Promise<Store.ClusterEvent[]> {
    const rows = await this.#database.rows<{ body: string }>(
      `SELECT body FROM ${this.#schema}.cluster_events ORDER BY sequence DESC LIMIT $1`,
      [toBigint(limit)],
    );
    return rows.map(({ body }) => JSON.parse(fromText(body)) as Store.ClusterEvent);
  }
}
