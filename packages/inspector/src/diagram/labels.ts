import type { Chart, Invoke, StateNode, Transition } from '@vertep/core';
import { calledBy, functionName } from './function-names.js';

/** What a diagram shows of a transition, a request's outcome or a history state's default. */
export interface Step {
  source: string;
  /** Its place in its state's `transitions`. The outcome of a request has none. */
  index?: number | undefined;
  targets: readonly string[];
  events: readonly string[];
  label: string;
}

const LONGEST_PART = 32;

/** Text on one line, cut to a length, and without the characters that XML cannot hold. */
export function shorten(text: string, most = LONGEST_PART): string {
  const characters = Array.from(
    text
      .replace(/\s+/g, ' ')
      .trim()
      .slice(0, 2 * most + 2)
      .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD'),
  );
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : characters.join('');
}

/** The ways out of a state. */
export function stepsOf(state: StateNode): Step[] {
  const outcomes = state.requests.flatMap(({ reply, onTimeout, onError }) =>
    Object.entries({ 'vt:reply': reply, 'error.timeout': onTimeout, error: onError }).flatMap(
      ([event, target]) =>
        target === undefined ? [] : [{ events: [event], targets: target.trim().split(/\s+/) }],
    ),
  );
  return [...state.transitions, ...outcomes].map((transition, index) => ({
    source: state.id,
    index: index < state.transitions.length ? index : undefined,
    targets: transition.targets,
    events: transition.events,
    label: labelOf(transition),
  }));
}

function labelOf({ events, cond, actions = [] }: Pick<Transition, 'events'> & Partial<Transition>): string {
  const calls = calledBy(actions);
  const guard = cond === undefined ? '' : `[${shorten(functionName(cond) ?? cond)}]`;
  return [shorten(events.map(eventLabel).join(' ')), guard, calls && `/ ${shorten(calls)}`]
    .filter(Boolean)
    .join(' ');
}

/** XState makes up long names for the events of its timers and invocations. */
function eventLabel(event: string): string {
  return event
    .replace(/^xstate\.after\.([^.]+)\..*/s, 'after $1')
    .replace(/^xstate\.(done|error)\.(actor|state)\..*/s, '$1');
}

function invokedBy({ id, chart, type, src }: Invoke): string {
  return functionName(type ?? '') ?? id ?? chart?.name ?? type ?? src ?? '';
}

/** The functions that a state calls as it is entered and left, and what it starts or holds back, a line each. */
export function notesOf({ onEntry, onExit, invokes, requests, defer }: StateNode): string[] {
  return [
    ...Object.entries({ entry: calledBy(onEntry.flat()), exit: calledBy(onExit.flat()) }).flatMap(
      ([moment, calls]) => (calls ? `${moment} / ${shorten(calls)}` : []),
    ),
    ...invokes.map((item) => `invoke ${shorten(invokedBy(item))}`.trim()),
    ...requests.map(
      ({ event, eventExpr }) =>
        `request ${shorten(event ?? functionName(eventExpr ?? '') ?? eventExpr ?? '')}`,
    ),
    ...(defer.length > 0 ? [`defer ${shorten(defer.join(' '))}`] : []),
  ];
}

/** The states that a chart or a compound state starts in. */
export function initialOf(parent: Chart | StateNode): string[] {
  if ('kind' in parent && parent.kind !== 'state') return [];
  const written = 'kind' in parent ? (parent.initial?.targets ?? []) : parent.initial;
  const first = parent.states.find(({ kind }) => kind !== 'history');
  return written.length > 0 || !first ? written : [first.id];
}
