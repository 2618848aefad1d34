import { noteDefinitionOn, willChange } from '@vertep/core';
import { isObject, operand, toKey } from '../environment/conversion.js';
import { type Callable, callback, invoke } from '../environment/twins.js';
import { made, wrote } from '../environment/writes.js';
import { type Original, type Override, type Overrides, overriding } from './override.js';
import { changeable, enumerable, isBuiltIn, isHidden, visibleKeys } from './visibility.js';

/** A function of `Object` that changes its first argument. */
function changing(name: string): Override {
  return (_, [target, ...values], original) => {
    const rest = name === 'assign' ? values.map(enumerable) : values;
    if (name === 'defineProperty') rest[0] = toKey(rest[0]);
    willChange(target, name);
    if (name.startsWith('define') && ArrayBuffer.isView(target)) noteDefinitionOn(target);
    const result = original(undefined, [changeable(target), ...rest]);
    // All that a source holds has just been written, so it is opened even if it is old.
    wrote(name, name === 'assign' ? rest.map((source) => made(source)) : rest);
    return result;
  };
}

function listing(type: 'string' | 'symbol'): Override {
  return (_, [owner], original) =>
    isBuiltIn(owner)
      ? visibleKeys(owner as object).filter((key) => typeof key === type)
      : original(undefined, [owner]);
}

function askingOwn(answer: false | undefined): Override {
  return (_, [owner, value], original) => {
    const key = toKey(value);
    return isHidden(owner, key) ? answer : original(undefined, [owner, key]);
  };
}

function parseJson(text: unknown, reviver: unknown): unknown {
  if (typeof reviver !== 'function') return made(JSON.parse(text as string), true);
  // Newer engines pass a third argument.
  return JSON.parse(text as string, function (this: unknown, key, value: unknown) {
    return invoke(reviver, this, [key, made(value)]);
  });
}

/** The built-ins that change objects, look into them, or call functions. */
export const OBJECTS: Overrides = [
  ...'assign defineProperty defineProperties setPrototypeOf freeze seal preventExtensions'
    .split(' ')
    .flatMap((name) => overriding(Object, { [name]: changing(name) })),
  ...overriding(Object, {
    'keys values entries': (_, [owner], original) => original(undefined, [enumerable(owner)]),
    getOwnPropertyNames: listing('string'),
    getOwnPropertySymbols: listing('symbol'),
    getOwnPropertyDescriptor: askingOwn(undefined),
    hasOwn: askingOwn(false),
    getOwnPropertyDescriptors(_, [owner], original) {
      const all = original(undefined, [owner]) as Record<PropertyKey, unknown>;
      if (!isBuiltIn(owner)) return all;
      return Object.fromEntries(visibleKeys(owner as object).map((key) => [key, all[key]]));
    },
    fromEntries: (_, [pairs]) =>
      Object.fromEntries(
        Array.from({ [Symbol.iterator]: () => (pairs as unknown[][])[Symbol.iterator]() }, (pair) =>
          isObject(pair) ? [operand(pair[0]), pair[1]] : pair,
        ),
      ) as unknown,
  }),
  ...overriding(Object.prototype, {
    'hasOwnProperty propertyIsEnumerable': (owner, [value], original) => {
      const key = toKey(value);
      return !isHidden(owner, key) && original(owner, [key]);
    },
    toLocaleString: (value: { toString: unknown }) => invoke(value.toString, value, []),
  }),
  ...overriding(Function.prototype, {
    'apply bind call': (callee, values, original) => original(callback(callee), values),
    // The real text is the translation, or the engine's own. The standard allows this form in its place.
    toString(callee: Callable, _: unknown[], original: Original) {
      original(callee, []);
      return `function ${typeof callee.name === 'string' ? callee.name : ''}() { [native code] }`;
    },
  }),
  ...overriding(Error.prototype, {
    toString: (error: Error, _: unknown[], original: Original) =>
      original(isObject(error) ? { name: operand(error.name), message: operand(error.message) } : error, []),
  }),
  ...overriding(Error, { captureStackTrace: () => undefined }),
  ...overriding(JSON, { parse: (_, [text, reviver]) => parseJson(text, reviver) }),
];
