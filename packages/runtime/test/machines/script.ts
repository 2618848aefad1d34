import { expect } from 'vitest';
import { Mail } from '../../src/activation/mail.js';

/**
 * Plays a script, each line of which is `event arguments => what follows; and what else`.
 * @param make Gets the function that notes what follows, and gives a function for each event.
 */
export function play(make, script) {
  const noted = [];
  const events = make((text) => noted.push(text));
  const lines = script
    .trim()
    .split('\n')
    .map((line) => line.trim().replace(/ +/g, ' '));
  const played = [];
  for (const [index, line] of lines.entries()) {
    const [event] = line.split(' =>');
    const [name, ...args] = event.split(' ');
    events[name](...args);
    events.afterEach?.();
    played.push(noted.length === 0 ? event : `${event} => ${noted.splice(0).join('; ')}`);
    if (played[index] !== line) break;
  }
  expect(played).toEqual(lines.slice(0, played.length));
}

/** Mail whose sender notes its receipt or its refusal. */
export function mailOf(note, message, { nowMs = 0, isNew = false } = {}) {
  const resolve = ({ outcome, position }) =>
    note(`${message.messageId} ${outcome}${position ? ` #${position}` : ''}`);
  const reject = (error) =>
    note(`${message.messageId} rejected (${error.limit ?? error.code ?? error.message})`);
  return new Mail(message, nowMs, { resolve, reject }, isNew);
}

/** A batch of an outbox, as `deliver a b to receiver after 100 ms`. */
export function describeBatch({ receiver, sends, afterMs }) {
  const names = sends.map(({ unsent }) => unsent.message.name);
  const shown = names.length > 5 ? `${names.length} sends` : names.join(' ');
  return `deliver ${shown} to ${receiver}${afterMs ? ` after ${afterMs} ms` : ''}`;
}
