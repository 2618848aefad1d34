import { VertepError, messageOf } from '@vertep/core';
import { StorageError } from '@vertep/store';
import type { PoolClient } from 'pg';
import { Connections } from './connections.js';
import { certificateAdvice } from './tls.js';
import { Transaction } from './transaction.js';

/** The store format that this release reads and writes. Every transaction declares it as `vertep.format`. */
export const FORMAT = 2;

/** How long after its timeout the server may take to say that it has cancelled a statement. */
const GRACE_MS = 500;
/** Both the server's timers and Node's count in 32 bits. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1 - GRACE_MS;
const BY_INDEX = [
  'jit',
  'enable_seqscan',
  'enable_bitmapscan',
  'enable_hashjoin',
  'enable_mergejoin',
  'enable_sort',
];

/** A schema name, ready to stand in SQL. */
export function quoteSchema(name = 'vertep'): string {
  if (/^[a-z_][a-z0-9_]{0,62}$/.test(name)) return `"${name}"`;
  throw new VertepError(
    'invalid-argument',
    `${JSON.stringify(name)} cannot name the schema. Use up to 63 lower-case letters, digits and underscores, not starting with a digit.`,
  );
}

/** Where a `Database` is, and how much it may take. */
export interface DatabaseSettings {
  url: string;
  /** As `quoteSchema` gives it. */
  schema: string;
  maxConnections: number;
  timeoutMs: number;
  /** For connections that are only taken with `connect`, whose user may send a statement before the last has ended. */
  pipeline: boolean;
}

/**
 * A pool of connections to one schema. Every call is one unnamed statement in a transaction of its own, which is
 * sent whole, with its settings. So it takes one round trip, a pooler may put each on another
 * connection, and a client that freezes holds no lock.
 */
export class Database {
  /** The quoted schema name. */
  readonly schema: string;
  readonly timeoutMs: number;
  readonly #connections: Connections;
  readonly #inFlight = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;

  private constructor(connections: Connections, schema: string, timeoutMs: number) {
    this.#connections = connections;
    this.schema = schema;
    this.timeoutMs = timeoutMs;
  }

  /** Connections are made when first needed. */
  static async create({
    url,
    schema,
    maxConnections,
    timeoutMs,
    pipeline,
  }: DatabaseSettings): Promise<Database> {
    const boundedMs = Math.min(timeoutMs, LONGEST_TIMEOUT_MS);
    return new Database(
      await Connections.create(url, maxConnections, boundedMs, pipeline),
      schema,
      boundedMs,
    );
  }

  /** Runs one statement. @throws StorageError for any failure, with the driver's error as its cause. */
  rows<Row>(sql: string, parameters?: unknown[]): Promise<Row[]> {
    return this.#call(sql, parameters, this.timeoutMs) as Promise<Row[]>;
  }

  /** `rows`, for a statement that is written to follow indexes. The planner's statistics may be far behind the data. */
  rowsByIndex<Row>(sql: string, parameters?: unknown[]): Promise<Row[]> {
    return this.#call(sql, parameters, this.timeoutMs, BY_INDEX) as Promise<Row[]>;
  }

  /** Runs one statement that gives one value. */
  async value<Value>(expression: string, parameters?: unknown[]): Promise<Value> {
    const [row] = await this.rows<{ value: Value }>(`SELECT ${expression} AS value`, parameters);
    return row!.value;
  }

  /** Runs one statement whose time grows with the store, with no timeout. */
  runToEnd<Row>(sql: string): Promise<Row[]> {
    return this.#call(sql, undefined, 0) as Promise<Row[]>;
  }

  /** A connection for a transaction of several round trips. The caller releases it, and `close` waits for that. */
  async connect(): Promise<PoolClient> {
    if (this.#closing) throw new StorageError('The PostgreSQL backend is closed. Open it again.');
    return this.#connections.take();
  }

  /** Waits for the calls in flight, then disconnects. */
  close(): Promise<void> {
    return (this.#closing ??= Promise.allSettled(this.#inFlight).then(() => this.#connections.close()));
  }

  async #call(
    sql: string,
    parameters: unknown[] | undefined,
    timeoutMs: number,
    turnedOff: readonly string[] = [],
  ): Promise<unknown[]> {
    if (this.#closing) throw new StorageError('The PostgreSQL backend is closed. Open it again.');
    const call = this.#transact(this.#settings(timeoutMs, turnedOff), sql, parameters ?? [], timeoutMs);
    this.#inFlight.add(call);
    try {
      return await call;
    } catch (cause) {
      throw new StorageError(`A call to PostgreSQL failed: ${reasonsOf(cause).join('; ')}`, { cause });
    } finally {
      this.#inFlight.delete(call);
    }
  }

  async #transact(
    settings: string[],
    sql: string,
    parameters: unknown[],
    timeoutMs: number,
  ): Promise<unknown[]> {
    const client = await this.#connections.take();
    const socket = client.connection.stream;
    const giveUp = (): void => void socket.destroy(new Error(`no answer came within ${timeoutMs} ms`));
    const timer = timeoutMs > 0 ? setTimeout(giveUp, timeoutMs + GRACE_MS) : undefined;
    let isBroken = false;
    try {
      return await new Promise<unknown[]>((resolve, reject) => {
        client.query(
          new Transaction(settings, sql, parameters, client, (error, rows) =>
            rows ? resolve(rows) : reject(error),
          ),
        );
      });
    } catch (error) {
      // If the server refused the call and still answers, the connection is fit for the next one.
      isBroken =
        !(error instanceof Error && 'severity' in error) ||
        (await client.query('').then(
          () => false,
          () => true,
        ));
      throw error;
    } finally {
      clearTimeout(timer);
      client.release(isBroken);
    }
  }

  /**
   * Our statements take a lock and then read what it guards, which needs `READ COMMITTED`. Our functions find their
   * tables by this search path, and hold no schema name, so a schema can be renamed.
   */
  #settings(timeoutMs: number, turnedOff: readonly string[]): string[] {
    const calls = [
      `'search_path', '${this.schema}, pg_temp'`,
      `'statement_timeout', '${timeoutMs}'`,
      `'vertep.format', '${FORMAT}'`,
      ...turnedOff.map((name) => `'${name}', 'off'`),
    ].map((setting) => `set_config(${setting}, true) IS NULL`);
    // The isolation lasts for one transaction too. SET LOCAL would draw a warning, as there is no BEGIN.
    return [`SET transaction_isolation = 'read committed'`, `SELECT WHERE ${calls.join(' OR ')}`];
  }
}

/** A host with several addresses fails with one error for each, and no message of its own. */
function reasonsOf(error: unknown): string[] {
  if (error instanceof AggregateError) return error.errors.flatMap(reasonsOf);
  const advice = certificateAdvice(error);
  return [advice ? `${messageOf(error)}. ${advice}` : messageOf(error)];
}

/** The server's five-character code for the error of a call, if the server refused it. */
export function sqlStateOf(error: unknown): unknown {
  return error instanceof StorageError ? (error.cause as { code?: unknown } | undefined)?.code : undefined;
}

/** A bound or a limit, which may be infinite, as a value for a `bigint` parameter. */
export function toBigint(bound: number): number {
  return Math.max(0, Math.min(Math.floor(bound), Number.MAX_SAFE_INTEGER));
}
