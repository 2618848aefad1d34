import { globals } from '../environment/globals.js';

let paths: Map<unknown, string> | undefined;

/** The path of a built-in, such as `Math` or `Array.prototype.map`. */
export function pathOfBuiltIn(value: object | symbol): string | undefined {
  return (paths ??= findPaths()).get(value);
}

/** The inverse of `pathOfBuiltIn`. */
export function builtInAt(path: string): object | symbol {
  const value = path.split('.').reduce<unknown>((owner, key) => owner && Reflect.get(owner, key), globals);
  if (value === undefined) throw new Error(`this engine has no ${path}`);
  return value as object | symbol;
}

function findPaths(): Map<unknown, string> {
  const found = new Map<unknown, string>([[globals, '']]);
  // A map's iterator visits what is added on the way, so the shortest path is found first.
  for (const [owner, path] of found) {
    if (typeof owner === 'symbol') continue;
    for (const key of Object.getOwnPropertyNames(owner)) {
      const value: unknown = Object.getOwnPropertyDescriptor(owner, key)!.value;
      if ((Object(value) === value || typeof value === 'symbol') && !found.has(value))
        found.set(value, path ? `${path}.${key}` : key);
    }
  }
  return found;
}
