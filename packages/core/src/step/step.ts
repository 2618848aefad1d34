import { checkText, invalidArgument } from '../arguments.js';
import { internalsOf, type Machine } from '../compile/machine.js';
import type { Effect } from '../execution/effects.js';
import type { ExternalEvent, MacrostepInput, StartInput, StepInput } from '../execution/input.js';
import type { Session } from '../execution/session.js';
import { copyValue } from '../values/index.js';
import { checkCall, checkStep } from './check-call.js';
import { newData } from './deep-copy.js';
import { halt, receive, reportQueuedErrors, settle } from './interpreter.js';
import { Macrostep } from './macrostep.js';
import { takeMicrostep } from './microstep.js';
import { copySession } from './session.js';

/** The outcome of a macrostep. */
export interface StepResult {
  session: Session;
  /** What the host should do, in order. */
  effects: readonly Effect[];
}

const NO_EFFECTS: readonly Effect[] = Object.freeze([]);

/** Runs the first macrostep of a new session. Throws a `LimitError` if it does not settle. */
export function start(machine: Machine, input: StartInput): StepResult {
  checkCall('start', machine, input);
  checkText('start', input.sessionId, 'a string as `sessionId`');
  if (machine.chart.engine)
    throw invalidArgument(
      `A machine of ${machine.chart.engine} runs only as a type of its own. Give it to registerType.`,
    );
  const compiled = internalsOf(machine);
  const first = compiled.configurations.start(compiled.root);
  const session: Session = {
    sessionId: input.sessionId,
    status: 'running',
    configuration: first.next.atomicIds,
    data: newData(),
    invoked: input.invoked ?? false,
    history: undefined,
    bound: undefined,
    invocations: undefined,
    requests: undefined,
    invokeCount: 0,
  };
  const run = new Macrostep(compiled, session, input, first.next);
  // No state is active while the data is bound.
  run.changing = first.plan.entered;
  compiled.initialize(run, run.copy(input.data));
  takeMicrostep(run, first);
  settle(run);
  session.configuration = run.configuration.atomicIds;
  return { session, effects: run.effects ?? NO_EFFECTS };
}

/**
 * Runs the macrostep of one external event, and leaves its arguments unchanged. Throws a `LimitError` if it
 * does not settle, and a `ValueError` if the event's data is not a valid payload.
 */
export function step(machine: Machine, session: Session, input: StepInput): StepResult {
  checkCall('step', machine, input);
  let event = eventOf(input);
  checkStep(session, event);
  if (event.data !== undefined) event = { ...event, data: copyValue(event.data, input.limits) };
  const next = copySession(session);
  return { session: next, effects: runMacrostep(machine, next, event, input) };
}

/**
 * `step` without the copies: it changes the session, and the chart may keep or change the event's data.
 * If it throws, the session is left half way and must be discarded.
 */
export function advance(machine: Machine, session: Session, input: StepInput): readonly Effect[] {
  return runMacrostep(machine, session, eventOf(input), input);
}

/** Ends an invoked session early, in place: runs its exit handlers, and gives no `done` effect. */
export function cancelSession(machine: Machine, session: Session, input: MacrostepInput): readonly Effect[] {
  if (session.status === 'done' || machine.chart.engine) return NO_EFFECTS;
  const compiled = internalsOf(machine);
  const run = new Macrostep(compiled, session, input, compiled.configurations.of(session.configuration));
  halt(run);
  reportQueuedErrors(run);
  return run.effects ?? NO_EFFECTS;
}

function eventOf({ event }: StepInput): ExternalEvent {
  return typeof event === 'string' ? { name: event } : event;
}

function runMacrostep(
  machine: Machine,
  session: Session,
  event: ExternalEvent,
  input: MacrostepInput,
): readonly Effect[] {
  if (session.status === 'done') return [{ kind: 'unhandled' }];
  const compiled = internalsOf(machine);
  const before = compiled.configurations.of(session.configuration);
  const run = new Macrostep(compiled, session, input, before);
  receive(run, event);
  settle(run);
  // Keys, not objects: once the cache has been emptied, two objects can stand for the same states.
  if (run.configuration.key !== before.key) session.configuration = run.configuration.atomicIds;
  return run.effects ?? NO_EFFECTS;
}
