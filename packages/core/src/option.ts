// The valibot schemas that options are made of. Each is optional, and its message completes "must be …".
import * as v from 'valibot';
import { hasMethods } from './arguments.js';

/** The schema of one option, which may be left out. */
export type Option = v.OptionalSchema<v.GenericSchema, undefined>;

/** Schemas by the name of their option. */
export type Entries = Record<string, v.GenericSchema>;

/** An option that must be given. */
export const required = (option: Option): v.GenericSchema => option.wrapped;

/** A value that the call checks in another way. */
export const anything: Option = v.optional(v.unknown());

/** A boolean. */
export const flag: Option = v.optional(v.boolean('true or false'));

/** A string. */
export const text: Option = v.optional(v.string('a string'));

/** A function. */
export const callback: Option = v.optional(v.function('a function'));

/** A value that passes a test. */
export const satisfying = (wanted: string, test: (value: unknown) => boolean): Option =>
  v.optional(v.custom(test, wanted));

/** A string of a given form. */
export const matching = (wanted: string, form: RegExp): Option =>
  v.optional(v.pipe(v.string(wanted), v.regex(form, wanted)));

/** An object that has all of these methods. */
export const withMethods = (wanted: string, ...names: string[]): Option =>
  satisfying(wanted, (value) => hasMethods(value, ...names));

/** An `AbortSignal`. */
export const signal: Option = withMethods('an AbortSignal', 'addEventListener', 'throwIfAborted');

/** A number with a lower bound. `Infinity` passes. */
export function atLeast(least: number): Option {
  const wanted = `a number of at least ${least}`;
  return v.optional(v.pipe(v.number(wanted), v.minValue(least, wanted)));
}

/** An integer in a range. By default, the range ends at the longest delay that a timer takes. */
export function wholeNumber(least: number, most = 2 ** 31 - 1): Option {
  const wanted = `a whole number from ${least} to ${most}`;
  return v.optional(
    v.pipe(v.number(wanted), v.integer(wanted), v.minValue(least, wanted), v.maxValue(most, wanted)),
  );
}

/** One of a few strings. */
export const oneOf = (choices: readonly string[]): Option =>
  v.optional(v.picklist(choices, `one of '${choices.join("', '")}'`));

/** An array of one kind of item. */
export const listOf = (item: Option): Option => v.optional(v.array(required(item), 'an array'));

/** An object with any keys, and one kind of value. A `Map` is refused, since it would pass for an empty object. */
export function recordOf(value: Option): Option {
  const isPlain = (given: unknown): boolean => !(Symbol.iterator in Object(given));
  const plain = v.custom<Record<string, unknown>>(isPlain, 'an object');
  return v.optional(v.pipe(plain, v.record(v.string(), required(value), 'an object')));
}

/** An object with these options, and no others. */
export function group(entries: Entries): Option {
  const wanted = ({ path, expected }: v.StrictObjectIssue): string => {
    const names = Object.keys(entries).join(', ');
    if (!path) return `an object: { ${names} }`;
    // For a name that is unknown, the names that are known. For one that is missing, what it should hold.
    return expected === 'never'
      ? names
      : v.safeParse(entries[path[0].key as string]!, undefined).issues![0].message;
  };
  return v.optional(v.strictObject(entries, wanted));
}
