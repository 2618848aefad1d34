import { LimitError, type Limits, encodeValue, invalidArgument } from '@vertep/core';
import type { Message } from '@vertep/store';
import type { EventInput } from './envelope.js';
import { InvalidEventError } from './errors.js';

const EVENT_NAME = /^[^\s\p{Cc}\p{Cs}]+$/u;

/** Gives back a number that is in range, and refuses any other value by name. */
export function atLeast(least: number, name: string, value: number): number {
  if (typeof value === 'number' && value >= least) return value;
  throw invalidArgument(`${name} must be a number of at least ${least}, not ${String(value)}.`);
}

/** A caller's `limit`, as a store takes it. */
export function wholeLimit(limit: number): number {
  return Math.min(Math.floor(atLeast(0, 'limit', limit)), 2 ** 31 - 1);
}

/** Refuses a key, name or id that is too long. */
export function checkLength(noun: string, text: string, limitBytes: number): void {
  if (
    text.length * 3 > limitBytes &&
    (text.length > limitBytes || new TextEncoder().encode(text).length > limitBytes)
  )
    throw new LimitError(
      'keyBytes',
      `The ${noun} ${JSON.stringify(text.slice(0, 40))}… is over ${limitBytes} bytes.`,
    );
}

/** Checks an event and encodes its payload, after which the caller's object no longer matters. */
export function messageOfEvent(event: EventInput, messageId: string, limits: Limits): Message {
  const name = typeof event === 'string' ? event : event?.name;
  if (typeof name !== 'string' || !EVENT_NAME.test(name)) {
    const shown = typeof name === 'string' ? JSON.stringify(name.slice(0, 80)) : typeof name;
    throw new InvalidEventError(
      `An event is 'name' or { name, data }, with no spaces in the name. The name here is ${shown}.`,
    );
  }
  checkLength('event name', name, limits.keyBytes);
  if (typeof event === 'string') return { messageId, name, payload: undefined };
  for (const key in event) {
    if (key !== 'name' && key !== 'data')
      throw new InvalidEventError(`The event ${name} has \`${key}\`. Put its payload in \`data\`.`);
  }
  return { messageId, name, payload: event.data === undefined ? undefined : encodeValue(event.data, limits) };
}
