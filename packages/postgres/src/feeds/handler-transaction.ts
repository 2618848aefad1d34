import { VertepError, messageOf } from '@vertep/core';
import { StorageError, type TransactionClient } from '@vertep/store';
import type { CustomTypesConfig, PoolClient } from 'pg';
import type { Database } from '../connection/database.js';

/** The transaction of a subscription's handler. It takes a connection at its first statement. */
export class HandlerTransaction implements TransactionClient {
  readonly #database: Database;
  #client: Promise<PoolClient> | undefined;
  #defaultTypes: CustomTypesConfig | undefined;
  #hasEnded = false;

  constructor(database: Database) {
    this.#database = database;
  }

  get hasBegun(): boolean {
    return this.#client !== undefined;
  }

  /** The driver's errors pass through, and values are parsed as `pg` parses them by default. */
  async query<Row>(sql: string, parameters?: unknown[]): Promise<{ rows: Row[]; rowCount: number | null }> {
    if (this.#hasEnded) {
      throw new VertepError(
        'transaction-ended',
        "The transaction of this batch has ended. Await each query before the subscription's handler returns.",
      );
    }
    // A statement that the handler does not await still goes ahead of the commit, which waits for the same promise.
    const client = await (this.#client ??= this.#begin());
    return client.query<Row & object>({ text: sql, values: parameters ?? [], types: this.#defaultTypes });
  }

  /** Runs a last statement, and commits if that gives a row. */
  async commitWith<Row>(sql: string, parameters: unknown[]): Promise<Row[]> {
    const client = await this.#end()!;
    const { timeoutMs } = this.#database;
    const giveUp = (): void =>
      void client.connection.stream.destroy(new Error(`no answer came within ${timeoutMs} ms`));
    const timer = setTimeout(giveUp, timeoutMs);
    try {
      const { rows } = await client.query<Row & object>(sql, parameters);
      await client.query(rows.length > 0 ? 'COMMIT' : 'ROLLBACK');
      client.release();
      return rows;
    } catch (cause) {
      client.release(true);
      throw new StorageError(`The handler's transaction failed to commit: ${messageOf(cause)}`, { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  /** Closes the connection, which rolls back whatever the handler is in the middle of. */
  async rollBack(): Promise<void> {
    // If it failed to begin, the handler has had that error.
    const client = await this.#end()?.catch(() => undefined);
    client?.connection.stream.destroy();
    client?.release(true);
  }

  #end(): Promise<PoolClient> | undefined {
    const client = this.#hasEnded ? undefined : this.#client;
    this.#hasEnded = true;
    return client;
  }

  /** The server ends a transaction whose node has frozen, so that its locks cannot hold up the next node for ever. */
  async #begin(): Promise<PoolClient> {
    this.#defaultTypes = (await import('pg')).default.types;
    const client = await this.#database.connect();
    try {
      await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED;
        SET LOCAL idle_in_transaction_session_timeout = ${this.#database.timeoutMs}`);
      return client;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }
}
