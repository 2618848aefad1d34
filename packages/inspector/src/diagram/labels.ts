import type { Chart, StateNode, Transition } from '@vertep/core';

/** What a diagram shows of a transition, a request's outcome or a history state's default. */
export interface Step {
  source: string;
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
  return [...state.transitions, ...outcomes].map((transition) => ({
    source: state.id,
    targets: transition.targets,
    events: transition.events,
    label: labelOf(transition),
  }));
}

function labelOf({ events, cond }: Pick<Transition, 'events' | 'cond'>): string {
  return [shorten(events.join(' ')), cond === undefined ? '' : `[${shorten(cond)}]`].join(' ').trim();
}

/** What a state starts or holds back while it is active, a line each. */
export function notesOf({ invokes, requests, defer }: StateNode): string[] {
  return [
    ...invokes.map((item) =>
      `invoke ${shorten(item.id ?? item.chart?.name ?? item.type ?? item.src ?? '')}`.trim(),
    ),
    ...requests.map(({ event, eventExpr }) => `request ${shorten(event ?? eventExpr ?? '')}`),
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
