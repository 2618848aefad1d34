// What a message from outside must pass, whether a node takes it or it is written straight to a store.
import { LimitError, type Limits, encodeValue } from '@vertep/core';
import type { Message } from '../journal/entry.js';
import { InvalidEventError } from './errors.js';

const EVENT_NAME = /^[^\s\p{Cc}\p{Cs}]+$/u;
/** The ids of sends, timers and results all have this in them. */
const RUNTIME_ID = /\/entry\/\d+\/|^urn:vertep:/;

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
export function messageOfEvent(
  event: string | { name: string; data?: unknown },
  messageId: string,
  limits: Limits,
  takesSpaces: boolean = false,
): Message {
  const name = typeof event === 'string' ? event : event?.name;
  if (typeof name !== 'string' || !EVENT_NAME.test(takesSpaces ? name.replaceAll(' ', '_') : name)) {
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

/** Refuses a message id that a caller may not give. */
export function checkId(id: string, { keyBytes }: Limits): void {
  if (typeof id !== 'string' || id === '')
    throw new InvalidEventError('A message id must be a string that is not empty.');
  checkLength('message id', id, keyBytes);
  if (RUNTIME_ID.test(id))
    throw new InvalidEventError(`The message id ${id} has a form that is kept for the runtime's own ids.`);
}
