import type { Scalar } from '../journal/write.js';
import type { SearchRow } from './actor-search.js';

/** A string's key covers this many characters. */
const KEY_CHARACTERS = 256;
/** Beyond every number. BigInts from here on share one key. */
const HUGE = 10n ** 320n;
// oxlint-disable-next-line no-control-regex
const UNSAFE_UNITS = /[\0\x01\ud7ff-\uffff]/g;

/** Stands in a search for the time of an actor's last entry, as if that were a variable. */
export const LAST_ENTRY = 'vt:lastEntry';

/**
 * Text that sorts as the value does, whether a database compares it as UTF-8 or as UTF-16. So every store orders
 * values alike, and none has to understand them. Its first letter is the kind: booleans come first, then dates, then
 * numbers with BigInts, then strings. NaN has no key.
 */
export function sortKey(value: Scalar | null | undefined): string | undefined {
  if (value === null || value === undefined) return undefined;
  if (typeof value === 'boolean') return `b${+value}`;
  if (typeof value === 'string') {
    const start = value.slice(0, KEY_CHARACTERS).replace(UNSAFE_UNITS, escapeUnit);
    return `s${start}${value.length > KEY_CHARACTERS ? '+' : ''}`;
  }
  const number = value instanceof Date ? +value : value;
  return Number.isNaN(number) ? undefined : (value instanceof Date ? 'd' : 'n') + numberKey(number);
}

/** An actor's key for a variable, or for `LAST_ENTRY`. */
export function sortKeyOf(
  row: Pick<SearchRow, 'lastEntryAtMs' | 'variables'>,
  name: string,
): string | undefined {
  return sortKey(name === LAST_ENTRY ? row.lastEntryAtMs : row.variables.get(name));
}

/** A key and a rank as one text that sorts by both. */
export function indexText(key: string, rank: string): string {
  return `${key}\0${rank}`;
}

/** Whether other values have this value's key too. */
export function sharesSortKey(value: Scalar): boolean {
  if (typeof value === 'string') return value.length > KEY_CHARACTERS;
  return typeof value === 'bigint' && (value >= HUGE || value <= -HUGE);
}

/** No key lies between a key and this. */
export function justAbove(key: string): string {
  return `${key}\x01`;
}

/** No key holds NUL or a surrogate, which not every database can store. */
function escapeUnit(unit: string): string {
  return (unit < '\x02' ? '\x01' : '\ud7ff') + unit.charCodeAt(0).toString(16);
}

function numberKey(value: number | bigint): string {
  if (value > 0) return `2${magnitudeKey(value)}`;
  if (value >= 0) return '1';
  // The last character is above every digit, so that -1.2 comes after -1.23.
  return `0${magnitudeKey(-value).replace(/\d/g, (digit) => String(9 - +digit))}:`;
}

/** The exponent in four digits, then the significant digits. */
function magnitudeKey(value: number | bigint): string {
  if (value >= HUGE) return value === Infinity ? '9999' : '9998';
  if (typeof value === 'number' && !Number.isInteger(value)) {
    const [digits, exponent] = value.toExponential().split('e');
    return `${2000 + Number(exponent)}${digits!.replace('.', '')}`;
  }
  const digits = String(BigInt(value));
  return `${1999 + digits.length}${digits.replace(/0+$/, '')}`;
}
