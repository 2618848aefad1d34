import { invalidArgument } from '@vertep/core';

export { checkLength, messageOfEvent } from '@vertep/store';

/** Gives back a number that is in range, and refuses any other value by name. */
export function atLeast(least: number, name: string, value: number): number {
  if (typeof value === 'number' && value >= least) return value;
  throw invalidArgument(`${name} must be a number of at least ${least}, not ${String(value)}.`);
}

/** A caller's `limit`, as a store takes it. */
export function wholeLimit(limit: number): number {
  return Math.min(Math.floor(atLeast(0, 'limit', limit)), 2 ** 31 - 1);
}
