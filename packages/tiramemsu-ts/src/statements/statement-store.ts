import { checkOptions, invalidArgument, option } from '@vertep/core';
import type { QueryOptions, QueryResult } from '@vertep/sparql';
import type { StoreFile } from '../file/store-file.js';
import {
  listTransactions,
  newestTransaction,
  recordTransaction,
  type TransactionPage,
  type TransactionRecord,
} from '../file/transactions.js';
import type { Sql } from '../sqlite/connection.js';
import { given, type Moment } from './cut.js';
import { matchStatements } from './statement-rows.js';
import type { AssertOptions, Fact, Statement } from './statement.js';
import { searchPattern } from './terms.js';
import { type Correction, Transaction } from './transaction.js';
import type { View } from './view.js';

/** Runs work under the write lock, as a new transaction of the file's history. */
export function inTransaction<T>(file: StoreFile, work: (sql: Sql, tx: number) => Promise<T>): Promise<T> {
  return file.write(async (sql) => {
    const [row] = await sql.all<{ id: number }>(`${recordTransaction('?1')} RETURNING id`, [
      file.settings.now(),
    ]);
    return work(sql, row!.id);
  });
}

/** The statements in one file, on two time axes: when the store held them, and when they were true. */
export abstract class StatementStore<V extends View> {
  readonly #file: StoreFile;

  /** @internal */
  protected constructor(file: StoreFile) {
    this.#file = file;
  }

  /** The store at a moment; by default, whatever it holds when the view is read. */
  abstract view(moment?: Moment): V;

  /** The store as it was right after a transaction. */
  viewAsOf(tx: number): V {
    return this.view({ tx: given('tx', tx) });
  }

  /** The store as it was at a time on its own clock. */
  viewAsOfTime(timeMs: number): V {
    return this.view({ timeMs: given('timeMs', timeMs) });
  }

  /** What the store now holds to have been true at a time. */
  viewValidAt(validAtMs: number): V {
    return this.view({ validAtMs: given('validAtMs', validAtMs) });
  }

  /** Answers SPARQL over the present view. */
  query(sparql: string, options?: QueryOptions): Promise<QueryResult> {
    return this.view().query(sparql, options);
  }

  /**
   * Commits what the work does, or nothing if it throws. Other writers wait meanwhile, so inside it write
   * only through the transaction.
   */
  async transact<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    if (typeof work !== 'function') throw invalidArgument('transact takes a function of the transaction.');
    return inTransaction(this.#file, (sql, tx) => work(new Transaction(sql, tx)));
  }

  /** `Transaction.assert`, in a transaction of its own. */
  assert(fact: Fact, options?: AssertOptions): Promise<Statement> {
    return this.transact((transaction) => transaction.assert(fact, options));
  }

  /** `Transaction.retract`, in a transaction of its own. */
  retract(statement: Statement | number): Promise<Statement[]> {
    return this.transact((transaction) => transaction.retract(statement));
  }

  /** `Transaction.correct`, in a transaction of its own. */
  correct(statement: Statement | number, correction: Correction): Promise<Statement> {
    return this.transact((transaction) => transaction.correct(statement, correction));
  }

  /** `Transaction.annotate`, in a transaction of its own. */
  annotate(
    statement: Statement | number,
    predicate: Fact['predicate'],
    object: Fact['object'],
  ): Promise<Statement> {
    return this.transact((transaction) => transaction.annotate(statement, predicate, object));
  }

  /** Every statement with the given parts that was ever asserted, retracted or not, oldest first. */
  async history(parts: Partial<Fact> = {}): Promise<Statement[]> {
    const pages: Statement[][] = [];
    for await (const page of matchStatements(this.#file.scanner, searchPattern('history', parts), 'ever'))
      pages.push(page);
    return pages.flat();
  }

  /** Pages through the transactions, oldest first. */
  async transactions(page: TransactionPage = {}): Promise<TransactionRecord[]> {
    checkOptions('transactions', page, { after: option.atLeast(0), limit: option.atLeast(0) });
    return listTransactions(this.#file.scanner, page);
  }

  /** The newest transaction's id, or 0. */
  lastTransaction(): Promise<number> {
    return newestTransaction(this.#file.scanner);
  }
}
