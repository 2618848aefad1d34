import { toNumber, toPrimitive, toText } from '../environment/conversion.js';
import { settingsOf } from '../environment/intl.js';
import { recorded } from '../environment/recorded.js';
import { INEXACT_MATH } from './members.js';
import { type Override, type Overrides, overriding } from './override.js';

/** `**`. A result that every engine must agree on is computed, and any other is recorded. */
export function power(left: unknown, right: unknown): unknown {
  const base = toPrimitive(left, 'number') as number;
  const exponent = toPrimitive(right, 'number') as number;
  if (typeof base === 'bigint' || typeof exponent === 'bigint') return base ** exponent;
  const [x, y] = [toNumber(base), toNumber(exponent)];
  return exactPower(x, y) ?? recorded(() => x ** y);
}

function exactPower(base: number, exponent: number): number | undefined {
  // The standard gives each of these results.
  if (base === 0 || exponent === 0 || !Number.isFinite(base) || !Number.isFinite(exponent))
    return base ** exponent;
  if (exponent === 1) return base;
  if (exponent === 2) return base * base;
  if (!Number.isInteger(base) || !Number.isInteger(exponent)) return undefined;
  if (Math.abs(base) === 1) return exponent % 2 === 0 ? 1 : base;
  if (base === 2 ? Math.abs(exponent) > 1000 : exponent < 0 || exponent > 53) return undefined;
  let result = 1;
  for (let count = Math.abs(exponent); count > 0; count--) result *= base;
  if (base === 2) return exponent < 0 ? 1 / result : result;
  return Number.isSafeInteger(result) ? result : undefined;
}

function inexact(name: string): Override {
  const arity = name === 'hypot' ? Infinity : name === 'atan2' ? 2 : 1;
  return (_, values, original) => {
    const numbers = values.slice(0, arity).map(toNumber);
    return recorded(() => original(undefined, numbers) as number);
  };
}

const toLocaleString: Override = (receiver, [locale, options], original) => {
  const settings = settingsOf('toLocaleString', locale, options);
  return recorded(() => original(receiver, settings) as string);
};

/** Processors differ in the bits of a NaN that they compute. */
const setFloat: Override = (receiver, [offset, value, isLittleEndian], original) => {
  const [at, number] = [toNumber(offset), toNumber(value)];
  return original(receiver, [at, Number.isNaN(number) ? NaN : number, isLittleEndian]);
};

/** The built-ins whose digits follow the engine. */
export const NUMBERS: Overrides = [
  ...INEXACT_MATH.split(' ').flatMap((name) => overriding(Math, { [name]: inexact(name) })),
  ...overriding(Math, { pow: (_, [base, exponent]) => power(toNumber(base), toNumber(exponent)) }),
  ...overriding(Number, {
    parseInt(_, values) {
      const [text, radix] = [toText(values[0]), toNumber(values[1])];
      const result = parseInt(text, radix);
      return Math.abs(result) > Number.MAX_SAFE_INTEGER ? recorded(() => result) : result;
    },
  }),
  ...overriding(Number.prototype, {
    toLocaleString,
    toString(receiver: number, values: unknown[]) {
      const value = Number.prototype.valueOf.call(receiver);
      const radix = values[0] === undefined ? 10 : toNumber(values[0]);
      const isExact = radix === 10 || Number.isSafeInteger(value) || !Number.isFinite(value);
      return isExact ? value.toString(radix) : recorded(() => value.toString(radix));
    },
  }),
  ...overriding(BigInt.prototype, { toLocaleString }),
  ...overriding(DataView.prototype, { 'setFloat32 setFloat64': setFloat }),
];
