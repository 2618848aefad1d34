import { checkOptions } from './check-options.js';
import { atLeast } from './option.js';

/** Bounds on what a chart, a payload or a node may use. Going past one throws a `LimitError`. */
export interface Limits {
  /** The size of a chart file, with the files it pulls in. */
  chartBytes: number;
  /** States in one chart. */
  states: number;
  /** How deep states, actions and invoked charts may nest. */
  chartNesting: number;
  /** The encoded size of one payload. */
  payloadBytes: number;
  /** How deep a payload may nest. */
  payloadNesting: number;
  /** The size of an actor's key, an event name or a message id. */
  keyBytes: number;
  /** Microsteps in one macrostep. */
  microsteps: number;
  /** Script loop turns and calls in one macrostep. */
  scriptSteps: number;
  /** What one turn may send or schedule, payloads included. */
  turnBytes: number;
  /** Messages that wait for one actor, from others or from itself, and sends that wait in its outbox. */
  waitingMessages: number;
  /** The payloads in each of an actor's queues: its inbox, its outbox, and its timers with its sends to itself. */
  waitingBytes: number;
  /** The timers of one actor, with its sends to itself. */
  timers: number;
  /** Deferred messages of one actor. */
  deferredMessages: number;
  /** Actors that one node keeps in memory. */
  activeActors: number;
}

/** The limits that hold unless a setting says otherwise. */
export const DEFAULT_LIMITS: Readonly<Limits> = {
  chartBytes: 8 * 1024 * 1024,
  states: 20_000,
  chartNesting: 200,
  payloadBytes: 4 * 1024 * 1024,
  payloadNesting: 200,
  keyBytes: 1024,
  microsteps: 100_000,
  scriptSteps: 10_000_000,
  turnBytes: 32 * 1024 * 1024,
  waitingMessages: 100_000,
  waitingBytes: 512 * 1024 * 1024,
  timers: 200_000,
  deferredMessages: 100_000,
  activeActors: 100_000,
};

const LIMITS = Object.fromEntries(Object.keys(DEFAULT_LIMITS).map((name) => [name, atLeast(1)]));

/** Checks the limits that a caller gave, and fills in the rest. */
export function limitsOf(given: Partial<Limits> | undefined): Limits {
  checkOptions('`limits`', given, LIMITS);
  const set = Object.entries<number | undefined>(given ?? {}).filter(([, value]) => value !== undefined);
  return { ...DEFAULT_LIMITS, ...Object.fromEntries(set) };
}
