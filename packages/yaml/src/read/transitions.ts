import type { Action, SendAction, StateNode, Transition } from '@vertep/core';
import { isEmpty, type Tree } from '../tree/tree.js';
import { readActions } from './actions.js';
import type { Reading } from './reading.js';
import {
  choiceOf,
  entriesOf,
  expressionOf,
  type Fields,
  fieldsOf,
  itemsOf,
  textOf,
  wordsOf,
} from './values.js';

/** What `after` adds to a state. */
export interface Timers {
  start: Action[];
  cancel: Action[];
  transitions: Transition[];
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
function readAlternatives(reading: Reading, tree: Tree, events: string[], key?: Tree): Transition[] {
  return (tree.kind === 'list' ? tree.items : [tree]).map((item) => {
    const isTarget = item.kind === 'scalar' && !isEmpty(item);
    const fields = isTarget ? { target: item } : fieldsOf(reading, item, 'transition');
    return readTransition(reading, item, fields, [...events], key);
  });
}

function readTransition(
  reading: Reading,
  tree: Tree,
  fields: Fields<'transition'>,
  events: string[],
  key?: Tree,
): Transition {
  const transition: Transition = {
    events,
    cond: expressionOf(reading, fields.cond),
    targets: wordsOf(reading, fields.target),
    type: choiceOf(reading, fields.type, ['external', 'internal']) ?? 'external',
    actions: readActions(reading, fields.actions),
  };
  return reading.made(transition, tree.at, { cond: fields.cond, targets: fields.target, events: key });
}

/** Turns each entry of `after` into a delayed send on entry, a cancel on exit, and transitions on its event. */
export function readAfter(reading: Reading, tree: Tree | undefined, stateId: string): Timers {
  const timers: Timers = { start: [], cancel: [], transitions: [] };
  const add = (
    item: Tree,
    fields: Fields<'delayedTransition'>,
    read: (event: string) => Transition[],
  ): void => {
    // Dots are escaped so that no timer's event is a prefix of another's.
    const state = stateId.replace(/[.%]/g, (found) => (found === '.' ? '%2E' : '%25'));
    const event = textOf(reading, fields.event) ?? `after.${state}.${timers.start.length + 1}`;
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
