import { VertepError, messageOf } from '@vertep/core';
import { StorageError } from '@vertep/store';
import type { IDBPDatabase, IDBPTransaction } from 'idb';
import type { Schema, Table } from './schema.js';

/**
 * Runs one transaction, and resolves once it is on disk. `use` may wait only for the transaction's own requests,
 * since IndexedDB commits as soon as none is open.
 */
export async function transact<Mode extends 'readonly' | 'readwrite', Result>(
  database: IDBPDatabase<Schema>,
  tables: Table[],
  mode: Mode,
  use: (tx: IDBPTransaction<Schema, Table[], Mode>) => Promise<Result>,
): Promise<Result> {
  try {
    // Without `strict`, a browser may report a commit before the operating system has flushed it.
    const tx = database.transaction(tables, mode, { durability: 'strict' });
    const using = use(tx).catch((error: unknown) => {
      // A failed request aborts by itself. After any other error, the writes made so far would commit.
      if (mode === 'readwrite' && !tx.error) tx.abort();
      throw error;
    });
    return (await Promise.all([using, tx.done]))[0];
  } catch (cause) {
    if (cause instanceof VertepError) throw cause;
    throw new StorageError(`The IndexedDB database ${database.name} failed: ${messageOf(cause)}`, { cause });
  }
}
