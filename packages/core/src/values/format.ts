import { VertepError } from '../errors.js';

/*
 * The stored form of a value is JSON. What JSON lacks is an object with the key `$`, which names its kind, and
 * usually `v`, which holds its content: `{"$":"date","v":0}`. A user's key that is all dollar signs gets one
 * more. Objects are numbered from 0 in the order in which they open, and `{"$":"ref","v":n}` stands for one seen
 * before. Journals hold this text for ever: add kinds, but never change one.
 */

const DOLLARS = /^\$+$/;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** How deep a value may nest under any limits. It keeps recursion well inside every engine's stack. */
export const MAX_NESTING = 1000;

/** Each hole is written out, so a nearly empty array of great length must be refused. */
export const MAX_HOLES = 100_000;

/** A value that the codec does not carry, or text that it did not write. */
export class ValueError extends VertepError {
  /** Where in the value the trouble is, such as `$.items[2].price`. */
  readonly path: string;

  constructor(
    code: 'unsupported-value' | 'damaged-value' | 'invalid-xml',
    message: string,
    path = '$',
    options?: ErrorOptions,
  ) {
    super(code, message, options);
    this.path = path;
  }
}

/** Whether a key is one or more dollar signs, so that it must be escaped. */
export function isDollarKey(key: string): boolean {
  return key.charCodeAt(0) === 0x24 && DOLLARS.test(key);
}

/** Sets an own property, even one named `__proto__`. */
export function setOwn(target: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== '__proto__') target[key] = value;
  else Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
}

/** Bytes as base64 text. */
export function toBase64(bytes: Uint8Array): string {
  const chunkBytes = 8192; // Few enough to pass as arguments.
  let binary = '';
  for (let start = 0; start < bytes.length; start += chunkBytes) {
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + chunkBytes));
  }
  return btoa(binary);
}

/** The inverse of `toBase64`. */
export function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Plain objects from another realm (a frame, or a test runner's context) have an `Object.prototype` of their own. */
export function isForeignObjectPrototype(prototype: object): boolean {
  return Object.getPrototypeOf(prototype) === null && prototype.constructor?.name === 'Object';
}

/** Whether an object is of no class. */
export function isPlain(value: object): value is Record<string, unknown> {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** A path as messages show it, such as `$.items[2].price`. */
export function pathText(path: readonly (string | number)[]): string {
  const step = (key: string | number): string =>
    typeof key === 'string' && IDENTIFIER.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  return `$${path.map(step).join('')}`;
}
