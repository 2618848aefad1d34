import type { Change } from '../datamodel/functions.js';
import { willChange } from '../datamodel/observer.js';
import { setOwn } from '../values/format.js';

type Fields = Record<string, unknown>;

/** Makes one change to the data, in place. The data takes over the values in it. */
export function applyChange(data: Fields, change: Change): void {
  let holder: unknown = data;
  const last = change.length - 1;
  for (let at = 2; at < last; at++) holder = childOf(holder, change[at]);
  if (change[0] === '=') return setChild(holder, change[last], change[1]);

  const target = last < 2 ? data : childOf(holder, change[last]);
  if (change[0] === '~') splice(target as unknown[], ...change[1]);
  else if (change[0] === '+') {
    if (target instanceof Set) addMember(target, change[1]);
    else setChild(holder, change[last], `${target as string}${change[1] as string}`);
  } else removeChild(target, change[1]);
}

function addMember(set: Set<unknown>, member: unknown): void {
  willChange(set, '.add', member);
  set.add(member);
}

function removeChild(holder: unknown, key: unknown): void {
  const isCollection = holder instanceof Map || holder instanceof Set;
  willChange(holder, isCollection ? '.delete' : 'delete', key);
  if (isCollection) holder.delete(key);
  else delete (holder as Fields)[key as string];
}

function childOf(holder: unknown, key: unknown): unknown {
  if (holder instanceof Map) return holder.get(key);
  return Object.hasOwn(holder as Fields, key as string) ? (holder as Fields)[key as string] : undefined;
}

function setChild(holder: unknown, key: unknown, value: unknown): void {
  willChange(holder, holder instanceof Map ? '.set' : 'set', key);
  if (holder instanceof Map) holder.set(key, value);
  else setOwn(holder as Fields, key as string, value);
}

/** `Array.prototype.splice` takes the items as arguments, of which there cannot be many. */
function splice(array: unknown[], start: number, removed: number, items: unknown[]): void {
  willChange(array, start === array.length ? '.push' : '.splice');
  const rest = array.slice(start + removed);
  array.length = start;
  for (const item of items) array.push(item);
  for (const item of rest) array.push(item);
}
