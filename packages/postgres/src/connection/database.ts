import { VertepError, messageOf } from '@vertep/core';
import { StorageError } from '@vertep/store';
import type { Pool, PoolConfig } from 'pg';

const BIGINT_TYPE = 20;

/** A schema name, ready to stand in SQL. */
export function quoteSchema(name = 'vertep'): string {
  if (/^[a-z_][a-z0-9_]{0,62}$/.test(name)) return `"${name}"`;
  throw new VertepError(
    'invalid-argument',
    `${JSON.stringify(name)} cannot name the schema. Use up to 63 lower-case letters, digits and underscores, not starting with a digit.`,
  );
}

/**
 * A pool of connections to one schema. Every call is one unnamed statement in a transaction of its own, so a
 * pooler may put each on another connection, and a client that freezes holds no lock.
 */
export class Database {
  /** The quoted schema name. */
  readonly schema: string;
  readonly #pool: Pool;
  readonly #inFlight = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;

  private constructor(pool: Pool, schema: string) {
    this.#pool = pool;
    this.schema = schema;
  }

  /** Connections are made when first needed. */
  static async create(config: PoolConfig, schema: string): Promise<Database> {
    const { default: pg } = await import('pg');
    const types = new pg.TypeOverrides();
    types.setTypeParser(BIGINT_TYPE, Number);
    const pool = new pg.Pool({ application_name: 'vertep', keepAlive: true, types, ...config });
    // An idle connection broke and has left the pool. No call was using it, and the next one connects again.
    pool.on('error', () => {});
    return new Database(pool, schema);
  }

  /** Runs one statement. @throws StorageError for any failure, with the driver's error as its cause. */
  async rows<Row>(sql: string, parameters?: unknown[]): Promise<Row[]> {
    if (this.#closing) throw new StorageError('The PostgreSQL backend is closed. Open it again.');
    const call = this.#pool.query(sql, parameters);
    this.#inFlight.add(call);
    try {
      return (await call).rows as Row[];
    } catch (cause) {
      // A host with several addresses fails with one error for each, and no message of its own.
      const reasons: unknown[] = cause instanceof AggregateError ? cause.errors : [cause];
      throw new StorageError(`A call to PostgreSQL failed: ${reasons.map(messageOf).join('; ')}`, { cause });
    } finally {
      this.#inFlight.delete(call);
    }
  }

  /** Runs one statement that gives one value. */
  async value<Value>(expression: string, parameters?: unknown[]): Promise<Value> {
    const [row] = await this.rows<{ value: Value }>(`SELECT ${expression} AS value`, parameters);
    return row!.value;
  }

  /** Waits for the calls in flight, then disconnects. */
  close(): Promise<void> {
    return (this.#closing ??= Promise.allSettled(this.#inFlight).then(() => this.#pool.end()));
  }
}

/** A bound or a limit, which may be infinite, as a value for a `bigint` parameter. */
export function toBigint(bound: number): number {
  return Math.max(0, Math.min(Math.floor(bound), Number.MAX_SAFE_INTEGER));
}
