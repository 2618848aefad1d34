import type { Chart, Invoke } from '@vertep/core';

/** One item, or a list of them. */
export type OneOrMany<T> = T | readonly T[];

/** Source code. A number, a boolean, `null`, `[]` and `{}` stand for themselves. */
export type Expression = string | number | boolean | null | readonly [] | Record<string, never>;

/** Inline text, JSON or XML as a string, or any JSON value. */
export type Inline =
  string | number | boolean | null | readonly Inline[] | { readonly [key: string]: Inline };

/** `250ms`, `1.5s`, `10min`, `2h`, `30d`, or a number of milliseconds. */
export type Duration = string | number;

/** Values by name. The list form allows a name twice. */
type Named<NameKey extends string, Long> =
  { readonly [name: string]: Expression | Long | undefined } | readonly (Record<NameKey, string> & Long)[];

/** The variables of a chart or a state. */
export type DataDefinition = Named<'id', { expr?: Expression; src?: string; content?: Inline }>;

/** The text of a script, or the file that has it. */
export type ScriptDefinition = string | { src: string };

/** The data of an event. */
export interface PayloadDefinition {
  params?: Named<'name', { expr?: Expression; location?: string }>;
  content?: Inline;
  contentExpr?: Expression;
}

/** What a send and a request have in common. */
export interface MessageDefinition extends PayloadDefinition {
  event?: string;
  eventExpr?: Expression;
  /** The receiver's address. */
  target?: string;
  targetExpr?: Expression;
  /** The Event I/O Processor. */
  type?: string;
  namelist?: OneOrMany<string>;
}

/** A `send` action. */
export interface SendDefinition extends MessageDefinition {
  typeExpr?: Expression;
  id?: string;
  idLocation?: string;
  delay?: Duration;
  delayExpr?: Expression;
}

/** A request that is sent when its state is entered, and the states that its outcomes lead to. */
export interface RequestDefinition<Id extends string = string> extends MessageDefinition {
  timeout?: Duration;
  timeoutExpr?: Expression;
  reply?: Id;
  onTimeout?: Id;
  onError?: Id;
}

/** A recurring event. Its name is its event, unless it is given one. */
export interface ReminderDefinition {
  name?: string;
  event: string;
  period?: Duration;
  periodExpr?: Expression;
  cron?: string;
  cronExpr?: Expression;
  timezone?: string;
  timezoneExpr?: Expression;
}

/** One action, named by its key. */
export type ActionDefinition =
  | { raise: string }
  | { log: Expression | { label?: string; expr?: Expression } }
  | { assign: Named<'location', { expr?: Expression; content?: Inline }> }
  | {
      if: Expression;
      then?: Actions;
      elseif?: OneOrMany<{ if: Expression; then?: Actions }>;
      else?: Actions;
    }
  | { foreach: { array: Expression; item: string; index?: string; actions?: Actions } }
  | { send: string | SendDefinition }
  | { cancel: string | { sendId?: string; sendIdExpr?: Expression } }
  | { script: ScriptDefinition }
  | { reminder: ReminderDefinition }
  | { cancelReminder: string }
  | { migrate: { to: string; migration: string } };

/** A block of actions. */
export type Actions = OneOrMany<ActionDefinition>;

/** A transition whose event is given by where it stands. */
export interface TransitionDefinition<Id extends string = string> {
  target?: OneOrMany<Id>;
  cond?: Expression;
  type?: 'external' | 'internal';
  actions?: Actions;
}

/** A target, a transition, or a list of them of which the first that is enabled is taken. */
export type Transitions<Id extends string = string> = OneOrMany<Id | TransitionDefinition<Id>> | null;

/** A transition that is taken once its state has been active for a time. */
export interface DelayedDefinition<Id extends string = string> extends TransitionDefinition<Id> {
  delay?: Duration;
  delayExpr?: Expression;
  /** The name of the timer and of its event; `after.<state>.<n>` by default. */
  event?: string;
}

/** The states to enter by default, perhaps with actions. */
export type DefaultEntry<Id extends string = string> =
  OneOrMany<Id> | { target: OneOrMany<Id>; actions?: Actions };

/** An actor that runs while its state is active. */
export interface InvokeDefinition<Id extends string = string> extends PayloadDefinition {
  id?: string;
  idLocation?: string;
  type?: string;
  typeExpr?: Expression;
  src?: string;
  srcExpr?: Expression;
  chart?: ChartDefinition;
  namelist?: OneOrMany<string>;
  autoforward?: boolean;
  finalize?: Actions;
  restart?:
    Invoke['restart'] | { policy?: Invoke['restart']; limit?: number; window?: Duration; backoff?: Duration };
  /** How an invoked function is tried again before its failure reaches the chart. */
  retry?: Invoke['retry'];
  /** How long each attempt of an invoked function may take. */
  timeout?: Duration;
  timeoutExpr?: Expression;
  /** Taken when this invocation is done. */
  onDone?: Transitions<Id>;
  /** Taken when this invocation has failed, and for no other error. */
  onError?: Transitions<Id>;
}

/** States by id. In the list form a state may have no id, and ids such as `1` keep their order. */
export type StatesDefinition<Id extends string = string> =
  { readonly [id: string]: StateDefinition<Id> | null } | readonly (StateDefinition<Id> & { id?: string })[];

/** A state. `Id` is the ids that its transitions may name. */
export interface StateDefinition<Id extends string = string> {
  type?: 'state' | 'parallel' | 'final' | 'history';
  /** How much a history state remembers. */
  depth?: 'shallow' | 'deep';
  /** Where a history state leads while it remembers nothing. */
  default?: DefaultEntry<Id>;
  initial?: DefaultEntry<Id>;
  /** Events that wait in the mailbox while the state is active. */
  defer?: OneOrMany<string>;
  data?: DataDefinition;
  /** One block, or a list of blocks. An error ends only its own block. */
  entry?: Actions | readonly (readonly ActionDefinition[])[];
  exit?: Actions | readonly (readonly ActionDefinition[])[];
  request?: OneOrMany<RequestDefinition<Id>>;
  invoke?: OneOrMany<string | InvokeDefinition<Id>>;
  after?: { readonly [delay: string]: Transitions<Id> } | readonly DelayedDefinition<Id>[];
  on?: { readonly [event: string]: Transitions<Id> };
  /** Transitions that need no event. */
  always?: Transitions<Id>;
  /** Transitions in an order that `on` and `always` cannot give. */
  transitions?: readonly (TransitionDefinition<Id> & { event?: OneOrMany<string>; invoke?: number })[];
  doneData?: PayloadDefinition;
  states?: StatesDefinition<Id>;
}

/** A chart in the shape that YAML files have. */
export interface ChartDefinition<Id extends string = string> {
  name?: string;
  datamodel?: Chart['datamodel'];
  binding?: Chart['binding'];
  initial?: OneOrMany<Id>;
  unhandled?: Chart['unhandled'];
  /** What becomes of a turn whose error no transition takes. */
  errors?: Chart['errors'];
  data?: DataDefinition;
  script?: OneOrMany<ScriptDefinition>;
  states: StatesDefinition<Id>;
}
