import { VertepError, messageOf } from '@vertep/core';
import type { Logger } from '@vertep/runtime';
import { StorageError } from '@vertep/store';
import { type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { FORMAT, type Schema, type Table, type Writing } from './schema.js';
import { upgrade } from './upgrade.js';

type Database = IDBPDatabase<Schema>;
type Mode = 'readonly' | 'readwrite';
type Use<In extends Mode, Result> = (tx: IDBPTransaction<Schema, Table[], In>) => Promise<Result>;

/** A connection to one database, which is made again if the browser closes it. */
export class Connection {
  /** Random, and made with the database. */
  readonly id: string;
  readonly #name: string;
  readonly #calls = new Set<Promise<unknown>>();
  #database: Database;
  #reopening: Promise<void> | undefined;
  #isClosed = false;

  private constructor(database: Database, id: string) {
    this.#database = database;
    this.#name = database.name;
    this.id = id;
  }

  /** Opens a database, and creates or upgrades it if need be. */
  static async open(name: string, logger: Partial<Logger>): Promise<Connection> {
    const database = await connect(name, logger, async (upgrading, tx, from) => {
      if (from > 0) logger.info?.(`Upgrading the IndexedDB database ${name} to format ${FORMAT}.`);
      await upgrade(upgrading, tx, from);
    });
    try {
      return new Connection(database, await run(database, ['meta'], 'readwrite', identify));
    } catch (error) {
      database.close();
      throw failureOf(name, error);
    }
  }

  /**
   * Runs one transaction, and resolves once it is on disk. `use` may wait only for the transaction's own requests,
   * since IndexedDB commits as soon as none is open.
   */
  transact<In extends Mode, Result>(tables: Table[], mode: In, use: Use<In, Result>): Promise<Result> {
    const call = this.#transact(tables, mode, use).catch((cause: unknown) => {
      throw failureOf(this.#name, cause);
    });
    this.#calls.add(call);
    return call.finally(() => this.#calls.delete(call));
  }

  /** Waits for the calls in flight, then disconnects. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#calls);
    this.#database.close();
  }

  async #transact<In extends Mode, Result>(tables: Table[], mode: In, use: Use<In, Result>): Promise<Result> {
    if (this.#isClosed) throw new StorageError(`The store for ${this.#name} is closed. Open it again.`);
    try {
      return run(this.#database, tables, mode, use);
    } catch (error) {
      if (!isNamed(error, 'InvalidStateError')) throw error;
    }
    await (this.#reopening ??= this.#reopen().finally(() => (this.#reopening = undefined)));
    return run(this.#database, tables, mode, use);
  }

  /** Never makes a database: a node that went on in an empty one would send under ids that it has used before. */
  async #reopen(): Promise<void> {
    const gone = new StorageError(
      `The IndexedDB database ${this.#name} was deleted, and its data is gone. Reload the page, or open the store again.`,
    );
    const database = await connect(this.#name, {}, () => Promise.reject(gone));
    try {
      if ((await database.get('meta', 'id')) !== this.id) throw gone;
    } catch (error) {
      database.close();
      throw error;
    }
    this.#database = database;
  }
}

/** If `change` rejects, the database stays as it was. */
async function connect(name: string, logger: Partial<Logger>, change: typeof upgrade): Promise<Database> {
  let failure: unknown;
  try {
    const database = await openDB<Schema>(name, FORMAT, {
      upgrade(upgrading, from, _to, tx) {
        void Promise.all([abortOnFailure(tx, change(upgrading, tx, from)), tx.done]).catch(
          (error: unknown) => (failure = error),
        );
      },
      blocked: () =>
        logger.warn?.(`The IndexedDB database ${name} waits for another tab to let it be upgraded.`),
    });
    // Otherwise a tab that deletes or upgrades the database would wait until this one is closed.
    database.addEventListener('versionchange', () => database.close());
    return database;
  } catch (error) {
    const cause = failure ?? error;
    if (cause instanceof VertepError) throw cause;
    const reason = isNamed(cause, 'VersionError')
      ? 'a later release of Vertep has upgraded it. Reload the page.'
      : reasonOf(cause);
    throw new StorageError(`Cannot open the IndexedDB database ${name}: ${reason}`, { cause });
  }
}

/** Throws at once, having done nothing, if the connection is closed. */
function run<In extends Mode, Result>(
  database: Database,
  tables: Table[],
  mode: In,
  use: Use<In, Result>,
): Promise<Result> {
  // Without `strict`, a browser may report a commit before the operating system has flushed it.
  const tx = database.transaction(tables, mode, { durability: 'strict' });
  return Promise.all([abortOnFailure(tx, use(tx)), tx.done]).then(
    ([result]) => result,
    (error: unknown) => {
      // A browser whose storage process has died may leave the connection open, and fail every call on it so.
      if (isNamed(error, 'UnknownError')) database.close();
      throw error;
    },
  );
}

/** A failed request aborts by itself. After any other error, the writes made so far would commit. */
async function abortOnFailure<Result>(tx: { abort(): void }, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    try {
      tx.abort();
    } catch {
      // It has ended already, and `error` says why.
    }
    throw error;
  }
}

function isNamed(error: unknown, name: string): boolean {
  return error instanceof DOMException && error.name === name;
}

function failureOf(name: string, cause: unknown): VertepError {
  if (cause instanceof VertepError) return cause;
  return new StorageError(`The IndexedDB database ${name} failed: ${reasonOf(cause)}`, { cause });
}

/** Chromium's error for a full quota has no message. */
function reasonOf(cause: unknown): string {
  return isNamed(cause, 'QuotaExceededError')
    ? "the browser's storage for this site is full."
    : messageOf(cause);
}

async function identify(tx: Writing): Promise<string> {
  const meta = tx.objectStore('meta');
  const known = await meta.get('id');
  if (typeof known === 'string') return known;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  await meta.add(id, 'id');
  return id;
}
