import { type ChangeObserver, type XmlDocument, isXml, xmlToString } from '@vertep/core';
import { timeOf } from '../../common/time-of.js';

type Collection = Map<unknown, unknown> | Set<unknown>;
type Pair = [first: unknown, second: unknown];

/** What one turn may have changed in an object. */
interface Change {
  /** Set if that is more than `keys` says. */
  isWhole: boolean;
  keys: unknown[];
  /** For a map or a set, what was done with each key. The order of its members follows from that. */
  operations: string[];
  /** For an array, the least index that was pushed or popped. */
  from: number;
}

const KEYED_METHODS = new Set(['.set', '.add', '.delete']);
const NO_CHANGE: Change = { isWhole: false, keys: [], operations: [], from: Infinity };

/**
 * Keeps proving that the variables of two runs hold the same, at a cost that follows what their turns change. It pairs
 * each object of the first run with its twins in the second. Twins hold the same primitives, and twins again. So after
 * a turn it is enough to look at the members that were written, and at objects that have no twin yet.
 */
export class TwinData {
  readonly #ofFirst = new WeakMap<object, Set<object>>();
  readonly #ofSecond = new WeakMap<object, Set<object>>();
  /** By buffer, the paired byte arrays that show it. A write through one view changes the others. */
  readonly #views = new WeakMap<object, Set<object>>();
  /** Their changes cannot be heard, so they are compared each time. */
  readonly #documents: [XmlDocument, XmlDocument][] = [];
  readonly #changes = new Map<object, Change>();
  #isSure = true;

  /** Must hear of every change that either run makes. */
  readonly hear: ChangeObserver = (target, operation, key) => {
    if (target === undefined) this.#isSure = false;
    if (!isObject(target)) return;
    if (ArrayBuffer.isView(target))
      for (const view of this.#views.get(target.buffer) ?? [])
        if (view !== target) this.#changeOf(view).isWhole = true;
    if (!this.#ofFirst.has(target) && !this.#ofSecond.has(target)) return;
    const change = this.#changeOf(target);
    if (Array.isArray(target) && (operation === '.push' || operation === '.pop'))
      change.from = Math.min(change.from, Math.max(0, target.length - 1));
    else if (isByKey(target, operation, key)) {
      change.keys.push(key);
      change.operations.push(operation);
    } else change.isWhole = true;
  };

  /**
   * Whether the two values of each pair are sure to hold the same. A difference in an object that no variable holds any
   * more makes it false too. Once it has been false, this instance is of no more use.
   */
  areSame(variables: readonly Pair[]): boolean {
    if (!this.#isSure) return false;
    const pairs = [...variables];
    for (const [first, second] of this.#documents) pairs.push([xmlToString(first), xmlToString(second)]);
    for (const changed of this.#changes.keys()) {
      for (const twin of this.#ofFirst.get(changed) ?? []) this.#addChanged(changed, twin, pairs);
      for (const twin of this.#ofSecond.get(changed) ?? [])
        if (!this.#changes.has(twin)) this.#addChanged(twin, changed, pairs);
    }
    this.#changes.clear();
    while (pairs.length > 0) {
      const [first, second] = pairs.pop()!;
      if (isObject(first) && isObject(second)) this.#pair(first, second, pairs);
      else if (!Object.is(first, second) && !(isOpaque(first) && isOpaque(second))) return false;
    }
    return true;
  }

  #changeOf(object: object): Change {
    const change = this.#changes.get(object) ?? { ...NO_CHANGE, keys: [], operations: [] };
    this.#changes.set(object, change);
    return change;
  }

  #pair(first: object, second: object, pairs: Pair[]): void {
    if (this.#ofFirst.get(first)?.has(second)) return;
    addTo(this.#ofFirst, first, second);
    addTo(this.#ofSecond, second, first);
    for (const each of [first, second]) if (ArrayBuffer.isView(each)) addTo(this.#views, each.buffer, each);
    if (isXml(first) && isXml(second)) this.#documents.push([first, second]);
    addMembers(first, second, pairs);
  }

  #addChanged(first: object, second: object, pairs: Pair[]): void {
    const [one, other] = [this.#changes.get(first) ?? NO_CHANGE, this.#changes.get(second) ?? NO_CHANGE];
    if (one.isWhole || other.isWhole || (isCollection(first) && !isSameWork(one, other)))
      return addMembers(first, second, pairs);
    pairs.push([outlineOf(first), outlineOf(second)]);
    for (const key of [...one.keys, ...other.keys]) pairs.push([memberAt(first, key), memberAt(second, key)]);
    if (!Array.isArray(first)) return;
    for (let index = Math.min(one.from, other.from); index < first.length; index++)
      pairs.push([memberAt(first, index), memberAt(second, index)]);
  }
}

function addTo(sets: WeakMap<object, Set<object>>, key: object, member: object): void {
  sets.set(key, (sets.get(key) ?? new Set<object>()).add(member));
}

/** Whether an operation changes no member but the one that its key names. */
function isByKey(target: object, operation: string, key: unknown): boolean {
  if (isCollection(target)) return KEYED_METHODS.has(operation) && !isObject(key);
  return (operation === 'set' || operation === 'delete') && !(Array.isArray(target) && key === 'length');
}

function isSameWork(one: Change, other: Change): boolean {
  return (
    one.keys.length === other.keys.length &&
    one.keys.every((key, at) => key === other.keys[at] && one.operations[at] === other.operations[at])
  );
}

/** Adds all that must be the same for two objects to be. */
function addMembers(first: object, second: object, pairs: Pair[]): void {
  const outlines: Pair = [outlineOf(first), outlineOf(second)];
  if (outlines[0] !== outlines[1] || isXml(first)) return void pairs.push(outlines);
  if (isCollection(first)) {
    const others = membersOf(second as Collection);
    for (const [at, member] of membersOf(first).entries()) pairs.push([member, others[at]]);
  } else if (ArrayBuffer.isView(first) && first instanceof Uint8Array) {
    pairs.push([true, first.every((byte, at) => byte === (second as Uint8Array)[at])]);
  } else {
    for (const key of new Set([...Object.keys(first), ...Object.keys(second)]))
      pairs.push([memberAt(first, key), memberAt(second, key)]);
  }
}

/** An object's kind, with what there is to it besides its members. */
function outlineOf(value: object): string {
  if (Array.isArray(value)) return `array ${value.length}`;
  if (isCollection(value)) return `${value instanceof Map ? 'map' : 'set'} ${value.size}`;
  if (timeOf(value) !== undefined) return `date ${timeOf(value)}`;
  if (value instanceof Uint8Array) return `bytes ${value.length}`;
  return isXml(value) ? `xml ${xmlToString(value)}` : 'object';
}

function membersOf(collection: Collection): unknown[] {
  return collection instanceof Map
    ? [...Map.prototype.entries.call(collection)].flat()
    : [...Set.prototype.values.call(collection)];
}

/** A getter is chart code, which must not run outside a turn. */
function memberAt(holder: object, key: unknown): unknown {
  if (holder instanceof Map) return Map.prototype.get.call(holder, key);
  const property = Object.getOwnPropertyDescriptor(holder, key as PropertyKey);
  return property?.enumerable ? property.value : undefined;
}

function isCollection(value: object): value is Collection {
  return value instanceof Map || value instanceof Set;
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** Each run has functions and symbols of its own, which cannot be compared. */
function isOpaque(value: unknown): boolean {
  return typeof value === 'function' || typeof value === 'symbol';
}
