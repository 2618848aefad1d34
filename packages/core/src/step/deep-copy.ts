import { hasOnlyItems, isPrototype } from '../values/exact/plainness.js';

/**
 * Copies anything that a chart can hold, keeping shared references and cycles. Unlike a payload copy it refuses
 * nothing: functions, prototypes, and objects whose contents cannot be read (a WeakMap, an iterator), are shared.
 */
export function deepCopy<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  const copier = new Copier();
  const copy = copier.copyOf(value);
  copier.finish();
  return copy;
}

/** An object for a session's variables. V8 would make `Object.create(null)` a slower, larger hash table. */
export function newData(): Record<string, unknown> {
  return Object.setPrototypeOf({}, null) as Record<string, unknown>;
}

/** A deep copy of a session's variables. */
export function copyData(data: Record<string, unknown>): Record<string, unknown> {
  const copy = newData();
  let copier: Copier | undefined;
  for (const name of Object.keys(data)) {
    const value = data[name];
    copy[name] = typeof value === 'object' ? (copier ??= new Copier()).copyOf(value) : value;
  }
  copier?.finish();
  return copy;
}

/** Makes empty copies first and fills them from a list, so that no depth of nesting overflows the stack. */
class Copier {
  readonly #copies = new Map<object, object>();

  copyOf<T>(value: T): T {
    if (typeof value !== 'object' || value === null) return value;
    let copy = this.#copies.get(value);
    if (!copy) {
      copy = ArrayBuffer.isView(value) ? this.#viewLike(value) : shellOf(value);
      if (!copy) return value;
      const prototype = Object.getPrototypeOf(value) as object | null;
      if (Object.getPrototypeOf(copy) !== prototype) Object.setPrototypeOf(copy, prototype);
      this.#copies.set(value, copy);
    }
    return copy as T;
  }

  /** Views of one buffer stay views of one buffer. */
  #viewLike(view: ArrayBufferView): object {
    const buffer = this.copyOf(view.buffer);
    if (view instanceof DataView) return new DataView(buffer, view.byteOffset, view.byteLength);
    const kind = Reflect.get(view, Symbol.toStringTag) as 'Uint8Array';
    return new globalThis[kind](buffer as ArrayBuffer, view.byteOffset, (view as Uint8Array).length);
  }

  /** A Map's iterator also visits what is added while it runs. */
  finish(): void {
    for (const [source, copy] of this.#copies) {
      if (ArrayBuffer.isView(source) && hasOnlyItems(source)) continue;
      if (source instanceof Map) {
        for (const [key, item] of source) (copy as typeof source).set(this.copyOf(key), this.copyOf(item));
      } else if (source instanceof Set) {
        for (const item of source) (copy as typeof source).add(this.copyOf(item));
      }
      this.#copyProperties(source, copy as Record<PropertyKey, unknown>);
    }
  }

  #copyProperties(source: object, copy: Record<PropertyKey, unknown>): void {
    for (const key of Reflect.ownKeys(source)) {
      const property = Object.getOwnPropertyDescriptor(source, key)!;
      if ('value' in property) property.value = this.copyOf<unknown>(property.value);
      const ordinary = property.writable && property.enumerable && property.configurable && !(key in copy);
      if (ordinary) copy[key] = property.value;
      else Object.defineProperty(copy, key, property);
    }
    if (!Object.isExtensible(source)) Object.preventExtensions(copy);
  }
}

/** Whether an object is frozen, and has only hidden methods, as an `Intl` formatter does. Its state is in those. */
function isOnlyMethods(value: object): boolean {
  if (!Object.isFrozen(value) || Object.keys(value).length > 0) return false;
  const properties = Object.values(Object.getOwnPropertyDescriptors(value));
  return properties.length > 0 && properties.every((property) => typeof property.value === 'function');
}

function shellOf(value: object): object | undefined {
  if (isPrototype(value) || isOnlyMethods(value)) return undefined;
  if (Array.isArray(value)) return [];
  if (Object.prototype.toString.call(value) === '[object Object]' || value instanceof Error) return {};
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof ArrayBuffer) return structuredClone(value);
  return undefined;
}
