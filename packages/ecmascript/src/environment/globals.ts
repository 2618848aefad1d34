import { toText } from './conversion.js';
import { ChartDate, textual } from './dates.js';
import { ChartIntl } from './intl.js';
import { random } from './random.js';
import { running } from './running.js';

/** `String` for charts: it shows dates in UTC. */
export function ChartString(...values: unknown[]): unknown {
  const text = values.length === 0 ? '' : textOf(values[0], new.target !== undefined);
  return new.target ? Reflect.construct(String, [text], new.target) : text;
}
Object.defineProperties(ChartString, Object.getOwnPropertyDescriptors(String));

function textOf(value: unknown, isNew: boolean): string {
  if (!running.scope.rules.exactLanguage) return String(textual(value));
  return typeof value === 'symbol' && !isNew ? String(value) : toText(value);
}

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
  Intl: ChartIntl,
  Math: ChartMath,
  String: ChartString,
  In: (stateId: string): boolean => running.scope.isIn(stateId),
};

/** What `Function` does in a chart. */
export function refuseCompiling(): never {
  throw new TypeError('A chart cannot compile code at run time. Declare the function in a <script>.');
}

/** What a chart gets as the `constructor` of a value, in place of the host's. */
export const CONSTRUCTORS: ReadonlyMap<unknown, unknown> = new Map<unknown, unknown>([
  [Date, ChartDate],
  [String, ChartString],
  [
    Function,
    function Function(): never {
      refuseCompiling();
    },
  ],
]);

/** The properties in which `RegExp` remembers the last match of the whole process. */
export const LAST_MATCH: ReadonlySet<unknown> = new Set(
  "$1 $2 $3 $4 $5 $6 $7 $8 $9 $_ $& $+ $` $' input lastMatch lastParen leftContext rightContext".split(' '),
);

/** Refuses to read one of `LAST_MATCH`. */
export function refuseLastMatch(key: string): never {
  throw new TypeError(
    `RegExp.${key} depends on the machine, so a chart cannot use it. Use the result of exec or match.`,
  );
}

let shared: Set<unknown> | undefined;

/** Some built-in objects, with their prototypes and their methods. */
export function reachableFrom(roots: unknown[]): Set<unknown> {
  const found = new Set(roots);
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
  return (shared ??= reachableFrom(Object.values(globals))).has(target) ? refuseChange() : target;
}

/** Refuses a change to a built-in. */
export function refuseChange(): never {
  throw new TypeError(
    'Built-in objects are read-only, because every actor shares them. Use a variable or a function of your own.',
  );
}
