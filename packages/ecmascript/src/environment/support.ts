import { type SystemEvent, didYouMean } from '@vertep/core';
import { textual } from './dates.js';
import { writable } from './globals.js';
import { pinned } from './pinned.js';
import { caught, enter, escaped, running, spent } from './running.js';

function undeclared(name: string): never {
  const hint = didYouMean(name, Object.keys(running.scope.data).sort());
  throw new ReferenceError(`${name} is not declared${hint || '. Declare it with <data> or var.'}`);
}

/** The value of a variable that read as `undefined` or `null`, which may mean that there is none. */
function nullish(name: string): unknown {
  const { data } = running.scope;
  return name in data ? data[name] : undeclared(name);
}

/** Refuses a change to a system variable or a constant. */
export function readOnly(name: string): never {
  throw new TypeError(`${name} is read-only. Copy what you need into a variable of your own.`);
}

const eventCopies = new WeakMap<SystemEvent, SystemEvent>();

/** `_event` as a whole. It is one copy for each event, so that nothing done through an alias reaches the step's own. */
function wholeEvent(): SystemEvent | undefined {
  const { event } = running.scope;
  if (event && !eventCopies.has(event)) eventCopies.set(event, { ...event });
  return event && eventCopies.get(event);
}

/** The functions that translated code calls. */
export const support = {
  caught,
  enter,
  escaped,
  nullish,
  pinned,
  readOnly,
  spent,
  textual,
  undeclared,
  wholeEvent,
  writable,
};
