import { VertepError } from './errors.js';

/** The error for a call that is wrong in itself. */
export function invalidArgument(message: string): VertepError {
  return new VertepError('invalid-argument', message);
}

/** Refuses anything but text that is not empty. `wanted` completes "`call` takes …". */
export function checkText(call: string, value: unknown, wanted: string): asserts value is string {
  if (typeof value !== 'string' || value === '')
    throw invalidArgument(`${call} takes ${wanted}, not ${kindOf(value)}.`);
}

/** Whether a value has all of these methods. */
export function hasMethods(value: unknown, ...names: string[]): boolean {
  return names.every((name) => typeof (value as Record<string, unknown> | undefined)?.[name] === 'function');
}

/** How a message names a value of the wrong kind. Its content may be large or secret, so that is left out. */
export function kindOf(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  if (value === '') return 'an empty string';
  if (value instanceof Promise) return 'a promise that lacks its `await`';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}
