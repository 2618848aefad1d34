import { operand } from '../environment/conversion.js';
import { ChartDate } from '../environment/dates.js';
import { ownError } from '../environment/errors.js';
import { ChartString, refuseCompiling } from '../environment/globals.js';
import { type Callable, constructorTwins, instantiate, twins } from '../environment/twins.js';
import { ERRORS, generatorFunction } from './members.js';
import { isPattern, makePattern } from './patterns.js';

/** For each constructor with a twin, the class that a chart's class extends in its place. */
const bases = new Map<unknown, unknown>();

/** What `extends` gets. `super()` calls it directly, so it must lead to the twin itself. */
export function baseClass(value: unknown): unknown {
  return bases.get(value) ?? value;
}

function define(original: object, make: (values: unknown[], target: Callable) => object): void {
  constructorTwins.set(original, make);
  twins.set(original, (_, values) => make(values, original as Callable));
  function Base(...values: unknown[]): object {
    return instantiate(original, values, new.target);
  }
  Base.prototype = (original as Callable).prototype as object;
  Object.defineProperty(Base, 'name', { value: (original as Callable).name });
  bases.set(original, Object.freeze(Object.setPrototypeOf(Base, original)));
}

/** Gives a twin to each constructor that reads text, or that newer engines have extended. */
export function installConstructors(): void {
  for (const kind of ERRORS) {
    const messageAt = kind.name === 'AggregateError' ? 1 : 0;
    define(kind, (values, target) => {
      const converted = values.map((value, index) => (index === messageAt ? operand(value) : value));
      return ownError(Reflect.construct(kind, converted, target) as Error);
    });
  }
  define(RegExp, makePattern);
  twins.set(RegExp, (_, values) =>
    isPattern(values[0]) && values[1] === undefined ? values[0] : makePattern(values),
  );
  define(ArrayBuffer, ([length], target) => Reflect.construct(ArrayBuffer, [length], target) as object);
  twins.delete(ArrayBuffer);
  define(Function, refuseCompiling);
  define(generatorFunction.constructor, refuseCompiling);
  // A pattern or a descriptor can still get the host's own from a prototype.
  for (const [host, own] of [
    [Date, ChartDate],
    [String, ChartString],
  ] as const) {
    define(host, (values, target) => Reflect.construct(own, values, target) as object);
    twins.set(host, (_, values) => own(...values));
  }
}
