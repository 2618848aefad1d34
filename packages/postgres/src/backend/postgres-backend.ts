import { VertepError, checkOptions, option } from '@vertep/core';
import { fnv1a } from '@vertep/primitives';
import { answerQuery, type QuadSource, type QueryOptions, type QueryResult } from '@vertep/sparql';
import { UnsupportedError, journalQuadSource, warningOfFormat1 } from '@vertep/store';
import type * as Store from '@vertep/store';
import { Database, quoteSchema } from '../connection/database.js';
import { PostgresDeletion } from '../deletion/postgres-deletion.js';
import { PostgresFeeds } from '../feeds/postgres-feeds.js';
import { currentStates } from '../graph/current-state.js';
import { recordScanner } from '../graph/record-scans.js';
import { stateSource } from '../graph/state-source.js';
import { PostgresJobs } from '../jobs/postgres-jobs.js';
import { CAPABILITIES, commit } from '../journal/commit.js';
import { head, load, read, snapshot } from '../journal/entries.js';
import { MessageFinder } from '../journal/message-finder.js';
import { actorsWithDeadLetters, deadLetters, due, tasks } from '../journal/tasks.js';
import { putVersion, versions } from '../journal/versions.js';
import { PostgresLeases } from '../leases/postgres-leases.js';
import { CopyRecord } from '../schema/copy-record.js';
import { setUpSchema } from '../schema/set-up.js';
import { countActors } from '../search/count-actors.js';
import { postgresSearch } from '../search/postgres-search.js';
import { VariableIndexes } from '../search/variable-indexes.js';
import { PostgresTriage } from '../triage/postgres-triage.js';

/** What a copy needs to write a journal that was compacted in its source. */
interface CompactedCopies {
  startAt(actor: string, start: Store.JournalStart, receivers: readonly string[]): Promise<void>;
  keepIds(actor: string, ids: readonly Store.KeptIds[]): Promise<void>;
}

/** How to open a database. */
export interface PostgresOptions {
  /** The schema that holds the tables. It is made if need be. `vertep` by default. */
  schema?: string | undefined;
  /** Makes and changes nothing. Writes are refused with an `UnsupportedError`. */
  readOnly?: boolean | undefined;
  /** How many commits a node may have in flight, each for its own share of the actors. 2 by default. */
  commitLanes?: number | undefined;
  /** The most connections for journals and queries. Leases use one more, and subscriptions' handlers as many again. 8 by default. */
  maxConnections?: number | undefined;
  /** How long to wait for a connection, and how long a statement may run, before a `StorageError`. 30,000 by default. */
  timeoutMs?: number | undefined;
  /** Hears how an upgrade from an older format is going. A node's logger fits. By default it goes to stderr. */
  logger?: Partial<Record<'info' | 'warn' | 'error', (message: string) => void>> | undefined;
}

const OPTIONS = {
  schema: option.text,
  readOnly: option.flag,
  commitLanes: option.wholeNumber(1),
  maxConnections: option.wholeNumber(1),
  timeoutMs: option.wholeNumber(1),
  logger: option.anything,
};

/** A renewal that takes longer than this is of no use, and a new connection may do better. */
const LEASE_TIMEOUT_MS = 3000;

/**
 * Journals, current state, mailboxes and leases in PostgreSQL. Any number of nodes may share one schema.
 *
 * @example
 * await using storage = await PostgresBackend.open('postgres://localhost/app');
 * const node = createNode({ storage });
 */
export class PostgresBackend implements Store.Storage, Store.JournalReader {
  readonly capabilities: Store.JournalCapabilities = CAPABILITIES;
  /** Current states, entries, dead letters and charts. */
  readonly quads: QuadSource;
  /** What a cluster runs on. */
  readonly leases: Store.LeaseStore;
  readonly jobs: Store.JobStore;
  readonly feeds: Store.FeedStore;
  readonly deletion: Store.DeletionStore & CompactedCopies;
  readonly search: Store.ActorSearch;
  /** @internal */
  readonly copyRecord: CopyRecord;
  readonly #database: Database;
  readonly #indexes: VariableIndexes;
  readonly #messages: MessageFinder;
  /** Leases have a connection of their own, so that a renewal never queues behind a commit or a query. */
  readonly #leaseDatabase: Database;
  readonly #handlerDatabase: Database;
  readonly #readOnly: boolean;
  readonly #commitLanes: number;

  private constructor(
    database: Database,
    leaseDatabase: Database,
    handlerDatabase: Database,
    copyRecord: CopyRecord,
    readOnly: boolean,
    commitLanes: number,
  ) {
    this.#database = database;
    this.#leaseDatabase = leaseDatabase;
    this.#handlerDatabase = handlerDatabase;
    this.copyRecord = copyRecord;
    this.#readOnly = readOnly;
    this.#commitLanes = commitLanes;
    this.leases = new PostgresLeases(leaseDatabase, () => this.#requireWritable());
    this.jobs = new PostgresJobs(database, () => this.#requireWritable());
    this.deletion = new PostgresDeletion(database, () => this.#requireWritable());
    this.feeds = new PostgresFeeds(database, handlerDatabase, () => this.#requireWritable());
    this.#indexes = new VariableIndexes(database, readOnly);
    this.#messages = new MessageFinder(database);
    this.search = postgresSearch(database, this.#indexes);
    this.quads = warningOfFormat1(
      journalQuadSource(this, stateSource(database), recordScanner(database)),
      this,
    );
  }

  /**
   * Connects, and makes or upgrades the schema if need be.
   * @param url A connection string, as `pg` takes it. With no `sslmode`, TLS is used if the server offers it.
   * @throws StorageError if the server cannot be reached.
   */
  static async open(url: string, options: PostgresOptions = {}): Promise<PostgresBackend> {
    // Given no URL, the driver would quietly connect to whatever the environment names.
    if (typeof url !== 'string' || url === '') {
      throw new VertepError(
        'invalid-argument',
        'PostgresBackend.open needs a URL, such as postgres://host/db.',
      );
    }
    checkOptions('PostgresBackend.open', options, OPTIONS);
    const { logger, readOnly = false, commitLanes = 2, maxConnections = 8, timeoutMs = 30_000 } = options;
    const schema = quoteSchema(options.schema);
    const pool = (max: number, ms: number, pipeline = false): Promise<Database> =>
      Database.create({ url, schema, maxConnections: max, timeoutMs: ms, pipeline });
    const database = await pool(maxConnections, timeoutMs);
    const copyRecord = new CopyRecord(database);
    try {
      await setUpSchema(database, readOnly, (message) =>
        logger?.info ? logger.info(message) : console.error(message),
      );
      await copyRecord.read();
    } catch (error) {
      await database.close();
      throw error;
    }
    const leaseDatabase = await pool(1, Math.min(timeoutMs, LEASE_TIMEOUT_MS));
    const handlerDatabase = await pool(maxConnections, timeoutMs, true);
    return new PostgresBackend(database, leaseDatabase, handlerDatabase, copyRecord, readOnly, commitLanes);
  }

  shardIndex(actor: string): number {
    return fnv1a(actor) % this.#commitLanes;
  }

  async commit(writes: readonly Store.ActorWrite[]): Promise<(VertepError | undefined)[]> {
    const refusal = this.#writeRefusal();
    return refusal ? writes.map(() => refusal) : commit(this.#database, this.#indexes, writes);
  }

  load(actors: readonly string[]): Promise<(Store.StoredActor | VertepError)[]> {
    return load(this.#database, actors);
  }

  known(ids: readonly { actor: string; messageId: string }[]): Promise<(Store.KnownMessage | undefined)[]> {
    return this.#messages.find(ids);
  }

  read(actor: string, from: number, limit: number): Promise<Store.Entry[]> {
    return read(this.#database, actor, from, limit);
  }

  head(actor: string): Promise<number> {
    return head(this.#database, actor);
  }

  snapshot(actor: string, atOrBefore: number): Promise<Store.Snapshot | undefined> {
    return snapshot(this.#database, actor, atOrBefore);
  }

  tasks(actor: string, kind: Store.Task['kind']): Promise<Store.Task[]> {
    return tasks(this.#database, actor, kind);
  }

  due(query: Store.DueQuery): Promise<Store.DueTask[]> {
    return due(this.#database, query);
  }

  deadLetters(actor: string, messageId?: string): Promise<Store.StoredDeadLetter[]> {
    return deadLetters(this.#database, actor, messageId);
  }

  /** What an operator must look at. */
  async triage(): Promise<Store.TriageStore> {
    return new PostgresTriage(this.#database, this.#readOnly, () => this.#requireWritable());
  }

  actorsWithDeadLetters(after: string | undefined, limit: number): Promise<string[]> {
    return actorsWithDeadLetters(this.#database, after, limit);
  }

  async actors(query: Store.ActorQuery): Promise<Store.ActorSummary[]> {
    const states = await currentStates(this.#database, query, { variables: false });
    return states.map(({ summary }) => summary);
  }

  counts(): Promise<Store.ActorCounts[]> {
    return countActors(this.#database, this.#readOnly);
  }

  async putVersion(version: Store.StoredVersion): Promise<void> {
    this.#requireWritable();
    await putVersion(this.#database, version);
  }

  versions(): Promise<Store.StoredVersion[]> {
    return versions(this.#database);
  }

  query(sparql: string, options?: QueryOptions): Promise<QueryResult> {
    return answerQuery(this.quads, sparql, options);
  }

  async close(): Promise<void> {
    await Promise.all([this.#database.close(), this.#leaseDatabase.close(), this.#handlerDatabase.close()]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #requireWritable(): void {
    const refusal = this.#writeRefusal();
    if (refusal) throw refusal;
  }

  #writeRefusal(): UnsupportedError | undefined {
    return this.#readOnly ? readOnlyError() : this.copyRecord.refusal;
  }
}

function readOnlyError(): UnsupportedError {
  return new UnsupportedError('The PostgreSQL backend is open read-only. Open it without readOnly to write.');
}
