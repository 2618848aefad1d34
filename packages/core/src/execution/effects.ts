import type { Invoke } from '../chart/model.js';
import type { ExternalEvent } from './input.js';

/** Something that a macrostep asks its host to do. Values in effects are copies. */
export type Effect =
  | SendEffect
  | InvokeEffect
  | ReminderEffect
  | ErrorEffect
  | { kind: 'cancel'; sendId: string }
  | { kind: 'cancel-invoke'; invokeId: string }
  /** Pass the present event on to a child that has `autoforward`. */
  | { kind: 'forward'; invokeId: string; event: ExternalEvent }
  /** A request was answered, or its state was left. Its timeout is no longer wanted. */
  | { kind: 'close-request'; correlationId: string }
  | { kind: 'cancel-reminder'; name: string }
  | { kind: 'migrate'; to: string; migration: string }
  | { kind: 'log'; label: string | undefined; value: unknown }
  /** Follows each `error` effect that is not `handled`. Its message names the state too. */
  | { kind: 'unhandled-error'; name: string; message: string }
  /** The event enabled no transition, and the chart's policy is not `error`. */
  | { kind: 'unhandled' }
  /** A top-level final state was reached. This is the last effect. */
  | { kind: 'done'; data: unknown };

/** An error event that the step raised. A guard that fails in one way several times in a macrostep gives one. */
export interface ErrorEffect {
  kind: 'error';
  /** The event: `error.execution`, `error.communication` or `error.unhandled`. */
  name: string;
  message: string;
  /** A stable name for the cause, such as `type-error`. */
  code: string;
  /** The state whose code failed. Absent for the chart's own data and scripts, and for `error.unhandled`. */
  state: string | undefined;
  /** Whether a transition took the event. */
  handled: boolean;
}

/** A message to send. Those to `#_internal` without a delay never leave the step. */
export interface SendEffect {
  kind: 'send';
  /** Empty only for a processor other than the SCXML one. */
  event: string;
  data: unknown;
  /** Whether `data` came from `<content>`, rather than from `namelist` and `<param>`. */
  fromContent: boolean;
  /** Absent for the session's own queue. Else `#_internal`, `#_parent`, `#_<invoke id>` or an absolute IRI. */
  target: string | undefined;
  /** The full name of the Event I/O Processor. */
  type: string;
  /** Set if the `<send>` has an `id` or `idlocation`. */
  sendId: string | undefined;
  delayMs: number;
  /** Set if a `<send>` with an id has a delay that came to zero. It is a timer that is due, so `<cancel>` can still stop it. */
  dueNow?: true;
  /** Set if this is a `<vt:request>`. */
  request: { correlationId: string; timeoutMs: number | undefined } | undefined;
}

/** A child to start. */
export interface InvokeEffect {
  kind: 'invoke';
  invokeId: string;
  /** The state that declares it, and its index among that state's `invokes`. */
  stateId: string;
  index: number;
  invoke: Invoke;
  /** Absent for a chart, whichever of its names the `<invoke>` used. */
  type: string | undefined;
  src: string | undefined;
  /** The value of `<content>`. */
  content: unknown;
  /** The values of `namelist` and `<param>`. */
  data: Record<string, unknown>;
  /** The value of `vt:timeoutexpr`. */
  timeoutMs?: number;
}

/** A reminder to set, in place of any of the same name. */
export interface ReminderEffect {
  kind: 'reminder';
  name: string;
  event: string;
  schedule: { periodMs: number } | { cron: string; timezone: string };
}
