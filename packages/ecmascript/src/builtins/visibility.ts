import { reachableFrom, refuseChange, globals } from '../environment/globals.js';
import { MEMBERS, iterator, parseMembers } from './members.js';

const ALWAYS_VISIBLE = ['constructor', 'length', 'name', 'prototype'];

/** Every object that actors and the host have in common. */
const builtIns = reachableFrom([...Object.values(globals), ...MEMBERS.map(([owner]) => owner)]);

/** For each built-in, the keys that this host has and ECMAScript 2023 does not. */
const hidden = new Map<unknown, Set<unknown>>();
for (const [owner, members] of MEMBERS) {
  const known = new Set<unknown>(parseMembers(members).map(({ key }) => key));
  // Newer engines give iterators a constructor of their own.
  if (owner !== iterator) for (const key of ALWAYS_VISIBLE) known.add(key);
  hidden.set(owner, new Set(Reflect.ownKeys(owner).filter((key) => !known.has(key))));
}

/** Every key that some built-in hides. */
export const hiddenKeys: ReadonlySet<unknown> = new Set([...hidden.values()].flatMap((keys) => [...keys]));

const hiddenValues = new Set<unknown>(
  [...hidden]
    .flatMap(([owner, keys]) =>
      [...keys].map((key): unknown => Object.getOwnPropertyDescriptor(owner, key as PropertyKey)!.value),
    )
    .filter((value) => typeof value === 'function' || typeof value === 'symbol'),
);

/** A value that a pattern read for itself, or `undefined` if it is a hidden member of a built-in. */
export function visible(value: unknown): unknown {
  return hiddenValues.has(value) ? undefined : value;
}

/** Whether a value is a built-in object or function. */
export function isBuiltIn(value: unknown): boolean {
  return builtIns.has(value);
}

/** Returns an object that chart code is about to change, unless it is a built-in. */
export function changeable<T>(target: T): T {
  return builtIns.has(target) ? refuseChange() : target;
}

/** Whether an object's own property is kept from charts. */
export function isHidden(owner: unknown, key: unknown): boolean {
  return hidden.get(owner)?.has(key) ?? false;
}

/** The object in a prototype chain from which a chart gets a property. */
export function visibleOwner(target: unknown, key: PropertyKey): object | undefined {
  for (let owner = Object(target) as object | null; owner; owner = Reflect.getPrototypeOf(owner)) {
    if (Object.hasOwn(owner, key) && !isHidden(owner, key)) return owner;
  }
  return undefined;
}

/** What to list the members of in place of a value. No standard member of a built-in is enumerable. */
export function enumerable(value: unknown): unknown {
  return builtIns.has(value) ? {} : value;
}

/** The own keys that a chart sees on a built-in, in an order that no engine chooses. */
export function visibleKeys(owner: object): (string | symbol)[] {
  return Reflect.ownKeys(owner)
    .filter((key) => !isHidden(owner, key))
    .sort((left, right) => (String(left) < String(right) ? -1 : 1));
}
