import type { CompiledMachine } from '../compile/machine.js';
import { includesState, type State } from '../compile/state.js';
import type { Configuration } from '../configuration/cache.js';
import type { Scope, SystemEvent } from '../datamodel/datamodel.js';
import { LimitError, messageOf } from '../errors.js';
import { DEFAULT_LIMITS } from '../limits.js';
import { copyValue } from '../values/index.js';
import { ActionError } from './action-error.js';
import type { Effect } from './effects.js';
import type { MacrostepInput } from './input.js';
import { describeProcessors } from './routing.js';
import type { Declaration, Session } from './session.js';

/** An event on the internal queue. */
export interface InternalEvent {
  readonly event: SystemEvent;
  /** Set on an error that the step raised, to report it if no transition takes it. */
  readonly errorMessage: string | undefined;
}

const NO_STATES: readonly State[] = [];

/** One macrostep in progress: the scope that compiled code sees, the internal queue and the effects so far. */
export class Macrostep implements Scope {
  readonly machine: CompiledMachine;
  readonly session: Session;
  readonly input: MacrostepInput;
  readonly limits: NonNullable<MacrostepInput['limits']>;
  data: Record<string, unknown>;
  event: SystemEvent | undefined;
  random: (() => number) | undefined;
  budget: number;
  microsteps = 0;

  configuration: Configuration;
  /**
   * States are exited and entered one at a time, and `In()` must see that. So those of `changing` whose index is
   * `inactiveFrom` or more do not count as active: they have been exited, or are yet to be entered.
   */
  changing = NO_STATES;
  inactiveFrom = 0;

  effects: Effect[] | undefined;
  /** Every internal event so far, of which the first `dequeued` have been processed. */
  queue: InternalEvent[] | undefined;
  dequeued = 0;
  /** States entered, and not exited, whose invocations have not been started. */
  toInvoke: Set<State> | undefined;
  /** The request that the present event answers. */
  answered: Declaration | undefined;
  /** Requests that failed before they were sent, so the host never heard of them. */
  unsentRequests: Set<string> | undefined;
  /** The id of the `<send>` whose error is on its way to `fail`. */
  failedSendId: string | undefined;
  private sendIds = 0;
  private correlationIds = 0;
  private processors: Record<string, { location: string }> | undefined;

  constructor(machine: CompiledMachine, session: Session, input: MacrostepInput, active: Configuration) {
    this.machine = machine;
    this.session = session;
    this.input = input;
    this.limits = input.limits ?? DEFAULT_LIMITS;
    this.data = session.data;
    this.budget = this.limits.scriptSteps;
    this.configuration = active;
  }

  get sessionId(): string {
    return this.session.sessionId;
  }

  get name(): string | undefined {
    return this.machine.chart.name;
  }

  get time(): number {
    return this.input.time;
  }

  /** Read on demand, so that a host need not build a seed for the many macrosteps that use none. */
  get seed(): string {
    return String(this.input.seed);
  }

  ioProcessors(): Record<string, { location: string }> {
    return (this.processors ??= describeProcessors(this.sessionId, this.input.processors));
  }

  isIn(stateId: string): boolean {
    const state = this.machine.byId.get(stateId);
    return state !== undefined && this.isActive(state);
  }

  isActive(state: State): boolean {
    if (state.index >= this.inactiveFrom && includesState(this.changing, state)) return false;
    return includesState(this.configuration.states, state);
  }

  emit(effect: Effect): void {
    (this.effects ??= []).push(effect);
  }

  /** A copy of a payload. Throws if it is not a valid one. */
  copy<T>(value: T): T {
    return value === undefined ? value : (copyValue(value, this.limits) as T);
  }

  nextSendId(): string {
    return `${this.seed}/send-id/${this.sendIds++}`;
  }

  nextCorrelationId(): string {
    return `${this.input.requestPrefix ?? `${this.seed}/request`}.${this.correlationIds++}`;
  }

  /** Takes loop turns from the script budget. */
  spend(turns: number): void {
    this.budget -= turns;
    if (this.budget < 0) throw this.budgetError();
  }

  /** Puts an event on the internal queue. */
  raise(name: string, type: SystemEvent['type'], data?: unknown, sendId?: string): void {
    this.enqueue({ event: internalEvent(name, type, data, sendId), errorMessage: undefined });
  }

  /** Raises the error event for something thrown, unless it is a spent limit, which ends the macrostep. */
  fail(thrown: unknown, stateId: string | undefined, answers?: string): void {
    if (this.budget < 0) throw thrown instanceof LimitError ? thrown : this.budgetError();
    if (thrown instanceof LimitError && thrown.limit === 'microsteps') throw thrown;
    const message = messageOf(thrown);
    const name = thrown instanceof ActionError ? thrown.event : 'error.execution';
    const data = stateId === undefined ? { message } : { message, state: stateId };
    const event = internalEvent(name, 'platform', data, this.failedSendId);
    event.correlationid = answers;
    this.failedSendId = undefined;
    this.enqueue({ event, errorMessage: stateId === undefined ? message : `in \`${stateId}\`: ${message}` });
  }

  /** Raises `error.unhandled` for an external event. */
  raiseUnhandled(event: SystemEvent): void {
    this.enqueue({
      event: internalEvent('error.unhandled', 'platform', { ...event }, undefined),
      errorMessage: `no transition took the event \`${event.name}\``,
    });
  }

  /** The error for a macrostep that does not settle. */
  endless(symptom: string): LimitError {
    const where = this.configuration.atomicIds.slice(0, 5).join(', ');
    return new LimitError('microsteps', `a macrostep of ${this.sessionId}, in ${where}, ${symptom}`);
  }

  private enqueue(event: InternalEvent): void {
    const { microsteps } = this.limits;
    if ((this.queue ??= []).push(event) > microsteps) {
      throw this.endless(`raised more than ${microsteps} events; end the cycle, or raise limits.microsteps`);
    }
  }

  private budgetError(): LimitError {
    return new LimitError(
      'scriptSteps',
      `a macrostep of ${this.sessionId} took more than ${this.limits.scriptSteps} loop turns and calls; ` +
        'shorten the loop, or raise limits.scriptSteps',
    );
  }
}

function internalEvent(
  name: string,
  type: SystemEvent['type'],
  data: unknown,
  sendid: string | undefined,
): SystemEvent {
  return {
    name,
    type,
    sendid,
    origin: undefined,
    origintype: undefined,
    invokeid: undefined,
    data,
    correlationid: undefined,
    raw: undefined,
  };
}
