import { type VertepError, messageOf, checkOptions, option } from '@vertep/core';
import type { Logger } from '@vertep/runtime';
import type { QueryOptions, QueryResult } from '@vertep/sparql';
import {
  type ActorCounts,
  type ActorQuery,
  type ActorSearch,
  type ActorSummary,
  type ActorWrite,
  type DueQuery,
  type DueTask,
  type Entry,
  type JobStore,
  type JournalCapabilities,
  type JournalReader,
  type KnownMessage,
  type Snapshot,
  type Storage,
  type StoredActor,
  type StoredDeadLetter,
  type StoredVersion,
  type Task,
} from '@vertep/store';
import { CAPABILITIES, applyWrites, putVersion } from './store/commit.js';
import { Connection } from './store/connection.js';
import { indexedDbDeletion } from './store/deletion/indexed-db-deletion.js';
import { indexedDbFeeds } from './store/feeds/indexed-db-feeds.js';
import { IndexedDbJobs } from './store/indexed-db-jobs.js';
import type { writeJobs } from './store/job-rows.js';
import { JOB_TABLES } from './store/job-tables.js';
import * as read from './store/read.js';
import type { Reading, Table, Writing } from './store/schema.js';
import { TabNotices } from './store/tab-notices.js';

const JOURNAL_TABLES: Table[] = [
  'actors',
  'entries',
  'snapshots',
  'tasks',
  'letters',
  'letterCounts',
  'epochs',
  'tombstones',
];

/** How to open a database. */
export interface IndexedDbOptions {
  /** Hears of an upgrade from an older format. A node's logger fits. `console` by default. */
  logger?: Partial<Logger> | undefined;
  /** Whether to ask the browser not to evict the site's data, which some browsers put to the user. True by default. */
  persist?: boolean | undefined;
}

/** Journals in the browser's IndexedDB, for a page or a web worker. Several tabs may open one database. */
export class IndexedDbStore implements Storage, JournalReader {
  readonly #connection: Connection;
  readonly #notices: TabNotices;
  /** Loaded by the first commit that has jobs. */
  #writeJobs: typeof writeJobs | undefined;

  /** Random, and made with the database. A key built on it is never used again after the browser clears the data. */
  readonly id: string;
  readonly capabilities: JournalCapabilities = CAPABILITIES;
  readonly jobs: JobStore;
  readonly feeds: Storage['feeds'];
  readonly deletion: Storage['deletion'];
  readonly search: ActorSearch = {
    find: async (filter, page) =>
      (await import('./store/search.js')).searchOf(this.#connection).find(filter, page),
    rankOf: async (address) => address,
    count: async (filter, atMost) =>
      (await import('./store/search.js')).searchOf(this.#connection).count(filter, atMost),
  };

  private constructor(connection: Connection) {
    this.#connection = connection;
    this.id = connection.id;
    this.#notices = new TabNotices(connection.id);
    this.jobs = new IndexedDbJobs(connection);
    this.feeds = indexedDbFeeds(connection);
    this.deletion = indexedDbDeletion(connection, (actors) => this.#notices.tell(actors));
  }

  /** Opens the database of this name, and creates or upgrades it if need be. */
  static async open(name: string, options: IndexedDbOptions = {}): Promise<IndexedDbStore> {
    checkOptions('IndexedDbStore.open', options, { logger: option.anything, persist: option.flag });
    const { logger = console, persist = true } = options;
    const store = new IndexedDbStore(await Connection.open(name, logger));
    // Only a secure page can ask, and the answer may wait for the user.
    if (persist) {
      globalThis.navigator?.storage?.persist?.().catch((error: unknown) => {
        logger.warn?.(`The browser could not be asked to keep the database ${name}: ${messageOf(error)}`);
      });
    }
    return store;
  }

  shardIndex(_actor: string): number {
    return 0;
  }

  async commit(writes: readonly ActorWrite[]): Promise<(VertepError | undefined)[]> {
    const jobTables = writes.some(({ jobs }) => jobs) ? JOB_TABLES : [];
    if (jobTables.length > 0) this.#writeJobs ??= (await import('./store/job-rows.js')).writeJobs;
    const refusals = await this.#write([...JOURNAL_TABLES, ...jobTables, 'searches', 'meta'], (tx) =>
      applyWrites(tx, writes, this.#writeJobs),
    );
    this.#notices.tell(writes.map(({ actor }) => actor));
    return refusals;
  }

  onCommitElsewhere(actor: string, notify: () => void): () => void {
    return this.#notices.listen(actor, notify);
  }

  load(actors: readonly string[]): Promise<(StoredActor | VertepError)[]> {
    return this.#read(JOURNAL_TABLES, (tx) => Promise.all(actors.map((actor) => read.loadActor(tx, actor))));
  }

  known(ids: readonly { actor: string; messageId: string }[]): Promise<(KnownMessage | undefined)[]> {
    return this.#read(['keptIds', 'entries', 'letters', 'tasks'], (tx) =>
      Promise.all(ids.map(({ actor, messageId }) => read.lookUp(tx, actor, messageId))),
    );
  }

  read(actor: string, from: number, limit: number): Promise<Entry[]> {
    return this.#read(['actors', 'entries', 'tombstones'], (tx) => read.readEntries(tx, actor, from, limit));
  }

  head(actor: string): Promise<number> {
    return this.#read(['actors'], (tx) => read.readHead(tx, actor));
  }

  snapshot(actor: string, atOrBefore: number): Promise<Snapshot | undefined> {
    return this.#read(['snapshots'], (tx) => read.readSnapshot(tx, actor, atOrBefore));
  }

  tasks(actor: string, kind: Task['kind']): Promise<Task[]> {
    return this.#read(['tasks'], (tx) => read.readTasks(tx, actor, [kind]));
  }

  due(query: DueQuery): Promise<DueTask[]> {
    return this.#read(['tasks'], (tx) => read.readDue(tx, query));
  }

  async deadLetters(actor: string, messageId?: string): Promise<StoredDeadLetter[]> {
    const rows = await this.#read(['letters'], (tx) => {
      const letters = tx.objectStore('letters');
      return messageId === undefined
        ? letters.index('listedFor').getAll(actor)
        : letters.index('name').getAll([actor, messageId]);
    });
    return rows.flatMap(({ letter }) => letter ?? []);
  }

  async actorsWithDeadLetters(after: string | undefined, limit: number): Promise<string[]> {
    const { readLetterHolders } = await import('./store/letter-holders.js');
    return this.#read(['letters'], (tx) => readLetterHolders(tx, after, limit));
  }

  async actors(query: ActorQuery): Promise<ActorSummary[]> {
    return (await import('./store/search.js')).listActors(this.search, query);
  }

  async counts(): Promise<ActorCounts[]> {
    return this.#read(['actors'], (await import('./store/search.js')).countActors);
  }

  putVersion(version: StoredVersion): Promise<void> {
    return this.#write(['versions'], (tx) => putVersion(tx, version));
  }

  async versions(): Promise<StoredVersion[]> {
    const rows = await this.#read(['versions'], (tx) => tx.objectStore('versions').getAll());
    return rows.map(({ version, type, chart, retired }) => ({ version, type, chart, retired }));
  }

  /** The first call loads the query engine, which most pages never need. */
  async query(sparql: string, options?: QueryOptions): Promise<QueryResult> {
    const { queryStore } = await import('./store/query.js');
    return queryStore(this, (use) => this.#read(['actors'], use), sparql, options);
  }

  async close(): Promise<void> {
    await this.#connection.close();
    this.#notices.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #read<Result>(tables: Table[], use: (tx: Reading) => Promise<Result>): Promise<Result> {
    return this.#connection.transact(tables, 'readonly', use);
  }

  #write<Result>(tables: Table[], use: (tx: Writing) => Promise<Result>): Promise<Result> {
    return this.#connection.transact(tables, 'readwrite', use);
  }
}
