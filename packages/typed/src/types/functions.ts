import type { ChartEvent, RaisedEvent } from './events.js';

/** What `setup` declares, as the compiler sees it. */
export interface Declared {
  data: object;
  /** Payloads, by event. */
  events: object;
  /** What `reply` takes, by event. */
  replies: object;
  guards: string;
  actions: string;
  values: object;
  jobs: object;
}

/** What a guard, or a function that gives a value, is called with. It may not change `data`. */
export interface ChartScope<Data = Record<string, unknown>, Event = ChartEvent, Id extends string = string> {
  readonly data: Readonly<Data>;
  readonly event: Event;
  /** The time of the turn, in milliseconds since 1970. */
  readonly now: number;
  /** The actor's own address. */
  readonly self: string;
  /** Whether a state is active. */
  readonly matches: (state: Id) => boolean;
}

/** What an action is called with. */
export interface ActionScope<
  Data = Record<string, unknown>,
  Event = ChartEvent,
  Id extends string = string,
  Events = Record<string, unknown>,
  Reply = unknown,
> extends ChartScope<Data, Event, Id> {
  /** Change it in place. */
  readonly data: Data;
  /** Sends an event once the turn is committed. `cancel` takes the `id` of a delayed one. */
  readonly send: (
    to: string,
    event: string | { name: string; data?: unknown },
    options?: { delayMs?: number | undefined; id?: string | undefined },
  ) => void;
  readonly cancel: (id: string) => void;
  /** Queues an event that this turn handles before it ends. */
  readonly raise: (event: RaisedEvent<Events>) => void;
  /** Answers the `ask` or the request that this turn handles. */
  readonly reply: (...data: undefined extends Reply ? [data?: Reply] : [data: Reply]) => void;
  readonly log: (...values: unknown[]) => void;
}

/** Anything but a promise: a turn does not wait. */
export type NotAPromise = void | null | string | number | boolean | bigint | (object & { then?: never });

/** What `reply` takes while one of these events is handled. */
export type ReplyTo<Replies, Event> = Event extends { name: infer Name extends keyof Replies }
  ? Replies[Name]
  : unknown;

/** What a job is called with, after its input. */
export interface ChartJobContext {
  /** The same for every attempt. Give it to the service that the job calls. */
  readonly idempotencyKey: string;
  /** Which attempt this is, from 1. */
  readonly attempt: number;
  /** Aborts when the state is left, or the node closes. */
  readonly signal: AbortSignal;
  /** Publishes progress to `node.emitted`. It is not journaled. */
  readonly emit: (value: unknown) => void;
}

/** Work that may wait. It runs outside the turn, and at least once. */
export type Job = (input: never, context: ChartJobContext) => unknown;
