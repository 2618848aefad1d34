import { encodeValue } from '@vertep/core';
import { type StateChange, isCutText } from '@vertep/store';
import type { Steps } from '../scheduler.js';

/** Variables by name. */
export type Variables = Record<string, unknown>;

/** The variables of a stored change. It may share its dates with a live actor, so a handler gets copies. */
export function storedVariables(variables: StateChange['variables']): Variables {
  let values: Variables = {};
  for (const [name, stored] of variables) {
    const value = stored instanceof Date ? new Date(stored) : isCutText(stored) ? null : stored;
    if (name === '__proto__') values = { ...values, [name]: value };
    else values[name] = value;
  }
  return values;
}

/** What differs between two copies of an actor's variables. One that has lost its value is null. */
export function* changedVariables(before: Variables, after: Variables): Steps<Variables> {
  const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const changed: [string, unknown][] = [];
  for (const name of new Set([...is.keys(), ...was.keys()])) {
    const [old, value] = [was.get(name), is.get(name)];
    if (Object.is(old, value)) continue;
    if (typeof old === 'object' && typeof value === 'object') {
      yield;
      if (encodeValue(old) === encodeValue(value)) continue;
    }
    changed.push([name, value ?? null]);
  }
  return Object.fromEntries(changed);
}

/** About how many bytes some variables take. */
export function sizeOf(variables: Variables | undefined): number {
  return Object.values(variables ?? {}).reduce((sum: number, value) => sum + encodeValue(value).length, 0);
}
