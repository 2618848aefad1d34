import { willChange } from '@vertep/core';
import { changeable, hiddenKeys, visible, visibleOwner } from '../builtins/visibility.js';
import { isObject, toKey, toText } from '../environment/conversion.js';
import { CONSTRUCTORS, LAST_MATCH, refuseLastMatch } from '../environment/globals.js';
import { stored, wrote } from '../environment/writes.js';
import { forNode, isNode } from './xml-nodes.js';

type Target = Record<PropertyKey, unknown>;

const guardedKeys = new Set<unknown>([...hiddenKeys, ...LAST_MATCH, 'constructor', 'stack']);

/** Whether reading a property of this name needs `read`. */
export function isGuarded(key: unknown): boolean {
  return guardedKeys.has(key);
}

/** Reads a property, leaving out what only some hosts have. */
export function read(target: unknown, name: unknown): unknown {
  if (typeof name === 'number') return (target as Target)[name];
  if (target === undefined || target === null) return (target as unknown as Target)[shown(name)];
  const key = toKey(name);
  if (!guardedKeys.has(key)) return (target as Target)[key];
  if (target === RegExp && LAST_MATCH.has(key)) refuseLastMatch(key as string);
  if (key === 'stack' && target instanceof Error) return toText(target);
  const owner = visibleOwner(target, key);
  const value: unknown = owner && Reflect.get(owner, key, target);
  return key === 'constructor' ? (CONSTRUCTORS.get(value) ?? value) : value;
}

/** A key for the engine to show in an error, which it must not convert. */
function shown(name: unknown): PropertyKey {
  return isObject(name) ? '[object]' : (name as PropertyKey);
}

/** `in`. */
export function has(name: unknown, target: unknown): boolean {
  if (!isObject(target)) return shown(name) in (target as object);
  const key = toKey(name);
  return hiddenKeys.has(key) ? visibleOwner(target, key) !== undefined : key in target;
}

/** `delete`. */
export function remove(target: unknown, name: unknown): boolean {
  const key = toKey(name);
  willChange(target, 'delete', key);
  const result = delete (changeable(target) as Target)[key];
  wrote('delete', [key]);
  return result;
}

/** A property as an assignment target. Its `value` may stand wherever the property stood, even in a pattern. */
class Property {
  readonly #target: unknown;
  readonly #name: unknown;

  constructor(target: unknown, name: unknown) {
    this.#target = changeable(target);
    this.#name = name;
  }

  get value(): unknown {
    return read(this.#target, this.#name);
  }

  set value(value: unknown) {
    const key = toKey(this.#name);
    willChange(this.#target, 'set', key);
    (this.#target as Target)[key] = isNode(this.#target) ? forNode(value) : value;
    wrote('set', [key, value]);
  }
}

/** A property as an assignment target. */
export function property(target: unknown, name: unknown): { value: unknown } {
  return new Property(target, name);
}

/** A variable of the session as an assignment target. */
export function variable(data: Target, name: string): { value: unknown } {
  return {
    set value(value: unknown) {
      data[name] = stored(name, visible(value));
    },
  };
}

/** Feeds a write to a private or `super` property, which only the class's own code can make. Returns the value. */
export function wroteOwn(value: unknown): unknown {
  willChange(undefined, 'set');
  wrote('own', [value]);
  return value;
}

/** What an object pattern takes its properties from. If it may name a guarded one, each goes through `read`. */
export function destructured(value: unknown, source: string, mayBeGuarded: boolean): unknown {
  if (value === undefined || value === null)
    throw new TypeError(`Cannot destructure '${source}' as it is ${String(value)}.`);
  if (!mayBeGuarded) return value;
  const object = Object(value) as object;
  // A proxy of a frozen object could give no other value than the object's own, so this one has an empty target.
  return new Proxy(
    {},
    {
      get: (_, key) => read(value, key),
      ownKeys: () => Reflect.ownKeys(object),
      getOwnPropertyDescriptor: (_, key) => ({
        enumerable: Object.prototype.propertyIsEnumerable.call(object, key),
        configurable: true,
      }),
    },
  );
}
