import { VertepError, encodeValue, isPlain, isXml } from '@vertep/core';
import type { Fields } from '../machine/internals.js';
import { plainly } from './marks.js';

/** How far from its old index an item of a list is looked for, besides at the same distance from the end. */
const FARTHEST_MOVE = 4;

/**
 * A copy of a value as it is stored, which shares with `before` all that is equal. Values are compared and not their
 * identities, since XState lets an `assign` change a context in place. What cannot be stored is left for the encoder.
 */
export function storedForm(value: unknown, before?: unknown, ancestors: object[] = []): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (isSame(before, value)) return before;
  if (ancestors.includes(value))
    throw new VertepError('unsupported-value', 'Cannot store an object that contains itself.');
  ancestors.push(value);
  const stored = copyOf(plainly(value), before, ancestors);
  ancestors.pop();
  return stored;
}

/** `storedForm`, field by field. */
export function storedFields(fields: Fields, before: Fields | undefined, ancestors: object[] = []): Fields {
  const stored = { ...fields };
  for (const key in stored) {
    const value = stored[key];
    if (typeof value === 'object' && value !== null)
      stored[key] = storedForm(
        value,
        before && Object.hasOwn(before, key) ? before[key] : undefined,
        ancestors,
      );
  }
  return stored;
}

function copyOf(value: object, before: unknown, ancestors: object[]): unknown {
  const each = (part: unknown, was?: unknown): unknown => storedForm(part, was, ancestors);
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype === Array.prototype)
    return storedList(value as unknown[], Array.isArray(before) ? before : [], each);
  if (prototype === Set.prototype)
    return new Set(Array.from(value as Set<unknown>, (member) => each(member)));
  if (prototype === Map.prototype) {
    const was = before instanceof Map ? before : undefined;
    return new Map(
      Array.from(value as Map<unknown, unknown>, ([key, item]) => [each(key), each(item, was?.get(key))]),
    );
  }
  if (!isPlain(value)) return value;
  const stored = storedFields(value as Fields, isObject(before) ? (before as Fields) : undefined, ancestors);
  return prototype === null ? Object.setPrototypeOf(stored, null) : stored;
}

/** Finds the items that have only moved along, so that they are not written again. */
function storedList(
  items: unknown[],
  olds: unknown[],
  each: (item: unknown, was: unknown) => unknown,
): unknown[] {
  let shift = 0;
  return items.map((item, index) => {
    if (!isObject(item) || olds.length === 0) return each(item, undefined);
    if (isSame(olds[index + shift], item)) return olds[index + shift];
    const shifts = [olds.length - items.length];
    for (let move = 1; move <= FARTHEST_MOVE; move++) shifts.push(shift + move, shift - move);
    const found = shifts.find((other) => other !== shift && isSame(olds[index + other], item));
    return found === undefined ? each(item, olds[index + shift]) : olds[index + (shift = found)];
  });
}

/** Whether a value would be stored as this. The order of keys counts. */
export function isSame(stored: unknown, given: unknown): boolean {
  if (!isObject(stored) || !isObject(given)) return Object.is(stored, given);
  const value = plainly(given);
  if (Array.isArray(stored)) return Array.isArray(value) && isSameList(stored, value);
  if (value instanceof Uint8Array) return stored instanceof Uint8Array && isSameList(stored, value);
  if (Object.getPrototypeOf(stored) !== Object.getPrototypeOf(value)) return false;
  if (stored instanceof Map || stored instanceof Set)
    return isSameList([...stored], [...(value as Set<unknown>)]);
  if (stored instanceof Date) return Object.is(+stored, +(value as Date));
  if (!isPlain(stored)) return isXml(stored) && encodeValue(stored) === encodeValue(value);
  const keys = Object.keys(stored);
  let count = 0;
  for (const key in value)
    if (key !== keys[count++] || !isSame((stored as Fields)[key], (value as Fields)[key])) return false;
  return count === keys.length;
}

function isSameList(stored: ArrayLike<unknown>, items: ArrayLike<unknown>): boolean {
  if (stored.length !== items.length) return false;
  for (let index = stored.length - 1; index >= 0; index--)
    if (!isSame(stored[index], items[index])) return false;
  return true;
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
