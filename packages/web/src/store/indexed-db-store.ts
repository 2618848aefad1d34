import { type VertepError, messageOf } from '@vertep/core';
import type { QueryOptions, QueryResult } from '@vertep/sparql';
import {
  type ActorCounts,
  type ActorQuery,
  type ActorSummary,
  type ActorWrite,
  type DueQuery,
  type DueTask,
  type Entry,
  type JournalCapabilities,
  type JournalReader,
  type KnownMessage,
  type Snapshot,
  type Storage,
  StorageError,
  type StoredActor,
  type StoredDeadLetter,
  type StoredVersion,
  type Task,
  checkWrite,
} from '@vertep/store';
import type { IDBPDatabase } from 'idb';
import { countActors, findRows, summaryOf } from './actor-state.js';
import { applyWrite, putVersion } from './commit.js';
import * as read from './read.js';
import { type Reading, type Schema, type Table, type Writing, openDatabase } from './schema.js';
import { transact } from './transaction.js';

const JOURNAL_TABLES: Table[] = ['actors', 'entries', 'snapshots', 'tasks', 'letters', 'epochs'];

/** Journals in the browser's IndexedDB, for a page or a web worker. Several tabs may open one database. */
export class IndexedDbStore implements Storage, JournalReader {
  readonly #database: IDBPDatabase<Schema>;
  readonly #calls = new Set<Promise<unknown>>();

  /** Random, and made with the database. A key built on it is never used again after the browser clears the data. */
  readonly id: string;
  readonly capabilities: JournalCapabilities = { fencing: true, stateInAppend: true };

  private constructor(database: IDBPDatabase<Schema>, id: string) {
    this.#database = database;
    this.id = id;
  }

  /** Opens the database of this name, and creates it if need be. */
  static async open(name: string): Promise<IndexedDbStore> {
    const database = await openDatabase(name).catch((cause: unknown) => {
      throw new StorageError(`Cannot open the IndexedDB database ${name}: ${messageOf(cause)}`, { cause });
    });
    try {
      return new IndexedDbStore(database, await transact(database, ['meta'], 'readwrite', identify));
    } catch (error) {
      database.close();
      throw error;
    }
  }

  shardIndex(_actor: string): number {
    return 0;
  }

  commit(writes: readonly ActorWrite[]): Promise<(VertepError | undefined)[]> {
    return this.#write(JOURNAL_TABLES, async (tx) => {
      const refusals: (VertepError | undefined)[] = [];
      for (const write of writes)
        refusals.push(checkWrite(write, this.capabilities) ?? (await applyWrite(tx, write)));
      return refusals;
    });
  }

  load(actors: readonly string[]): Promise<(StoredActor | VertepError)[]> {
    return this.#read(JOURNAL_TABLES, (tx) => Promise.all(actors.map((actor) => read.loadActor(tx, actor))));
  }

  known(ids: readonly { actor: string; messageId: string }[]): Promise<(KnownMessage | undefined)[]> {
    return this.#read(['entries', 'letters', 'tasks'], (tx) =>
      Promise.all(ids.map(({ actor, messageId }) => read.lookUp(tx, actor, messageId))),
    );
  }

  read(actor: string, from: number, limit: number): Promise<Entry[]> {
    return this.#read(['actors', 'entries'], (tx) => read.readEntries(tx, actor, from, limit));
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

  actorsWithDeadLetters(after: string | undefined, limit: number): Promise<string[]> {
    return this.#read(['letters'], (tx) => read.readLetterHolders(tx, after, limit));
  }

  async actors(query: ActorQuery): Promise<ActorSummary[]> {
    return (await this.#read(['actors'], (tx) => findRows(tx, query))).map(summaryOf);
  }

  counts(): Promise<ActorCounts[]> {
    return this.#read(['actors'], countActors);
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
    const { queryStore } = await import('./query.js');
    return queryStore(this, (use) => this.#read(['actors'], use), sparql, options);
  }

  async close(): Promise<void> {
    this.#database.close();
    await Promise.allSettled(this.#calls);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #read<Result>(tables: Table[], use: (tx: Reading) => Promise<Result>): Promise<Result> {
    return this.#track(transact(this.#database, tables, 'readonly', use));
  }

  #write<Result>(tables: Table[], use: (tx: Writing) => Promise<Result>): Promise<Result> {
    return this.#track(transact(this.#database, tables, 'readwrite', use));
  }

  #track<Result>(call: Promise<Result>): Promise<Result> {
    this.#calls.add(call);
    return call.finally(() => this.#calls.delete(call));
  }
}

async function identify(tx: Writing): Promise<string> {
  const meta = tx.objectStore('meta');
  const known = await meta.get('id');
  if (known !== undefined) return known;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  await meta.add(id, 'id');
  return id;
}
