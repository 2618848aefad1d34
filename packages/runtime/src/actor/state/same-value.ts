import { isXml, xmlToString } from '@vertep/core';
import { copyActor } from './saved.js';
import type { ActorState } from './state.js';

/** Whether two states of an actor hold the same, as `sameValue` sees it. */
export function sameActor(a: ActorState, b: ActorState): boolean {
  return sameValue(copyActor(a), copyActor(b));
}

/**
 * Whether two values hold the same, as far as a payload would show it: the order of keys, locks and hidden properties
 * do not count. Functions are compared by their code.
 */
export function sameValue(first: unknown, second: unknown): boolean {
  // An object may meet several others, as when two cycles differ in length.
  const seen = new Map<unknown, Set<unknown>>();
  const pairs: [unknown, unknown][] = [[first, second]];
  while (pairs.length > 0) {
    const [a, b] = pairs.pop()!;
    if (Object.is(a, b) || seen.get(a)?.has(b)) continue;
    if (!isObject(a) || !isObject(b)) {
      if (typeof a !== typeof b || !['function', 'symbol'].includes(typeof a) || String(a) !== String(b))
        return false;
      continue;
    }
    seen.set(a, (seen.get(a) ?? new Set()).add(b));
    const [[kind, parts], [otherKind, otherParts]] = [partsOf(a), partsOf(b)];
    if (kind !== otherKind) return false;
    for (const key of new Set([...Object.keys(parts), ...Object.keys(otherParts)]))
      pairs.push([partAt(parts, key), partAt(otherParts, key)]);
  }
  return true;
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function partsOf(value: object): [kind: string, parts: object] {
  if (Array.isArray(value)) return [`array ${value.length}`, value];
  try {
    return builtInParts(value) ?? ['object', value];
  } catch (error) {
    // It only inherits from a built-in class, whose methods refuse it.
    if (error instanceof TypeError) return ['object', value];
    throw error;
  }
}

function builtInParts(value: object): [kind: string, parts: object] | undefined {
  if (value instanceof Map) return [`map ${value.size}`, [...value]];
  if (value instanceof Set) return [`set ${value.size}`, [...value]];
  if (value instanceof Date) return [`date ${value.getTime()}`, []];
  if (value instanceof RegExp) return [`regexp ${String(value)}`, []];
  if (value instanceof Uint8Array) return [`bytes ${value.join()}`, []];
  return isXml(value) ? [`xml ${xmlToString(value)}`, []] : undefined;
}

/** A getter is chart code, which must not run outside a turn. */
function partAt(parts: object, key: string): unknown {
  const property = Object.getOwnPropertyDescriptor(parts, key);
  return property?.enumerable ? property.value : undefined;
}
