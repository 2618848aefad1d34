import { didYouMean } from './did-you-mean.js';
import { VertepError } from './errors.js';

/** The error for a call that is wrong in itself. */
export function invalidArgument(message: string): VertepError {
  return new VertepError('invalid-argument', message);
}

/** Refuses options that are not an object, and a misspelt one: ignoring `dryRun`, say, would change the store. */
export function checkOptions(call: string, options: unknown, names: readonly string[]): void {
  if (options === undefined) return;
  if (typeof options !== 'object' || options === null)
    throw invalidArgument(`${call} takes an object: { ${names.join(', ')} }.`);
  for (const name in options) {
    if (names.includes(name)) continue;
    const hint = didYouMean(name, names) || `. It takes ${names.join(', ')}.`;
    throw invalidArgument(`${call} has no option \`${name}\`${hint}`);
  }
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
