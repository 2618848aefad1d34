import type { Callable } from '../environment/twins.js';

/** Does the work of a built-in. */
export type Override = (receiver: never, values: unknown[], original: Original) => unknown;

/** Calls the host's own function. */
export type Original = (receiver: unknown, values: unknown[]) => unknown;

/** Overrides by the function that each replaces. */
export type Overrides = [original: Callable, override: Override][];

/** The overrides of one object's methods. A key may be several names, with spaces between them. */
export function overriding(owner: object, methods: Record<string | symbol, Override>): Overrides {
  return Reflect.ownKeys(methods).flatMap((names) =>
    (typeof names === 'string' ? names.split(' ') : [names]).map((key): Overrides[number] => [
      Reflect.get(owner, key) as Callable,
      methods[names]!,
    ]),
  );
}
