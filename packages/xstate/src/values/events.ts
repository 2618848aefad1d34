import { type EngineInput, VertepError, isPlain } from '@vertep/core';
import type { Fields, XEvent } from '../machine/internals.js';
import { type Reviver, reviveText } from './revive.js';
import { storedFields } from './stored-form.js';

/** In the payload of an actor's own message: the session id of its receiver, unless that is the chart which gets it. */
export const TO = 'xstate$$to';

/** What the stream of a callback or an observable gives besides events for its parent. */
export const ITEMS = {
  started: 'vt:started',
  received: 'vt:received',
  next: 'xstate.observable.next',
} as const;

/** An event as a name and a payload that can be stored. */
export function messageOfEvent(
  event: XEvent,
  to: string | undefined,
): { name: string; data: Fields | undefined } {
  if (typeof event?.type !== 'string')
    throw new VertepError('invalid-event', 'an event must be an object with a `type`');
  const { type: name, ...fields } = event;
  if (to !== undefined) fields[TO] = to;
  return { name, data: Object.keys(fields).length === 0 ? undefined : storedFields(fields, undefined) };
}

/** The event that a machine sees. A payload that is no plain object is its `data`. */
export function eventOf({ name, payload, isOwn }: EngineInput, reviver: Reviver): XEvent {
  if (payload === undefined) return { type: name };
  const data = reviveText(payload, reviver);
  if (typeof data !== 'object' || data === null || Array.isArray(data) || !isPlain(data))
    return { type: name, data };
  const event = { type: name, ...data };
  if (isOwn || (event.type === name && !(TO in event))) return event;
  const key = TO in event ? TO : 'type';
  throw new VertepError(
    'invalid-event',
    `the data of ${name} has \`${key}\`, which the event needs for itself; rename it`,
  );
}
