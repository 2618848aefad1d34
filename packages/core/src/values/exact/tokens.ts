/*
 * The exact form keeps a session's variables, where a payload is only a copy. It is lines of JSON, each an array of
 * tokens, so that it can be written and read a line at a time. Journals hold it for ever: add kinds, but never
 * change one.
 *
 * A string, a finite number, a boolean or null is its own token. `{}` is a new object, `[]` a new array, `[n]` the
 * nth object or symbol met so far, and any other array names its kind first, as in `["date",0]`.
 *
 * The root's token comes first. Then comes the content of each object, in the order in which they were met: the items
 * of an array, map, set or byte array; the object's lock, if it has one; the number of its properties; and a key and a
 * value for each. `["property",flags]` goes before one whose attributes do not follow from the lock.
 */

/** About how many characters a line has. */
export const LINE_LENGTH = 65_536;

/** The attributes of a property, as bits. */
export const WRITABLE = 1;
export const ENUMERABLE = 2;
export const CONFIGURABLE = 4;
/** The property has a getter and a setter in place of a value. */
export const ACCESSOR = 8;

/** How far an object is closed to change. */
export type Lock = 'frozen' | 'sealed' | 'closed';

/** Names for the values that cannot be written out, but can be had again: built-ins, and a chart's own functions. */
export interface References {
  nameOf(value: object | symbol): string | undefined;
  /** The inverse of `nameOf`. It throws for a name that it does not know. */
  valueNamed(name: string): object | symbol;
}

/** The attributes that a property usually has under a lock. */
export function usualFlags(lock: Lock | undefined): number {
  if (lock === 'frozen') return ENUMERABLE;
  return lock === 'sealed' ? ENUMERABLE | WRITABLE : ENUMERABLE | WRITABLE | CONFIGURABLE;
}
