import type { ActionScope, ChartScope, Declared, NotAPromise, ReplyTo } from './functions.js';

// In this file, `D` is what `setup` declared, and `Id` is the ids of the states.

/** One item, or a list of them. */
export type OneOrMany<Item> = Item | readonly Item[];

/** `250ms`, `1.5s`, `10min`, `2h`, `30d`, or a number of milliseconds. */
export type Duration = string | number;

/** A function that gives a value. */
export type Computed<D extends Declared, Event, Id extends string, Value> = (
  scope: ChartScope<D['data'], Event, Id>,
) => Value;

/** The names of the functions in `values` that give such a value. */
export type ValueNames<D extends Declared, Value> = {
  [Name in keyof D['values']]: D['values'][Name] extends (scope: never) => Value ? Name : never;
}[keyof D['values']];

/** A function that gives any value, or a value that stands for itself. */
export type Payload<D extends Declared, Event, Id extends string> =
  Computed<D, Event, Id, unknown> | string | number | boolean | bigint | object | null;

/** A guard, or the name of one. */
export type Guard<D extends Declared, Event, Id extends string> =
  D['guards'] | Computed<D, Event, Id, boolean>;

/** When something is due. */
export interface Timing<D extends Declared, Event, Id extends string> {
  /** How long from now. */
  delay?: Duration | Computed<D, Event, Id, Duration>;
  /** The name of a function in `values` that gives the delay. */
  delayExpr?: ValueNames<D, Duration>;
  /** A deadline, as a `Date` or in milliseconds since 1970. A string names a function in `values`. */
  at?: Date | number | ValueNames<D, Date | number> | Computed<D, Event, Id, Date | number>;
}

/** What a send and a request have in common. */
export interface Message<D extends Declared, Event, Id extends string> {
  event?: string | Computed<D, Event, Id, string>;
  /** The receiver's address. */
  target?: string | Computed<D, Event, Id, string>;
  /** The Event I/O Processor. */
  type?: string | Computed<D, Event, Id, string>;
  data?: Payload<D, Event, Id>;
  eventExpr?: ValueNames<D, string>;
  targetExpr?: ValueNames<D, string>;
  contentExpr?: keyof D['values'];
}

interface Branch<D extends Declared, Event, Id extends string> {
  if: Guard<D, Event, Id>;
  then?: Actions<D, Event, Id>;
}

type Action<D extends Declared, Event, Id extends string> =
  | D['actions']
  | ((scope: ActionScope<D['data'], Event, Id, D['events'], ReplyTo<D['replies'], Event>>) => NotAPromise)
  | { raise: keyof D['events'] }
  | { send: string | (Message<D, Event, Id> & Timing<D, Event, Id> & { id?: string }) }
  | { cancel: string | Computed<D, Event, Id, string> }
  | { log: string | Computed<D, Event, Id, unknown> }
  | (Branch<D, Event, Id> & { elseif?: OneOrMany<Branch<D, Event, Id>>; else?: Actions<D, Event, Id> })
  | {
      reminder: {
        name?: string;
        event: keyof D['events'];
        period?: Duration | Computed<D, Event, Id, Duration>;
        cron?: string | Computed<D, Event, Id, string>;
        timezone?: string | Computed<D, Event, Id, string>;
      };
    }
  | { cancelReminder: string }
  | { migrate: { to: string; migration: string } };

/** A function, the name of one, a built-in action, or a list of them. */
export type Actions<D extends Declared, Event, Id extends string> =
  Action<D, Event, Id> | readonly Action<D, Event, Id>[];
