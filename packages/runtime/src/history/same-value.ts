import { encodeValue } from '@vertep/core';

/** Whether two values hold the same, whatever the order of their keys. */
export function sameValue(a: unknown, b: unknown, seen: Map<unknown, unknown> = new Map()): boolean {
  if (Object.is(a, b) || (seen.has(a) && seen.get(a) === b)) return true;
  if (!isPlain(a) || !isPlain(b)) return encodeValue(a) === encodeValue(b);
  seen.set(a, b);
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return (
    Array.isArray(a) === Array.isArray(b) && Array.from(keys).every((key) => sameValue(a[key], b[key], seen))
  );
}

function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  return (
    Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null)
  );
}
