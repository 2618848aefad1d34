import type { Scope } from '@vertep/core';
import { running } from './running.js';

/** How many objects a generation holds. Digests depend on it. */
const GENERATION_SIZE = 65_536;

/**
 * The objects that one macrostep has made and not yet written anywhere. It forgets the older of two generations, so a
 * loop that makes millions keeps few alive. A `WeakMap` would take a hundred times as long at that size.
 */
class NewObjects {
  readonly scope: Scope;
  #recent = new Map<object, boolean>();
  #older: Map<object, boolean> | undefined;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  /** `isAllNew` says that all within the object is new too. */
  add(object: object, isAllNew: boolean): void {
    if (this.#recent.size >= GENERATION_SIZE) [this.#older, this.#recent] = [this.#recent, new Map()];
    this.#recent.set(object, isAllNew);
  }

  /** Forgets an object. Gives what `add` was told of it, or `undefined` if it is not new. */
  take(object: object): boolean | undefined {
    const isAllNew = this.#recent.get(object) ?? this.#older?.get(object);
    this.#recent.delete(object);
    this.#older?.delete(object);
    return isAllNew;
  }
}

let current: NewObjects | undefined;

/** The new objects of the running macrostep. */
export function newObjects(): NewObjects {
  if (current?.scope !== running.scope) current = new NewObjects(running.scope);
  return current;
}
