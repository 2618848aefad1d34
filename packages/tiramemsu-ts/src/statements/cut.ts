import { checkOptionNames } from '@vertep/core';
import { transactionAt, newestTransaction } from '../file/transactions.js';
import type { Sql } from '../sqlite/connection.js';
import { StatementError } from './statement.js';

/** A place on the two time axes. With neither `tx` nor `timeMs`, it is the present. */
export interface Moment {
  /** What the store held right after this transaction. */
  tx?: number | undefined;
  /** What the store held at this time on its own clock. */
  timeMs?: number | undefined;
  /** Only what was true in the world at this time. Without it, valid time is not considered. */
  validAtMs?: number | undefined;
}

/** A moment whose transaction has been looked up. */
export interface Cut {
  tx: number;
  validAtMs?: number | undefined;
}

/** The cut that takes in whatever has been committed when it is read. */
export const LATEST: Cut = { tx: Infinity };

/** A copy of a moment. @throws StatementError if a part is not a number, which would otherwise give an empty view. */
export function checkMoment(moment: Moment, names: (keyof Moment)[] = ['tx', 'timeMs', 'validAtMs']): Moment {
  checkOptionNames('view', moment, names);
  for (const name of names) if (moment[name] !== undefined) given(name, moment[name]);
  return { ...moment };
}

/** A part of a moment that a call needs. Left out, it would show the present as if it were the past. */
export function given(name: keyof Moment, value: number): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  throw new StatementError('invalid-time', `A view's ${name} is ${String(value)}. Give a number.`);
}

/** Fixes a moment, so that reads which take several steps agree with each other. */
export async function cutAt(sql: Sql, { tx = Infinity, timeMs, validAtMs }: Moment): Promise<Cut> {
  const newest = await (timeMs === undefined ? newestTransaction(sql) : transactionAt(sql, timeMs));
  return { tx: Math.min(tx, newest), validAtMs };
}

/** Whether something that was committed in a transaction, and began at a time, lies within the cut. */
export function isWithin(cut: Cut, tx: number, timeMs: number): boolean {
  return tx <= cut.tx && timeMs <= (cut.validAtMs ?? Infinity);
}
