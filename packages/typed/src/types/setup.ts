import type { Chart } from '@vertep/core';
import type { Checked } from './checked.js';
import type { Definition } from './definition.js';
import type { AnyEvent, Outputs } from './events.js';
import type { ActionScope, ChartScope, Declared, Job, NotAPromise } from './functions.js';
import type { Paths, Skeleton, SkeletonPaths } from './state-ids.js';

type Reading<Data, Events, Result> = (scope: ChartScope<Data, AnyEvent<Outputs<Events>>>) => Result;

type Acting<Data, Events> = (
  scope: ActionScope<Data, AnyEvent<Outputs<Events>>, string, Outputs<Events>>,
) => NotAPromise;

/** What `setup` takes. */
export interface Declarations<
  Data,
  Events,
  Replies,
  Guard extends string,
  Action extends string,
  Values,
  Jobs,
> {
  /** Gives the data of a new actor. */
  data?: (start: { now: number; self: string }) => Data;
  /** A Standard Schema for the payload of each event. Other events are refused. */
  events?: Events;
  /** A Standard Schema for the reply to each event that has one. It gives `reply` and `ask` their types. */
  replies?: Replies;
  guards?: Record<Guard, NoInfer<Reading<Data, Events, boolean>>>;
  actions?: Record<Action, NoInfer<Acting<Data, Events>>>;
  /** Named functions for delays, deadlines, targets and payloads. */
  values?: Values & Record<string, NoInfer<Reading<Data, Events, unknown>>>;
  /** Work that may wait. A job runs outside the turn, and at least once. */
  jobs?: Jobs & Record<string, Job>;
}

/** A chart with functions, whose states, data, events and replies the compiler knows. */
export type SetupChart<Id, Data, Payloads, Replies> = Chart & {
  /** Only for the compiler: it is never present. */
  readonly '~types'?: {
    states: Id;
    events: keyof Payloads;
    data: Data;
    payloads: Payloads;
    replies: Replies;
  };
};

/**
 * The compiler reads a definition twice. At first it skips the functions, so `Written` is unknown, and `Definition`
 * gives them their parameters. Then it knows `Written`, and if a name in it is wrong, `Checked` says where.
 * The first branch is never taken: it is there to infer from.
 */
type Expected<D extends Declared, Written, Tree> = Written extends never
  ? Written | Skeleton<Tree>
  : NoInfer<
      unknown extends Written
        ? Definition<D, SkeletonPaths<Tree>>
        : Written extends Checked<D, Written>
          ? Definition<D, SkeletonPaths<Tree>>
          : Checked<D, Written>
    >;

/** What `setup` gives. `Payloads` is what a sender may give with each event, and `Replies` what it gets back. */
export interface Setup<D extends Declared, Payloads, Replies> {
  /**
   * Makes a chart, in the shape that `defineChart` takes. A string names a function, and is never code.
   * @throws ChartError for a mistake in the definition.
   */
  chart<const Written, Tree>(
    definition: Expected<D, Written, Tree>,
  ): SetupChart<Paths<Written>, D['data'], Payloads, Replies>;
}
