import type { CompiledMachine } from '../compile/machine.js';
import type { Configuration } from '../configuration/cache.js';
import { includesState, type State } from '../configuration/state.js';
import type { ChartFunctions, SystemEvent, WriteSink } from '../datamodel/datamodel.js';
import type { Recording } from '../datamodel/recording.js';
import { LimitError, messageOf } from '../errors.js';
import { ActionError } from '../execution/action-error.js';
import type { Effect } from '../execution/effects.js';
import type { MacrostepInput } from '../execution/input.js';
import { describeProcessors } from '../execution/routing.js';
import type { Run } from '../execution/run.js';
import type { Declaration, Session } from '../execution/session.js';
import { DEFAULT_LIMITS } from '../limits.js';
import { NEWEST_RULES, type Rules } from '../rules.js';
import { copyValue } from '../values/index.js';
import { deepCopy } from './deep-copy.js';
import { codeOf, describeFailure, type Failure } from './failure.js';

/** An event on the internal queue. */
export interface InternalEvent {
  readonly event: SystemEvent;
  /** Set on an error that the step raised. */
  readonly failure: Failure | undefined;
}

const NO_STATES: readonly State[] = [];

/** One macrostep in progress: the scope that compiled code sees, the internal queue and the effects so far. */
export class Macrostep implements Run {
  readonly machine: CompiledMachine;
  readonly session: Session;
  readonly input: MacrostepInput;
  readonly limits: NonNullable<MacrostepInput['limits']>;
  readonly rules: Rules;
  readonly writes: WriteSink | undefined;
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
  answered: Declaration | undefined;
  ended: Declaration | undefined;
  unsentRequests: Set<string> | undefined;
  failedSendId: string | undefined;
  /** Whether transitions are being selected, so that the only code that runs is their guards. */
  selecting = false;
  private reportedGuards: Set<string> | undefined;
  private sendIds = 0;
  private correlationIds = 0;
  private payloadBytes = 0;
  private processors: Record<string, { location: string }> | undefined;

  constructor(machine: CompiledMachine, session: Session, input: MacrostepInput, active: Configuration) {
    this.machine = machine;
    this.session = session;
    this.input = input;
    this.limits = input.limits ?? DEFAULT_LIMITS;
    this.rules = input.rules ?? NEWEST_RULES;
    this.writes = input.writes;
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

  get recording(): Recording | undefined {
    return this.input.recording;
  }

  get functions(): ChartFunctions | undefined {
    return this.input.functions;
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

  log(label: string | undefined, value: unknown): void {
    // A logged value is never stored, so it need not be a valid payload.
    this.emit({ kind: 'log', label, value: deepCopy(value) });
  }

  copy<T>(value: T): T {
    return value === undefined
      ? value
      : (copyValue(value, this.limits, (length) => this.countPayload(length)) as T);
  }

  nextSendId(): string {
    return `${this.seed}/send-id/${this.sendIds++}`;
  }

  nextCorrelationId(): string {
    return `${this.input.requestPrefix ?? `${this.seed}/request`}.${this.correlationIds++}`;
  }

  spend(turns: number): void {
    this.budget -= turns;
    if (this.budget < 0) throw this.budgetError();
  }

  raise(name: string, type: SystemEvent['type'], data?: unknown, sendId?: string): void {
    this.enqueue({ event: internalEvent(name, type, data, sendId), failure: undefined });
  }

  fail(thrown: unknown, stateId: string | undefined, answers?: string): void {
    if (this.budget < 0) throw thrown instanceof LimitError ? thrown : this.budgetError();
    if (thrown instanceof LimitError && (thrown.limit === 'microsteps' || thrown.limit === 'turnBytes'))
      throw thrown;
    const message = this.recorded(() => messageOf(thrown));
    const code = this.recorded(() => codeOf(thrown));
    const name = thrown instanceof ActionError ? thrown.event : 'error.execution';
    const data: Record<string, string> = { message };
    if (this.rules.errorCodes) data.code = code;
    if (stateId !== undefined) data.state = stateId;
    const event = internalEvent(name, 'platform', data, this.failedSendId);
    event.correlationid = answers;
    this.failedSendId = undefined;
    this.enqueue({ event, failure: { name, message, code, state: stateId, inGuard: this.selecting } });
  }

  /** Raises `error.unhandled` for an external event. */
  raiseUnhandled(event: SystemEvent): void {
    const name = 'error.unhandled';
    const message = `no transition took the event \`${event.name}\``;
    this.enqueue({
      event: internalEvent(name, 'platform', { ...event }, undefined),
      failure: { name, message, code: 'unhandled-event', state: undefined, inGuard: false },
    });
  }

  /** Tells the host of an error event, once it is known whether a transition takes it. */
  report(failure: Failure, handled: boolean): void {
    const { inGuard, ...error } = failure;
    const description = describeFailure(failure);
    if (inGuard) {
      const key = `${handled} ${description}`;
      if (this.reportedGuards?.has(key)) return;
      (this.reportedGuards ??= new Set()).add(key);
    }
    this.emit({ kind: 'error', ...error, handled });
    if (!handled) this.emit({ kind: 'unhandled-error', name: error.name, message: description });
  }

  /** The error for a macrostep that does not settle. */
  endless(symptom: string): LimitError {
    const where = this.configuration.atomicIds.slice(0, 5).join(', ');
    return new LimitError('microsteps', `a macrostep of ${this.sessionId}, in ${where}, ${symptom}`);
  }

  /** An error's text changes with the engine and with Vertep's version, so replay reads what the turn saw. */
  private recorded(compute: () => string): string {
    const recording = this.rules.recordsValues ? this.recording : undefined;
    return recording ? recording.take(compute) : compute();
  }

  private enqueue(event: InternalEvent): void {
    const { microsteps } = this.limits;
    if ((this.queue ??= []).push(event) > microsteps) {
      throw this.endless(`raised more than ${microsteps} events; end the cycle, or raise limits.microsteps`);
    }
  }

  private countPayload(length: number): void {
    const { turnBytes = Infinity } = this.input;
    if ((this.payloadBytes += length) <= turnBytes) return;
    throw new LimitError(
      'turnBytes',
      `a macrostep of ${this.sessionId} makes more than ${turnBytes} bytes of payloads; ` +
        'spread that over several turns, or raise limits.turnBytes',
    );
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
