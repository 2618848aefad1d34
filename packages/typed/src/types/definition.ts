import type { Chart, Invoke } from '@vertep/core';
import type { Actions, Computed, Duration, Guard, Message, OneOrMany, Payload, Timing } from './actions.js';
import type { AnyEvent, ChartEvent, Descriptor, JobFailure, Matched, SystemEventName } from './events.js';
import type { Declared } from './functions.js';

// These types give each function its parameters. `D` is what `setup` declared, and `Id` is the ids of the states.
// Targets are plain strings here: `checked.ts` checks them, once the compiler knows the whole definition.

type Digit = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;

/** A key of `after`. A bare number needs two digits, or the compiler would take the index of a list for one. */
export type DelayKey = `${number}${'ms' | 's' | 'min' | 'h' | 'd' | Digit}`;

/** A key of `on` that has no declared payload: one of the runtime's events, or several descriptors. */
export type UntypedKey = SystemEventName | `${string} ${string}`;

type Any<D extends Declared> = AnyEvent<D['events']>;

interface Transition<D extends Declared, Event, Id extends string> {
  target?: OneOrMany<string>;
  cond?: Guard<D, Event, Id>;
  actions?: Actions<D, Event, Id>;
  type?: 'external' | 'internal';
}

/** A target, a transition, or a list of which the first that is enabled is taken. */
type Transitions<D extends Declared, Event, Id extends string> = OneOrMany<
  string | Transition<D, Event, Id>
> | null;

type On<D extends Declared, Id extends string> = {
  readonly [Written in Descriptor<D['events']>]?: Transitions<D, Matched<D['events'], Written>, Id>;
} & { readonly [name: UntypedKey]: Transitions<D, ChartEvent, Id> };

type TimerEvent = ChartEvent<string, undefined>;

interface Timer<D extends Declared, Id extends string>
  extends Transition<D, TimerEvent, Id>, Timing<D, Any<D>, Id> {
  /** The name of the timer and of its event. */
  event?: string;
}

interface Request<D extends Declared, Id extends string> extends Message<D, Any<D>, Id> {
  timeout?: Duration | Computed<D, Any<D>, Id, Duration>;
  reply?: string;
  onTimeout?: string;
  onError?: string;
}

interface Invocation<D extends Declared, Result, Failure, Id extends string> {
  id?: string;
  retry?: Invoke['retry'];
  /** How long each attempt may take. */
  timeout?: Duration | Computed<D, Any<D>, Id, Duration>;
  restart?:
    Invoke['restart'] | { policy?: Invoke['restart']; limit?: number; window?: Duration; backoff?: Duration };
  onDone?: Transitions<D, ChartEvent<`done.${string}`, Result>, Id>;
  onError?: Transitions<D, ChartEvent<`error.${string}`, Failure>, Id>;
}

interface RunJob<D extends Declared, Name, Input, Result, Id extends string> extends Invocation<
  D,
  Result,
  JobFailure,
  Id
> {
  job: Name;
  input?: (unknown extends Input ? Payload<D, Any<D>, Id> : Input) | Computed<D, Any<D>, Id, Input>;
}

type JobInvoke<D extends Declared, Id extends string, Name = keyof D['jobs']> = Name extends keyof D['jobs']
  ? D['jobs'][Name] extends (input: infer Input, ...rest: never) => infer Result
    ? RunJob<D, Name, Input, Awaited<Result>, Id>
    : never
  : never;

/** A child chart, or an actor kind that the node has registered. */
export interface OtherInvoke<D extends Declared, Id extends string> extends Invocation<
  D,
  unknown,
  unknown,
  Id
> {
  job?: never;
  chart?: Chart | Definition<D, string>;
  type?: string;
  src?: string | Computed<D, Any<D>, Id, string>;
  /** For a chart, values for its data. */
  input?: Payload<D, Any<D>, Id>;
  autoforward?: boolean;
  finalize?: Actions<D, ChartEvent, Id>;
}

type DefaultEntry<D extends Declared, Id extends string> =
  OneOrMany<string> | { target: OneOrMany<string>; actions?: Actions<D, Any<D>, Id> };

/** A state. */
export interface State<D extends Declared, Id extends string> {
  type?: 'state' | 'parallel' | 'final' | 'history';
  /** How much a history state remembers. */
  depth?: 'shallow' | 'deep';
  /** Where a history state leads while it remembers nothing. */
  default?: DefaultEntry<D, Id>;
  initial?: DefaultEntry<D, Id>;
  /** Events that wait in the mailbox while the state is active. */
  defer?: OneOrMany<string>;
  entry?: Actions<D, Any<D>, Id>;
  exit?: Actions<D, Any<D>, Id>;
  on?: On<D, Id>;
  /** Transitions that need no event. */
  always?: Transitions<D, Any<D>, Id>;
  /** Transitions in an order that `on` and `always` cannot give. */
  transitions?: readonly (Transition<D, Any<D>, Id> & { event?: OneOrMany<string> })[];
  after?: { readonly [delay: DelayKey]: Transitions<D, TimerEvent, Id> } | readonly Timer<D, Id>[];
  request?: OneOrMany<Request<D, Id>>;
  invoke?: OneOrMany<JobInvoke<D, Id> | OtherInvoke<D, Id>>;
  /** What a final state gives its parent. */
  output?: Payload<D, Any<D>, Id>;
  /** Another name for an `output` that is a function. A string names one in `values`. */
  doneData?: keyof D['values'] | Computed<D, Any<D>, Id, unknown>;
  states?: States<D, Id>;
}

type States<D extends Declared, Id extends string> =
  { readonly [key: string]: State<D, Id> | null } | readonly (State<D, Id> & { id: string })[];

/** What `chart` takes. */
export interface Definition<D extends Declared, Id extends string> {
  name?: string;
  initial?: OneOrMany<string>;
  unhandled?: Chart['unhandled'];
  /** What becomes of a turn whose error no transition takes. */
  errors?: Chart['errors'];
  states: States<D, Id>;
}
