import { join, textual, utcMethods } from './dates.js';
import { firstRulesText } from './function-text.js';
import { CONSTRUCTORS, LAST_MATCH, refuseLastMatch, writable } from './globals.js';
import { running } from './running.js';

/*
 * The built-ins of rules 1, kept for the journals that ran under them. Their code sends each read of a name listed
 * here through `pinned`, which swaps the built-in for a deterministic twin and leaves all else alone.
 */

type Method = (this: never, ...values: never[]) => unknown;

const twins = new Map<unknown, Method>();
const names = new Set<unknown>(['constructor', 'stack']);

function pin(owner: object, methods: Record<string, unknown>): void {
  for (const [name, method] of Object.entries(methods)) {
    names.add(name);
    twins.set(Reflect.get(owner, name), method as Method);
  }
}

function refused(name: string, mend: string): () => never {
  return () => {
    throw new TypeError(`${name} depends on the machine, so a chart cannot use it. ${mend}`);
  };
}

pin(Date.prototype, utcMethods());
for (const name of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']) {
  pin(Date.prototype, { [name]: refused(name, 'Use toISOString, or the getters.') });
}
for (const owner of [Number.prototype, BigInt.prototype, Array.prototype, Uint8Array.prototype]) {
  pin(owner, { toLocaleString: refused('toLocaleString', 'Use toString or toFixed.') });
}
pin(Array.prototype, {
  join(this: unknown[], separator?: string) {
    return join(this, separator);
  },
  toString(this: unknown[]) {
    return join(this);
  },
});
pin(Function.prototype, {
  toString(this: unknown) {
    return firstRulesText(this);
  },
});
pin(String.prototype, {
  toLocaleLowerCase: Reflect.get(String.prototype, 'toLowerCase'),
  toLocaleUpperCase: Reflect.get(String.prototype, 'toUpperCase'),
  concat(this: string, ...values: unknown[]) {
    return String.prototype.concat.apply(this, values.map(textual) as string[]);
  },
  localeCompare(this: string, other: string, locale: unknown = 'en', options?: Intl.CollatorOptions) {
    if (locale !== 'en' && locale !== 'en-US')
      refused('localeCompare with a locale', "Leave it out, or pass 'en'.")();
    return String.prototype.localeCompare.call(this, other, 'en', options);
  },
});
const MUTATORS = 'assign defineProperty defineProperties setPrototypeOf freeze seal preventExtensions';
for (const name of MUTATORS.split(' ')) {
  const mutate = Reflect.get(Object, name) as (...values: unknown[]) => unknown;
  pin(Object, { [name]: (target: unknown, ...rest: unknown[]) => mutate(writable(target), ...rest) });
}

/** Whether reading a property of this name may need `pinned`. */
export function isPinned(key: unknown): boolean {
  return names.has(key) || LAST_MATCH.has(key);
}

/** The object to read `key` from: `target` itself, or a stand-in that holds the deterministic twin of the property. */
export function pinned(target: unknown, key: unknown): unknown {
  const result =
    target !== undefined && target !== null && isPinned(key) ? standIn(target, key as string) : target;
  running.key = key;
  return result;
}

function standIn(target: object, key: string): object {
  if (target === RegExp && LAST_MATCH.has(key)) refuseLastMatch(key);
  if (key === 'stack') return target instanceof Error ? { stack: String(target) } : target;
  if (!names.has(key)) return target;
  const original = (target as Record<string, unknown>)[key];
  if (key === 'constructor')
    return CONSTRUCTORS.has(original) ? { [key]: CONSTRUCTORS.get(original) } : target;
  const twin = twins.get(original);
  if (!twin) return target;
  const holder = {
    [key](this: unknown, ...values: unknown[]): unknown {
      return Reflect.apply(twin, this === holder ? target : this, values);
    },
  };
  return holder;
}
