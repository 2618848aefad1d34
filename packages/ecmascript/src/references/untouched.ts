/** Whether a function is still like a fresh one from the same text. One that was given properties holds state. */
export function isUntouched(used: object, fresh: object): boolean {
  const [prototype, freshPrototype] = [prototypeOf(used), prototypeOf(fresh)];
  return isAlike(used, fresh) && (prototype === freshPrototype || isAlike(prototype, freshPrototype));
}

/** The `prototype` that a function gives its instances, if it has one. */
export function prototypeOf(maker: object): object | undefined {
  return Object.getOwnPropertyDescriptor(maker, 'prototype')?.value as object | undefined;
}

export function textOf(code: unknown): string {
  return Function.prototype.toString.call(code);
}

function isAlike(used: object | undefined, fresh: object | undefined): boolean {
  if (!used || !fresh || Object.getPrototypeOf(used) !== Object.getPrototypeOf(fresh)) return false;
  const [keys, freshKeys] = [Reflect.ownKeys(used), Reflect.ownKeys(fresh)];
  return (
    Object.isExtensible(used) === Object.isExtensible(fresh) &&
    keys.length === freshKeys.length &&
    keys.every((key) => Object.hasOwn(fresh, key) && outlineOf(used, key) === outlineOf(fresh, key))
  );
}

function outlineOf(owner: object, key: string | symbol): string {
  const outline = (part: unknown): string => {
    if (typeof part === 'function')
      return `${Reflect.ownKeys(part).length} ${Object.isExtensible(part)} ${textOf(part)}`;
    return typeof part === 'object' ? 'object' : `${typeof part} ${String(part as string)}`;
  };
  return Object.values(Object.getOwnPropertyDescriptor(owner, key)!).map(outline).join();
}
