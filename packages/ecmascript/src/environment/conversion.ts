import { invoke } from './twins.js';

/*
 * An engine turns an object into text by calling the host's `toString`, which for a date shows the host's zone. These
 * conversions follow the same steps, but call through `invoke`.
 */

/** Whether a value is an object or a function. */
export function isObject(value: unknown): value is object {
  return typeof value === 'object' ? value !== null : typeof value === 'function';
}

/** ECMAScript's ToPrimitive. */
export function toPrimitive(value: unknown, hint: string): unknown {
  if (!isObject(value)) return value;
  const convert: unknown = Reflect.get(value, Symbol.toPrimitive);
  if (convert === undefined || convert === null) return ordinaryToPrimitive(value, hint === 'string');
  const result = invoke(convert, value, [hint]);
  return isObject(result) ? unconvertible() : result;
}

/** The first primitive that an object's `toString` or `valueOf` gives. */
export function ordinaryToPrimitive(value: object, prefersText: boolean): unknown {
  for (const name of prefersText ? ['toString', 'valueOf'] : ['valueOf', 'toString']) {
    const method: unknown = Reflect.get(value, name);
    if (typeof method !== 'function') continue;
    const result = invoke(method, value, []);
    if (!isObject(result)) return result;
  }
  return unconvertible();
}

function unconvertible(): never {
  throw new TypeError('Cannot convert object to primitive value');
}

/** ECMAScript's ToString, which unlike `String` refuses a symbol. */
export function toText(value: unknown): string {
  return typeof value === 'string' ? value : `${toPrimitive(value, 'string') as string}`;
}

/** ECMAScript's ToNumber, which unlike `Number` refuses a BigInt. */
export function toNumber(value: unknown): number {
  // oxlint-disable-next-line typescript/no-unnecessary-type-conversion -- The cast only satisfies the operator.
  return +(toPrimitive(value, 'number') as number);
}

/** A value as a property key. A primitive is left for the engine to convert. */
export function toKey(value: unknown): PropertyKey {
  return (isObject(value) ? toPrimitive(value, 'string') : value) as PropertyKey;
}

class Operand {
  readonly #value: object;

  constructor(value: object) {
    this.#value = value;
  }

  [Symbol.toPrimitive](hint: string): unknown {
    return toPrimitive(this.#value, hint);
  }
}

/** What stands for a value that the engine is about to convert, so that the engine still decides when and how. */
export function operand(value: unknown): unknown {
  return isObject(value) ? new Operand(value) : value;
}
