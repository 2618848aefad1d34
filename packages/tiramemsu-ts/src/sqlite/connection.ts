import { existsSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { StorageError } from '@vertep/store';
import { useFile } from './descriptors.js';
import { type Driver, isLockCode, openDriver, resultCodeOf, type SqlValue } from './driver.js';
import { storageFailure } from './failure.js';
import { makePrivateFile } from './private.js';
import { Queue } from './queue.js';

export type { SqlValue };

/** Runs one SQL statement and gives its rows. */
export interface Sql {
  all<Row>(sql: string, parameters?: readonly SqlValue[]): Promise<Row[]>;
}

/** How a connection uses its file. */
export interface ConnectionSettings {
  /** `observe` only reads, and does not even make SQLite's `-wal` and `-shm` files. */
  mode: 'create' | 'write' | 'observe';
  lockTimeoutMs: number;
  /** Runs once, when the file is opened. */
  setUp?: readonly string[];
}

const URI_MODES = { create: 'rw', write: 'rw', observe: 'ro' };
/** On macOS a plain `fsync` leaves the data in the drive's cache. Any connection may checkpoint, so all get these. */
const FULL_SYNC = ['PRAGMA fullfsync = ON', 'PRAGMA checkpoint_fullfsync = ON'];
const LONGEST_LOCK_PAUSE_MS = 20;

/**
 * One SQLite connection, opened on first use. Calls take turns, so none sees another's open transaction.
 * It waits for locks, and fails only with the store's errors.
 */
export class Connection implements Sql {
  readonly path: string;
  readonly #settings: ConnectionSettings;
  readonly #queue = new Queue();
  #driver: Driver | undefined;
  #release: (() => void) | undefined;
  /** Set while the file is read as immutable: what it looked like when that began. */
  #restingMark: string | undefined;
  #closed: Promise<void> | undefined;

  constructor(path: string, settings: ConnectionSettings) {
    this.path = path;
    this.#settings = settings;
  }

  all<Row>(sql: string, parameters: readonly SqlValue[] = []): Promise<Row[]> {
    return this.#enqueue(() => this.#read((driver) => driver.all<Row>(sql, parameters)));
  }

  /** Runs a script. Between two calls, others may use the connection. */
  exec(script: string): Promise<void> {
    return this.#enqueue(() => this.#attempt((driver) => driver.exec(script)));
  }

  /** Copies the database, as the open transaction sees it, to a new file. */
  async copyTo(path: string): Promise<void> {
    makePrivateFile(path);
    return this.#enqueue(() => this.#attempt((driver) => driver.copyTo(path)));
  }

  /** Takes the write lock, runs the work and commits. If the work throws, nothing is kept. */
  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.#enqueue(async () => {
      const steps = new Queue();
      let ended = false;
      const run = <Row>(sql: string, parameters: readonly SqlValue[] = []): Promise<Row[]> =>
        this.#attempt((driver) => driver.all<Row>(sql, parameters));
      const all: Sql['all'] = (sql, parameters) =>
        steps.run(async () => {
          if (ended)
            throw new StorageError(`A transaction on ${this.path} has ended. Await each call inside it.`);
          // After some failures SQLite has rolled back by itself, and a further statement would commit alone.
          ended = true;
          const rows = await run<never>(sql, parameters);
          ended = sql === 'COMMIT';
          return rows;
        });
      await run('BEGIN IMMEDIATE');
      try {
        const result = await work({ all });
        await all('COMMIT');
        return result;
      } catch (error) {
        // Closing rolls back whether or not SQLite already has, and the next call opens the file again.
        await steps.run(() => ((ended = true), this.#disconnect()));
        throw error;
      }
    });
  }

  /** Whether the file is being read as immutable, because it had no writer. */
  get resting(): boolean {
    return this.#restingMark !== undefined;
  }

  /** Whether a writer has come to a file that is being read as immutable. */
  get disturbed(): boolean {
    return this.resting && this.#restingMark !== restingMarkOf(this.path);
  }

  /** Waits for the calls already made. */
  close(): Promise<void> {
    return (this.#closed ??= this.#queue.run(() => this.#disconnect()));
  }

  #enqueue<T>(job: () => Promise<T>): Promise<T> {
    if (!this.#closed) return this.#queue.run(job);
    return Promise.reject(new StorageError(`${this.path} is closed. Open the store again.`));
  }

  async #read<T>(call: (driver: Driver) => Promise<T>): Promise<T> {
    for (;;) {
      try {
        const result = await this.#attempt(call);
        if (!this.disturbed) return result;
      } catch (error) {
        if (!this.disturbed) throw error;
      }
      await this.#disconnect();
    }
  }

  async #attempt<T>(call: (driver: Driver) => Promise<T>): Promise<T> {
    let deadlineMs: number | undefined;
    for (let pauseMs = 1; ; pauseMs = Math.min(pauseMs + 1, LONGEST_LOCK_PAUSE_MS)) {
      try {
        return await call(this.#driver ?? (await this.#connect()));
      } catch (error) {
        deadlineMs ??= performance.now() + this.#settings.lockTimeoutMs;
        const locked = isLockCode(resultCodeOf(error));
        if (!locked || performance.now() >= deadlineMs) throw storageFailure(this.path, error);
      }
      await sleep(pauseMs);
    }
  }

  async #connect(): Promise<Driver> {
    const { mode, setUp = [] } = this.#settings;
    this.#restingMark = mode === 'observe' ? restingMarkOf(this.path) : undefined;
    const immutable = this.#restingMark === undefined ? '' : '&immutable=1';
    if (mode === 'create') makePrivateFile(this.path);
    this.#release = useFile(this.path);
    try {
      this.#driver = await openDriver(`${pathToFileURL(this.path).href}?mode=${URI_MODES[mode]}${immutable}`);
      await this.#driver.exec([...FULL_SYNC, ...setUp].join(';'));
      return this.#driver;
    } catch (error) {
      await this.#closeDriver();
      throw error;
    }
  }

  async #disconnect(): Promise<void> {
    this.#restingMark = undefined;
    await this.#closeDriver();
  }

  async #closeDriver(): Promise<void> {
    const [driver, release] = [this.#driver, this.#release];
    this.#driver = this.#release = undefined;
    await driver?.close();
    release?.();
  }
}

/** A file with no log beside it has no writer. Its mark changes if one comes, even if it goes again. */
function restingMarkOf(path: string): string | undefined {
  if (existsSync(`${path}-wal`)) return undefined;
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return `${stats?.size} ${stats?.mtimeNs}`;
}
