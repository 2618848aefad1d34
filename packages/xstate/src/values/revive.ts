import { decodeValue, encodeValue, isPlain, withInstances } from '@vertep/core';
import type { Fields } from '../machine/internals.js';
import type { Prepared } from '../machine/prepare.js';
import { MARK, type StoredRef } from './marks.js';

/** What stored marks become. */
export interface Reviver {
  readonly machines: ReadonlyMap<string, Prepared>;
  refOf(stored: StoredRef): unknown;
}

const ERRORS = [TypeError, RangeError, SyntaxError, ReferenceError, URIError, EvalError];

/** The value that an encoded stored form stands for. */
export function reviveText(text: string, reviver: Reviver): unknown {
  const value = withInstances(decodeValue(text));
  return text.includes(MARK) ? replaceMarks(value, reviver, new Map()) : value;
}

/** The value that a stored form stands for. It shares nothing with it. */
export function revive(stored: unknown, reviver: Reviver): unknown {
  return typeof stored === 'object' ? reviveText(encodeValue(stored), reviver) : stored;
}

/** An error with these fields. Of the classes, only JavaScript's own are known by name. */
export function errorOf(stored: Fields): Error {
  const { [MARK]: _, name, message, cause, ...fields } = stored;
  const Class = ERRORS.find((each) => each.name === name) ?? Error;
  const error = new Class(message as string, cause === undefined ? undefined : { cause });
  if (error.name !== name)
    Object.defineProperty(error, 'name', { value: name, writable: true, configurable: true });
  return Object.assign(error, fields);
}

function replaceMarks(value: unknown, reviver: Reviver, seen: Map<unknown, unknown>): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (seen.has(value)) return seen.get(value);
  seen.set(value, value);
  const each = (part: unknown): unknown => replaceMarks(part, reviver, seen);
  if (value instanceof Map || value instanceof Set) {
    const entries = [...value.entries()];
    value.clear();
    for (const [key, item] of entries) {
      if (value instanceof Map) value.set(each(key), each(item));
      else value.add(each(item));
    }
  } else if (Array.isArray(value) || isPlain(value)) {
    for (const [key, item] of Object.entries(value))
      if (typeof item === 'object') Reflect.set(value, key, each(item));
    if (MARK in value) seen.set(value, ofMark(value, reviver));
  }
  return seen.get(value);
}

function ofMark(mark: Fields, reviver: Reviver): unknown {
  if (mark[MARK] === 'error') return errorOf(mark);
  if (mark[MARK] !== 'snapshot') return reviver.refOf(mark as unknown as StoredRef);
  try {
    const { logic } = reviver.machines.get(mark.machine as string)!;
    return Object.assign(logic.resolveState(mark), { status: mark.status });
  } catch {
    // A deploy has changed or removed its machine. It keeps its value, context and output, and has no methods.
    return mark;
  }
}
