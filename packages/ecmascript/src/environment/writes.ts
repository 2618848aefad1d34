import type { WriteSink } from '@vertep/core';
import { isObject } from './conversion.js';
import { newObjects } from './new-objects.js';
import { running } from './running.js';

/*
 * Tells the digest what a turn writes. Journals hold the result, so what is fed here is stored format, and
 * docs/formats.md defines it. Only objects that the turn made are opened: the rest were fed when they were written,
 * or came in a journaled payload. That keeps the cost with the change.
 */

/** Longer text is fed as its length. Reading it would make the engine copy all of a text that is being appended to. */
const MAX_TEXT_LENGTH = 1024;
/** How many members are fed from each end of a collection, so that `list = [...list, item]` stays cheap. */
const MEMBERS_PER_END = 64;

function sink(): WriteSink | undefined {
  const { writes, rules } = running.scope;
  return writes && rules.deepDigest ? writes : undefined;
}

/** Notes that the turn made a value, and returns it. */
export function made<Value>(value: Value, isAllNew = false): Value {
  if (isObject(value) && sink()) newObjects().add(value, isAllNew);
  return value;
}

/** Feeds a value on its way into a variable, and returns it. The digest reads the simplest variables for itself. */
export function stored<Value>(name: string, value: Value): Value {
  if (typeof value !== 'number' && typeof value !== 'boolean' && value !== undefined && value !== null)
    wrote('var', [name, value]);
  return value;
}

/** Feeds the name of an operation and then its values, breadth first. */
export function wrote(operation: string, values: readonly unknown[]): void {
  const writes = sink();
  if (!writes) return;
  writes.text(operation);
  writes.number(values.length);
  const queue = [...values];
  // An array's iterator visits what is added on the way.
  for (const value of queue) {
    const isAllNew = isObject(value) ? newObjects().take(value) : undefined;
    if (isAllNew === undefined || isA(Date, value)) {
      feedClosed(writes, value);
      continue;
    }
    const [size, members] = open(value as object);
    writes.text('new');
    writes.number(size);
    for (const member of members) queue.push(isAllNew ? made(member, true) : member);
  }
}

function feedClosed(writes: WriteSink, value: unknown): void {
  if (isA(Date, value)) {
    writes.text('date');
    writes.number(Date.prototype.getTime.call(value));
    return;
  }
  writes.text(value === null ? 'null' : typeof value);
  // Processors differ in the bits of a NaN that they compute.
  if (typeof value === 'number') writes.number(Number.isNaN(value) ? NaN : value);
  else if (typeof value === 'boolean') writes.number(Number(value));
  else if (typeof value === 'bigint') writes.text(String(BigInt.asIntN(64, value)));
  else if (typeof value === 'string') {
    if (value.length > MAX_TEXT_LENGTH) writes.number(value.length);
    else writes.text(value);
  }
}

/** An object's size, and the members at its two ends. A getter is not run, and counts as `undefined`. */
function open(value: object): [size: number, members: unknown[]] {
  const own = (key: PropertyKey): unknown => Object.getOwnPropertyDescriptor(value, key)?.value;
  if (Array.isArray(value)) return [value.length, endIndexes(value.length).map(own)];
  if (value instanceof Uint8Array && ArrayBuffer.isView(value)) {
    const length = Reflect.get(Uint8Array.prototype, 'length', value);
    return [length, endIndexes(length).map(own)];
  }
  if (isA(Map, value)) return ends([...Map.prototype.entries.call(value)], (pair) => pair);
  if (isA(Set, value)) return ends([...Set.prototype.values.call(value)], (item) => [item]);
  const keys = Object.keys(value);
  return ends(value instanceof Error ? ['message', ...keys] : keys, (key) => [key, own(key)]);
}

function ends<Item>(items: Item[], membersOf: (item: Item) => unknown[]): [size: number, members: unknown[]] {
  const members: unknown[] = [];
  for (const index of endIndexes(items.length)) members.push(...membersOf(items[index]!));
  return [items.length, members];
}

function endIndexes(size: number): number[] {
  const indexes: number[] = [];
  for (let index = 0; index < size; index++) {
    if (index === MEMBERS_PER_END) index = Math.max(index, size - MEMBERS_PER_END);
    indexes.push(index);
  }
  return indexes;
}

/** Whether a value is a real date, map or set, and not only an heir of the prototype. */
function isA(kind: typeof Date | typeof Map | typeof Set, value: unknown): boolean {
  if (!(value instanceof kind)) return false;
  try {
    if (kind === Date) Date.prototype.getTime.call(value);
    else Reflect.get(kind.prototype, 'size', value);
    return true;
  } catch {
    return false;
  }
}
