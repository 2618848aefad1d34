import { FORMAT_VERSION } from '../format/constants.js';
import type { Sql } from '../sqlite/connection.js';
import { toSqlLimit } from '../sqlite/text.js';

/** One commit that added to a file's history. */
export interface TransactionRecord {
  /** Counts from 1. */
  id: number;
  /** Milliseconds since the epoch. It never decreases, even if the clock steps back. */
  timeMs: number;
}

/** A page of transactions. */
export interface TransactionPage {
  /** The last id of the page before. */
  after?: number | undefined;
  /** The default is 1,000. */
  limit?: number | undefined;
}

/** The newest transaction's id, as an SQL expression. */
export const NEWEST_TX = '(SELECT coalesce(max(id), 0) FROM transactions)';

/** The SQL that records a transaction at a time, which is given as an SQL expression. */
export function recordTransaction(time: string): string {
  const previous = '(SELECT time FROM transactions ORDER BY id DESC LIMIT 1)';
  return `INSERT INTO transactions (time, format)
    VALUES (max(${time}, coalesce(${previous}, ${time})), ${FORMAT_VERSION})`;
}

/** Lists transactions, oldest first. */
export function listTransactions(
  sql: Sql,
  { after = 0, limit = 1000 }: TransactionPage,
): Promise<TransactionRecord[]> {
  return sql.all('SELECT id, time AS timeMs FROM transactions WHERE id > ? ORDER BY id LIMIT ?', [
    after,
    toSqlLimit(limit),
  ]);
}

/** The newest transaction's id, or 0. */
export async function newestTransaction(sql: Sql): Promise<number> {
  const [row] = await sql.all<{ id: number }>(`SELECT ${NEWEST_TX} AS id`);
  return row?.id ?? 0;
}

/** The last transaction at or before a time, or 0. Times rise with ids, so a binary search needs no index. */
export async function transactionAt(sql: Sql, timeMs: number): Promise<number> {
  const middle = '(low + high + 1) / 2';
  const [row] = await sql.all<{ id: number }>(
    `WITH RECURSIVE search (low, high) AS (
       SELECT 0, ${NEWEST_TX}
       UNION ALL
       SELECT iif(time <= ?1, id, low), iif(time <= ?1, high, ${middle} - 1)
       FROM search JOIN transactions ON id = (SELECT min(id) FROM transactions WHERE id >= ${middle})
       WHERE low < high
     ) SELECT max(low) AS id FROM search`,
    [timeMs],
  );
  return row?.id ?? 0;
}
