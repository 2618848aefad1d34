import { checkOptions, invalidArgument, option } from '@vertep/core';
import { UnsupportedError } from '@vertep/store';
import { Connection, type Sql } from '../sqlite/connection.js';
import { StoreRefusedError } from './errors.js';
import { type StoreLogger, withDefaults } from './logger.js';

/** How to open a store. */
export interface TiramemsuOptions {
  /** Never makes or changes a file. Writes are refused with an `UnsupportedError`. */
  readOnly?: boolean | undefined;
  /** Whether to make the store if there is none. By default it is made, unless `readOnly`. */
  create?: boolean | undefined;
  /** With `full`, the default, a commit survives a power cut. With `normal`, only a crash of the process. */
  synchronous?: 'full' | 'normal' | undefined;
  /** How long to wait for another process's lock before a `StorageError`. The default is 30,000. */
  lockTimeoutMs?: number | undefined;
  /** The source of transaction times, in milliseconds since the epoch. The default is `Date.now`. */
  now?: (() => number) | undefined;
  /** Hears how an upgrade of the store's format goes. A level that it lacks goes to standard error. */
  logger?: Partial<StoreLogger> | undefined;
}

/** The options, with their defaults filled in. */
export type FileSettings = { [Name in keyof TiramemsuOptions]-?: NonNullable<TiramemsuOptions[Name]> } & {
  logger: StoreLogger;
};

const FILE_OPTIONS = {
  readOnly: option.flag,
  create: option.flag,
  synchronous: option.matching("'full' or 'normal'", /^(full|normal)$/i),
  lockTimeoutMs: option.atLeast(0),
  now: option.callback,
  logger: option.satisfying('an object with the methods info and warn', (given) => Object(given) === given),
};

/** Checks the options, with any `more` that the call takes, and fills in the defaults. */
export function settingsOf(call: string, options: TiramemsuOptions, more: option.Entries = {}): FileSettings {
  checkOptions(call, options, { ...more, ...FILE_OPTIONS }, (message, isValue) =>
    isValue ? new StoreRefusedError('invalid-option', message) : invalidArgument(message),
  );
  const {
    readOnly = false,
    create = true,
    synchronous = 'full',
    lockTimeoutMs = 30_000,
    now = Date.now,
  } = options;
  const logger = withDefaults(options.logger);
  return { readOnly, create: create && !readOnly, synchronous, lockTimeoutMs, now, logger };
}

const LENGTH_PER_CHECKPOINT = 2 * 1024 * 1024;

/** The connections to one file. Reads have their own, so they see only what is committed and wait for no write. */
export class StoreFile {
  readonly path: string;
  readonly settings: FileSettings;
  /** For the short reads that turns wait on. */
  readonly reader: Connection;
  /** For queries, which may take long. */
  readonly scanner: Connection;
  /** For subscriptions, which must neither hold up turns nor wait for queries. */
  readonly feedReader: Connection;
  readonly #writer: Connection;
  readonly #checkpointer: Connection;
  readonly #unfinished = new Set<Promise<unknown>>();
  #lengthSinceCheckpoint = 0;
  #isCheckpointing = false;

  /** @param writerSetUp Statements to run when the writing connection opens. */
  constructor(path: string, settings: FileSettings, writerSetUp: readonly string[] = []) {
    const { lockTimeoutMs, readOnly, synchronous } = settings;
    this.path = path;
    this.settings = settings;
    // Whichever connection closes last must be able to fold the log into the file, so none is opened read-only.
    const mode = readOnly ? 'observe' : 'write';
    const setUp = ['PRAGMA query_only = ON', 'PRAGMA temp_store = MEMORY', 'PRAGMA cache_size = -8192'];
    this.reader = new Connection(path, { mode, lockTimeoutMs, setUp });
    this.scanner = new Connection(path, { mode, lockTimeoutMs, setUp });
    this.feedReader = new Connection(path, { mode, lockTimeoutMs, setUp });
    this.#checkpointer = new Connection(path, { mode, lockTimeoutMs, setUp });
    this.#writer = new Connection(path, {
      mode: 'write',
      lockTimeoutMs,
      setUp: [
        `PRAGMA synchronous = ${synchronous}`,
        'PRAGMA temp_store = MEMORY',
        'PRAGMA cache_size = -32768',
        // Mail, snapshots and old values would otherwise stay in free pages, where no erasure could find them.
        'PRAGMA secure_delete = ON',
        // Four times the default, or 16 MB of log. A page that every commit writes is then copied a quarter as often.
        'PRAGMA wal_autocheckpoint = 4000',
        `PRAGMA journal_size_limit = ${64 * 1024 * 1024}`,
        ...writerSetUp,
      ],
    });
  }

  /** @throws UnsupportedError if the store is read-only. */
  get writer(): Connection {
    if (!this.settings.readOnly) return this.#writer;
    throw new UnsupportedError(`${this.path} is open read-only. Open it without readOnly to write.`);
  }

  /** Runs the work under the write lock, and commits unless it throws. */
  async write<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.writer.transaction(work);
  }

  /**
   * Counts text that goes into the log. After much of it, another connection copies the log into the file. That leaves
   * little for the writer's own checkpoint, which holds up every commit.
   */
  wrote(length: number): void {
    this.#lengthSinceCheckpoint += length;
    if (this.#lengthSinceCheckpoint < LENGTH_PER_CHECKPOINT || this.#isCheckpointing) return;
    this.#lengthSinceCheckpoint = 0;
    this.#isCheckpointing = true;
    void this.#checkpointer
      .all('PRAGMA wal_checkpoint(PASSIVE)')
      .catch((error: Error) =>
        this.settings.logger.warn(`A checkpoint failed, so the log keeps its pages: ${error.message}`),
      )
      .finally(() => (this.#isCheckpointing = false));
  }

  /** Keeps the connections open until work of many calls has ended, so that even a short process gets it done. */
  finishBeforeClose<T>(work: Promise<T>): Promise<T> {
    this.#unfinished.add(work);
    return work.finally(() => this.#unfinished.delete(work));
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#unfinished);
    // One at a time, so that one of them finds itself last and removes the log.
    for (const connection of [this.#writer, this.#checkpointer, this.feedReader, this.scanner, this.reader])
      await connection.close();
  }
}
