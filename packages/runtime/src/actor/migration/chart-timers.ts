import {
  type Action,
  type Chart,
  type StateNode,
  type Transition,
  parseDuration,
  statesOf,
} from '@vertep/core';
import type { AgendaAction } from '../state/agenda.js';

/** A reminder as the agenda holds it. */
export type Reminder = Extract<AgendaAction, { kind: 'remind' }>;

/** A place where a chart sets a timer: a `<send>` with a delay, or a reminder. */
export interface ChartTimer {
  stateId: string;
  event: string;
  /** The delay, period or cron expression, as it was written. */
  delay: string;
  /** The same for two delays that are equal. */
  delayKey: string;
  sendId: string | undefined;
  reminder: Reminder | undefined;
  /** Whether its event goes to the chart itself. */
  toSelf: boolean;
  /** Set if it runs just while its state is active, as `after` does: the transitions of that state on its event. */
  transitions: Transition[] | undefined;
}

/**
 * Whether a name is one that `after` makes up from a position: `after.<state id>.<n>`, or XState's
 * `xstate.after.<delay>.<state id>`. It has no meaning of its own.
 */
export function isPositional(event: string): boolean {
  return /^after\.[^.]+\.\d+$|^xstate\.after\./.test(event);
}

/** Every timer whose event the chart names, in document order. */
export function timersOf(chart: Chart): ChartTimer[] {
  return Array.from(statesOf(chart)).flatMap((state) =>
    actionsOf(state).flatMap((action) => timerOf(state, action) ?? []),
  );
}

/** All the actions of a state, nested ones too. */
export function actionsOf(state: StateNode): Action[] {
  const flatten = (action: Action): Action[] => {
    if (action.kind === 'if') return action.branches.flatMap(({ actions }) => actions.flatMap(flatten));
    return action.kind === 'foreach' ? action.actions.flatMap(flatten) : [action];
  };
  const { initial, onEntry, onExit, transitions, invokes } = state;
  const blocks = [
    initial?.actions ?? [],
    ...onEntry,
    ...onExit,
    ...transitions.map(({ actions }) => actions),
  ];
  return [...blocks, ...invokes.map(({ finalize = [] }) => finalize)].flat().flatMap(flatten);
}

function timerOf(state: StateNode, action: Action): ChartTimer | undefined {
  if ((action.kind !== 'send' && action.kind !== 'reminder') || action.event === undefined) return undefined;
  const { event } = action;
  const common = { stateId: state.id, event, sendId: undefined, reminder: undefined, transitions: undefined };
  if (action.kind === 'reminder') {
    const { name, period = '', cron, timezone = 'UTC' } = action;
    const schedule = cron === undefined ? { periodMs: parseDuration(period)! } : { cron, timezone };
    const delay = cron ?? period;
    return {
      ...common,
      delay,
      delayKey: keyOf(delay),
      toSelf: true,
      reminder: { kind: 'remind', name, schedule },
    };
  }
  const delay = action.delay ?? action.delayExpr;
  if (delay === undefined) return undefined;
  const toSelf = action.targetExpr === undefined && (action.target ?? '#_internal') === '#_internal';
  const isOfState = toSelf && action.id === event && state.onEntry.some((block) => block.includes(action));
  const transitions = isOfState
    ? state.transitions.filter(({ events }) => events.includes(event))
    : undefined;
  return { ...common, delay, delayKey: keyOf(delay), sendId: action.id, toSelf, transitions };
}

function keyOf(delay: string): string {
  return String(parseDuration(delay) ?? delay.trim());
}
