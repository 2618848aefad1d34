/*
 * Chart values use the host's own prototypes, which are not ours to patch. So every call in chart code goes through
 * `invoke`, which runs a deterministic twin in place of a built-in, however the chart came by the function.
 */

/** What a call of a built-in does in a chart. */
export type Twin = (receiver: unknown, values: unknown[]) => unknown;

/** What `new` does with a built-in. `target` is the class that `new` named. */
export type ConstructorTwin = (values: unknown[], target: Callable) => object;

/** Any function. */
export type Callable = (...values: unknown[]) => unknown;

/** The twin of each built-in that needs one. `builtins/` fills both tables. */
export const twins: Map<unknown, Twin> = new Map();
/** The twin of each constructor that needs one. */
export const constructorTwins: Map<unknown, ConstructorTwin> = new Map();

/** Calls a function, or its twin. */
export function invoke(callee: unknown, receiver: unknown, values: unknown[]): unknown {
  const twin = twins.get(callee);
  return twin ? twin(receiver, values) : Reflect.apply(callee as Callable, receiver, values);
}

/** Calls a constructor, or its twin. */
export function instantiate(callee: unknown, values: unknown[], target: unknown = callee): object {
  const twin = constructorTwins.get(callee);
  if (twin) return twin(values, target as Callable);
  return Reflect.construct(callee as Callable, values, target as Callable) as object;
}

/** What to hand to a built-in that will call `value` itself, as in `list.map(Math.sin)`. */
export function callback(value: unknown): unknown {
  if (!twins.has(value)) return value;
  return function (this: unknown, ...values: unknown[]): unknown {
    return new.target ? instantiate(value, values) : invoke(value, this, values);
  };
}
