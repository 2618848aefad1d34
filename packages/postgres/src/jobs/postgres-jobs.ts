import type * as Store from '@vertep/store';
import { toBigint, type Database } from '../connection/database.js';
import { BEFORE_ALL_KEYS, fromText, keyOf, toNullableText, toText } from '../connection/text.js';
import { JOB_FIELDS } from '../schema/job-reads.js';
import { JOB_CHANGE } from '../schema/row-types.js';
import { decodeJob, stateColumns } from './job-rows.js';

type ListedJob = Store.StoredJob & { cursor: string };

const NOT_DONE = ['waiting', 'running', 'failed'];

/** The jobs in a schema. */
export class PostgresJobs implements Store.JobStore {
  readonly #database: Database;
  readonly #schema: string;
  readonly #requireWritable: () => void;

  constructor(database: Database, requireWritable: () => void) {
    this.#database = database;
    this.#schema = database.schema;
    this.#requireWritable = requireWritable;
  }

  async declare(names: readonly string[]): Promise<void> {
    this.#requireWritable();
    await this.#database.value(`${this.#schema}.declare_workers($1, $2)`, [
      names.map(keyOf),
      names.map(toText),
    ]);
  }

  async workers(): Promise<(Store.StoredWorker & { hasJobs: boolean })[]> {
    const rows = await this.#database.rows<Store.StoredWorker & { hasJobs: boolean }>(
      `SELECT * FROM ${this.#schema}.declared_workers() ORDER BY name COLLATE "C"`,
    );
    return rows.map(decodeWorker);
  }

  async worker(name: string): Promise<Store.StoredWorker | undefined> {
    const [row] = await this.#database.rows<Store.StoredWorker>(
      `SELECT name, revision, note FROM ${this.#schema}.job_workers WHERE worker = $1`,
      [keyOf(name)],
    );
    return row && decodeWorker(row);
  }

  due(query: Store.OfferQuery): Promise<Store.OfferedJob[]> {
    return this.#offer('due_jobs($1, $2, $3)', query, []);
  }

  held(query: Parameters<Store.JobStore['held']>[0]): Promise<Store.OfferedJob[]> {
    const { groups, after } = query;
    return this.#offer('held_jobs($1, $2, $3, $4, $5)', query, [
      groups?.map(keyOf),
      after === undefined ? BEFORE_ALL_KEYS : keyOf(after),
    ]);
  }

  async change(changes: readonly Store.JobChange[], guard?: Store.StoredWorker): Promise<boolean[]> {
    this.#requireWritable();
    if (changes.length === 0 && !guard) return [];
    const rows = changes.map(({ id, actor, ifClaims, ifDueAtMs, to }, n) => ({
      n,
      job: keyOf(id),
      actor: keyOf(actor),
      if_claims: ifClaims,
      checks_due: ifDueAtMs !== undefined,
      if_due: ifDueAtMs,
      ...(to && stateColumns(to, toText)),
    }));
    const changed = await this.#database.value<number[]>(`${this.#schema}.change_jobs($1, $2, $3, $4)`, [
      JOB_CHANGE.encode(rows),
      guard && keyOf(guard.name),
      guard?.revision,
      toNullableText(guard?.note ?? undefined),
    ]);
    const happened = changes.map(() => false);
    for (const n of changed) happened[n] = true;
    return happened;
  }

  async list({ id, worker, actor, status, after, limit }: Store.JobQuery): Promise<ListedJob[]> {
    const source =
      id === undefined
        ? 'job_pages($1, $2, $3, $4, $5)'
        : `actor_jobs WHERE job = $6 AND (worker = $1) IS NOT FALSE AND (actor = $2) IS NOT FALSE
             AND (status = ANY ($3)) IS NOT FALSE AND sequence > $4`;
    const rows = await this.#database.rows<ListedJob>(
      `SELECT ${JOB_FIELDS}, sequence::text AS cursor FROM ${this.#schema}.${source} ORDER BY sequence LIMIT $5`,
      [
        worker === undefined ? null : keyOf(worker),
        actor === undefined ? null : keyOf(actor),
        status ? [status] : id === undefined ? NOT_DONE : null,
        after ?? 0,
        toBigint(limit),
        ...(id === undefined ? [] : [keyOf(id)]),
      ],
    );
    return rows.map(decodeJob);
  }

  async body(id: string): Promise<string | undefined> {
    const [row] = await this.#database.rows<{ body: string }>(
      `SELECT body FROM ${this.#schema}.actor_jobs WHERE job = $1 AND status <> 'done'`,
      [keyOf(id)],
    );
    return row && fromText(row.body);
  }

  async counts(): Promise<Store.JobCounts[]> {
    const rows = await this.#database.rows<Store.JobCounts>(
      `SELECT worker_name AS worker, ${NOT_DONE.map((name) => `count(*) FILTER (WHERE status = '${name}') AS ${name}`).join()},
         min(created_at_ms) FILTER (WHERE live) AS "oldestAtMs"
       FROM ${this.#schema}.actor_jobs WHERE status <> 'done' GROUP BY worker_name ORDER BY min(sequence)`,
    );
    return rows.map((row) => ({
      ...row,
      worker: fromText(row.worker),
      oldestAtMs: row.oldestAtMs ?? undefined,
    }));
  }

  async #offer(call: string, query: Store.OfferQuery, more: unknown[]): Promise<Store.OfferedJob[]> {
    const parameters = [keyOf(query.worker), toBigint(query.limit), query.ordered, ...more];
    const jobs = await this.#database.value<Store.OfferedJob[]>(`${this.#schema}.${call}`, parameters);
    return jobs.map(decodeJob);
  }
}

function decodeWorker<Row extends Store.StoredWorker>(row: Row): Row {
  return { ...row, name: fromText(row.name), note: row.note && fromText(row.note) };
}
