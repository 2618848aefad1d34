import { LINE_LENGTH } from './tokens.js';

/** Whether an object is the `prototype` of its own `constructor`. */
export function isPrototype(object: object): boolean {
  if (!Object.hasOwn(object, 'constructor')) return false;
  const owner: unknown = Object.getOwnPropertyDescriptor(object, 'constructor')!.value;
  return typeof owner === 'function' && owner.prototype === object;
}

const viewsWithDefinitions = new WeakSet<object>();

/** Notes that a view of a buffer may have a property that is not enumerable, which is too slow to look for in each. */
export function noteDefinitionOn(view: ArrayBufferView): void {
  viewsWithDefinitions.add(view);
}

/** Whether a view of a buffer has no property besides its items. */
export function hasOnlyItems(view: ArrayBufferView): boolean {
  const { length = 0 } = view as { length?: number };
  // Listing the keys makes a string for each item, so a long array has its values counted.
  return length <= LINE_LENGTH || viewsWithDefinitions.has(view)
    ? Reflect.ownKeys(view).length === length
    : Object.values(view).length + Object.getOwnPropertySymbols(view).length === length;
}
