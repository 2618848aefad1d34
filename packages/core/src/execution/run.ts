import type { Scope, SystemEvent } from '../datamodel/datamodel.js';
import type { Effect } from './effects.js';
import type { MacrostepInput } from './input.js';
import type { Declaration, Session } from './session.js';

/** What a chart's compiled elements may use of the macrostep that runs them. */
export interface Run extends Scope {
  readonly session: Session;
  readonly input: MacrostepInput;
  /** The request that the present event answers. */
  readonly answered: Declaration | undefined;
  /** The invocation that the present event ends. */
  readonly ended: Declaration | undefined;
  /** Requests that failed before they were sent, so the host never heard of them. */
  unsentRequests: Set<string> | undefined;
  /** The id of the `<send>` whose error is on its way to `fail`. */
  failedSendId: string | undefined;
  emit(effect: Effect): void;
  log(label: string | undefined, value: unknown): void;
  /** Puts an event on the internal queue. */
  raise(name: string, type: SystemEvent['type'], data?: unknown, sendId?: string): void;
  /** Raises the error event for something thrown, unless it is a spent limit, which ends the macrostep. */
  fail(thrown: unknown, stateId: string | undefined, answers?: string): void;
  /** A copy of a payload. Throws if it is not a valid one. */
  copy<T>(value: T): T;
  /** Takes loop turns from the script budget. */
  spend(turns: number): void;
  nextSendId(): string;
  nextCorrelationId(): string;
}

/** Compiled executable content. */
export type Executable = (run: Run) => void;
