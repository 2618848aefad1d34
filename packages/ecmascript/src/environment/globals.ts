import { ChartDate, textual } from './dates.js';
import { random } from './random.js';
import { running } from './running.js';

/** `String` for charts: it shows dates in UTC. */
export function ChartString(...values: unknown[]): unknown {
  const text = values.length === 0 ? '' : String(textual(values[0]));
  return new.target ? Reflect.construct(String, [text], new.target) : text;
}
Object.defineProperties(ChartString, Object.getOwnPropertyDescriptors(String));

const ChartMath: unknown = Object.create(Object.prototype, {
  ...Object.getOwnPropertyDescriptors(Math),
  random: { value: random },
});

const HOST_NAMES = `Object Array Number Boolean BigInt Symbol RegExp JSON Map Set WeakMap WeakSet
  ArrayBuffer DataView Uint8Array Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError
  isFinite isNaN parseFloat parseInt decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape`;

/** Everything that chart code can name besides its own variables and the system variables. */
export const globals: Readonly<Record<string, unknown>> = {
  ...Object.fromEntries(HOST_NAMES.split(/\s+/).map((name) => [name, Reflect.get(globalThis, name)])),
  Date: ChartDate,
  Math: ChartMath,
  String: ChartString,
  In: (stateId: string): boolean => running.scope.isIn(stateId),
};

let shared: Set<unknown> | undefined;

/** The built-in objects, their prototypes and their methods: all that actors and the host have in common. */
function findShared(): Set<unknown> {
  const found = new Set<unknown>(Object.values(globals));
  // A set's iterator visits what is added on the way.
  for (const object of found) {
    const values = Reflect.ownKeys(object as object).map(
      (key): unknown => Object.getOwnPropertyDescriptor(object, key)?.value,
    );
    for (const value of [...values, Object.getPrototypeOf(object)]) {
      if (Object(value) === value) found.add(value);
    }
  }
  return found;
}

/** Returns an object that chart code is about to change, unless it is a built-in. */
export function writable<T>(target: T): T {
  if (!(shared ??= findShared()).has(target)) return target;
  throw new TypeError(
    'Built-in objects are read-only, because every actor shares them. Use a variable or a function of your own.',
  );
}
