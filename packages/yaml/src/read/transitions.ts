import type { Action, SendAction, StateNode, Transition } from '@vertep/core';
import { isEmpty, type Tree } from '../tree/tree.js';
import { readActions } from './actions.js';
import type { Reading } from '../tree/reading.js';
import { addTimerEvent, type TimerEvents } from './timer-events.js';
import {
  choiceOf,
  entriesOf,
  expressionOf,
  type Fields,
  fieldsOf,
  itemsOf,
  numberOf,
  textOf,
  wordsOf,
} from './values.js';

/** What `after` adds to a state. */
export interface Timers {
  start: Action[];
  cancel: Action[];
  transitions: Transition[];
  /** Those that the entries name themselves. The rest are unique, since they hold the state's id. */
  namedEvents: TimerEvents;
  events: TimerEvents;
}

/** Reads `default`, `on`, `always` and `transitions`, in that order. */
export function readTransitions(reading: Reading, fields: Fields<'state'>): Transition[] {
  const byEvent = entriesOf(reading, fields.on, 'a mapping from events to transitions').flatMap(
    ([key, value]) => {
      const events = wordsOf(reading, key);
      if (events.length === 0)
        reading.error(key.at, 'invalid-name', 'an event is missing; use `always` for none');
      return readAlternatives(reading, value, events, key);
    },
  );
  const listed = itemsOf(fields.transitions).map((item) => {
    const transition = fieldsOf(reading, item, 'listedTransition');
    return readTransition(reading, item, transition, wordsOf(reading, transition.event), transition.event);
  });
  return [
    ...(fields.default
      ? [readTransition(reading, fields.default, defaultFields(reading, fields.default), [])]
      : []),
    ...byEvent,
    ...(fields.always && !isEmpty(fields.always) ? readAlternatives(reading, fields.always, []) : []),
    ...listed,
  ];
}

/** Reads `onDone` and `onError` of the `index`th invocation of a state. */
export function readOutcomes(
  reading: Reading,
  { onDone, onError }: Fields<'invoke'>,
  index: number,
): Transition[] {
  // Internal, so that a move to a child state does not enter the source again and repeat the invocation.
  const read = (tree: Tree | undefined, event: string): Transition[] =>
    tree ? readAlternatives(reading, tree, [event], tree, 'internal') : [];
  const transitions = [...read(onDone, 'done.invoke'), ...read(onError, 'error.execution')];
  for (const transition of transitions) transition.invoke = index;
  return transitions;
}

/** Reads the `initial` of a state. */
export function readInitial(reading: Reading, tree: Tree): StateNode['initial'] {
  const { target, actions } = defaultFields(reading, tree);
  const initial = { targets: wordsOf(reading, target), actions: readActions(reading, actions) };
  return reading.made(initial, tree.at, { targets: target });
}

function defaultFields(reading: Reading, tree: Tree): Fields<'defaultEntry'> {
  return tree.kind === 'mapping' ? fieldsOf(reading, tree, 'defaultEntry') : { target: tree };
}

/** An empty value is one transition that takes the event and does nothing. */
function readAlternatives(
  reading: Reading,
  tree: Tree,
  events: string[],
  key?: Tree,
  defaultType?: Transition['type'],
): Transition[] {
  return (tree.kind === 'list' ? tree.items : [tree]).map((item) => {
    const isTarget = item.kind === 'scalar' && !isEmpty(item);
    const fields = isTarget ? { target: item } : fieldsOf(reading, item, 'transition');
    return readTransition(reading, item, fields, [...events], key, defaultType);
  });
}

function readTransition(
  reading: Reading,
  tree: Tree,
  fields: Fields<'listedTransition'>,
  events: string[],
  key?: Tree,
  defaultType: Transition['type'] = 'external',
): Transition {
  const transition: Transition = {
    events,
    cond: expressionOf(reading, fields.cond),
    invoke: numberOf(reading, fields.invoke),
    targets: wordsOf(reading, fields.target),
    type: choiceOf(reading, fields.type, ['external', 'internal']) ?? defaultType,
    actions: readActions(reading, fields.actions),
  };
  return reading.made(transition, tree.at, {
    cond: fields.cond,
    invoke: fields.invoke,
    targets: fields.target,
    events: key,
  });
}

/** Turns each entry of `after` into a delayed send on entry, a cancel on exit, and transitions on its event. */
export function readAfter(reading: Reading, tree: Tree | undefined, stateId: string): Timers {
  const timers: Timers = {
    start: [],
    cancel: [],
    transitions: [],
    namedEvents: new Map(),
    events: new Map(),
  };
  const add = (
    item: Tree,
    fields: Fields<'delayedTransition'>,
    read: (event: string) => Transition[],
  ): void => {
    // Dots are escaped so that no timer's event is a prefix of another's.
    const state = stateId.replace(/[.%]/g, (found) => (found === '.' ? '%2E' : '%25'));
    const event = textOf(reading, fields.event) ?? `after.${state}.${timers.start.length + 1}`;
    if (fields.event) addTimerEvent(reading, timers.namedEvents, event, fields.event.at);
    timers.events.set(event, (fields.event ?? item).at);
    const [delay, delayExpr] = [textOf(reading, fields.delay), expressionOf(reading, fields.delayExpr)];
    if (!fields.delay && !fields.delayExpr)
      reading.error(item.at, 'missing-key', '`delay` is missing; add it');
    const send: SendAction = { kind: 'send', event, id: event, delay, delayExpr, namelist: [], params: [] };
    timers.start.push(reading.made(send, item.at, fields));
    timers.cancel.push({ kind: 'cancel', sendId: event });
    const transitions = read(event);
    // A timer whose guards all fail must not end as a dead letter.
    if (transitions.every(({ cond }) => cond !== undefined)) {
      transitions.push({ events: [event], targets: [], type: 'external', actions: [] });
    }
    for (const transition of transitions) timers.transitions.push(transition);
  };
  if (tree?.kind === 'list') {
    for (const item of tree.items) {
      const fields = fieldsOf(reading, item, 'delayedTransition');
      add(item, fields, (event) => [readTransition(reading, item, fields, [event], fields.event)]);
    }
  } else {
    for (const [delay, value] of entriesOf(reading, tree, 'a mapping from durations to transitions')) {
      add(delay, { delay }, (event) => readAlternatives(reading, value, [event], delay));
    }
  }
  return timers;
}
