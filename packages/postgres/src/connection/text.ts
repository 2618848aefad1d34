import { hash } from 'node:crypto';

// PostgreSQL's text has no room for NUL or a lone surrogate. Each becomes a marker and four digits, all taken
// from Unicode's noncharacters, which are escaped in turn. A search for escaped text can therefore never
// match from the middle of an escape.
const FIRST_DIGIT = 0xfdd0;
const MARKER = '\ufde0';
// oxlint-disable-next-line no-control-regex
const UNSTORABLE = /[\0\ufdd0-\ufde0\p{Surrogate}]/gu;
// oxlint-disable-next-line no-control-regex
const MAY_BE_UNSTORABLE = /[\0\ufdd0-\ufde0\ud800-\udfff]/;
const ESCAPE = /\ufde0[\ufdd0-\ufddf]{4}/g;
const SHIFTS = [12, 8, 4, 0];

function escape(character: string): string {
  const unit = character.charCodeAt(0);
  return MARKER + String.fromCharCode(...SHIFTS.map((shift) => FIRST_DIGIT + ((unit >> shift) & 15)));
}

function unescape(sequence: string): string {
  const digit = (index: number): number => sequence.charCodeAt(index + 1) - FIRST_DIGIT;
  return String.fromCharCode(SHIFTS.reduce((unit, shift, index) => unit | (digit(index) << shift), 0));
}

/** Any string as text that PostgreSQL can hold. Ordinary text stays as it is. */
export function toText(value: string): string {
  return MAY_BE_UNSTORABLE.test(value) ? value.replace(UNSTORABLE, escape) : value;
}

/** Reverses `toText`. */
export function fromText(text: string): string {
  return text.replace(ESCAPE, unescape);
}

/** `toText`, with SQL's null for an absent value. */
export function toNullableText(value: string | undefined): string | null {
  return value === undefined ? null : toText(value);
}

/**
 * A `uuid` that stands for a string in an index: the first 128 bits of its SHA-256. Addresses and ids can be
 * longer than a B-tree allows, and short keys compare faster.
 */
export function keyOf(value: string): string {
  return hash('sha256', toText(value)).slice(0, 32);
}

const MOST_CACHED_KEYS = 10_000;
const LONGEST_CACHED_TEXT = 256;
const cachedKeys = new Map<string, string>();

/** `keyOf`, for what comes up in turn after turn: an address, or the name of a state, a variable or a worker. */
export function cachedKeyOf(value: string): string {
  let key = cachedKeys.get(value);
  if (key !== undefined) return key;
  key = keyOf(value);
  if (cachedKeys.size === MOST_CACHED_KEYS) cachedKeys.clear();
  if (value.length <= LONGEST_CACHED_TEXT) cachedKeys.set(value, key);
  return key;
}

/** Below what `keyOf` gives. */
export const BEFORE_ALL_KEYS: string = '0'.repeat(32);
/** Above what `keyOf` gives. */
export const AFTER_ALL_KEYS: string = 'f'.repeat(32);

/** One key for a message id at one actor. */
export function messageKeyOf(actor: string, messageId: string): string {
  return keyOf(`${actor.length} ${actor}${messageId}`);
}
