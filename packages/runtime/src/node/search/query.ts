import type { ActorQuery, Scalar } from '@vertep/store';
import type { ActorView } from '../reads/view.js';

/** Tests of one variable, which must all hold. A bound matches only values of its own kind; BigInts are numbers. */
export interface Comparison<Value = Scalar | null> {
  gt?: NonNullable<Value> | undefined;
  gte?: NonNullable<Value> | undefined;
  lt?: NonNullable<Value> | undefined;
  lte?: NonNullable<Value> | undefined;
  /** At most 1,000 values. */
  in?: readonly Value[] | undefined;
}

/** For each variable, the value that it must have or a comparison. Null matches null, undefined and no variable. */
export type Where = Readonly<Record<string, Scalar | null | Comparison>>;

/** What `find` selects by, and how it lists what it finds. */
export interface FindQuery extends Omit<ActorQuery, 'limit' | 'enteredBefore' | 'after'> {
  /** The actor entered `inState` before this time. */
  enteredBefore?: number | Date | undefined;
  /** What a person types to find an actor: a part of its key in any letter case, or its whole address. */
  keySearch?: string | undefined;
  where?: Where | undefined;
  /** The actor has had no entry for at least this long. */
  idleForMs?: number | undefined;
  /** Searches the actors as they were at this time. Only tiramemsu can. */
  asOf?: number | Date | undefined;
  /** A variable. Actors in which it is no number, string, date or boolean come last. */
  orderBy?: string | undefined;
  descending?: boolean | undefined;
  /** The variables to give in each actor's `data`. */
  select?: readonly string[] | undefined;
  /** The `cursor` of the last actor of the page before, or its address. */
  after?: string | undefined;
  /** 100, by default. */
  limit?: number | undefined;
  /** Gives the search up. It then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** What `count` takes: any query of `find`, whose order, selection and paging it passes over. */
export interface CountQuery extends FindQuery {
  /** Counting stops at this number. */
  atMost?: number | undefined;
}

/** An actor that `find` selected. */
export interface FoundActor extends Omit<ActorView, 'data'> {
  address: string;
  type: string;
  key: string;
  /** When it entered `inState`, or else its newest state. */
  enteredAtMs: number;
  /** The time of its last entry. */
  lastEntryAtMs: number;
  /** Its place in this order, for `after`. It stays valid if the actor changes or is erased. */
  cursor: string;
  /** With `select`: those of the variables that it has. */
  data?: Record<string, unknown>;
}
