import { LONGEST_STORED_TEXT, type Scalar, storedText } from '@vertep/store';
import { Random } from '../../sim/world/random.js';

/** One type's name begins another's, and one has a wildcard of SQL. */
export const TYPES: readonly string[] = ['urn:shop/order', 'urn:shop/order/line', 'urn:shop/orde_'];
/** The chart versions of a run. */
export const VERSIONS: readonly string[] = ['1', '2'].map((n) => `urn:vertep:chart:sha256:${n.repeat(64)}`);
/** Its state ids. */
export const STATES: readonly string[] = ['open', 'Open', 'open.paid', 'a b', 'é', '"x"'];
/** The names of its variables. */
export const VARIABLES: readonly string[] = ['total', 'Total', 'a.b', '$x', 'é'];

/** Texts that a careless store would confuse with each other, or with its own syntax. An actor's key can be any. */
export const KEYS: readonly string[] = [
  ['a', 'A', 'a/b', 'a%2Fb', 'a b', 'a ', '__proto__', '1', '01', '1.0', 'null', '%', '_', `'; --`, '"} #'],
  [
    'back\\slash\\',
    '\\u0022',
    'line\r\n',
    'nul\0one',
    'nul\0two',
    '\x01',
    '\u00e9',
    'e\u0301',
    '\u00c9',
    '{a,b}',
  ],
  ['\u{1F600}', '\ufffd', '\ufffe', '\uffff', '\ufeffa', 'ΟΔΟΣ', 'οδος'],
].flat();

/** No compression brings this within what an index of PostgreSQL takes. */
const noise = new Random(0);
const LONG = Array.from({ length: 1500 }, () => String.fromCharCode(noise.between(0x4e00, 0x9fff))).join('');

/** What ids, bodies and notes are made of. */
export const TEXTS: readonly string[] = [...KEYS, '\ud800', '\udc00x', `${LONG}a`, `${LONG}b`];

/** What variables hold. */
export const SCALARS: readonly Scalar[] = [
  [0, -0, 1, -1, 1.5, 2, 2 ** 53, 1e21, 5e-324, -1.7976931348623157e308, Infinity, -Infinity, NaN],
  [0n, 1n, 2n ** 53n + 1n, -(2n ** 70n), 10n ** 330n, true, false],
  [new Date(0), new Date(-1), new Date(8.64e15), new Date(1_700_000_000_123)],
  ['', '1', 'true', 'a', 'A', 'nul\0', '\ud800', '\u{1F600}', '\uffff', `${LONG}a`, `${LONG}b`],
  [storedText('x'.repeat(2 * LONGEST_STORED_TEXT))],
].flat();

/** The address of the actor of a type and a key. */
export function addressOf(type: string, key: string): string {
  return `${type}/${encodeURIComponent(key)}`;
}

/** Undoes `addressOf`. */
export function identityOf(address: string): { chartType: string; key: string } {
  const slash = address.lastIndexOf('/');
  return { chartType: address.slice(0, slash), key: decodeURIComponent(address.slice(slash + 1)) };
}
