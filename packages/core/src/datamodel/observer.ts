/**
 * Hears that chart code is about to change an object. `operation` is `set` or `delete` for a property, or else the
 * name of a built-in, with a dot before it if it is a method. `key` is the property, or a method's first argument.
 * The target is undefined if it is not known. A change to an XML document may go unheard.
 */
export type ChangeObserver = (target: unknown, operation: string, key: unknown) => void;

let observer: ChangeObserver | undefined;
let variables: object | undefined;
let hasChanged = false;

/** Runs turns, and tells an observer of the objects that they change. Turns under rules 1 tell of none. */
export function observeChanges<Result>(hear: ChangeObserver, run: () => Result): Result {
  const outer = observer;
  observer = hear;
  try {
    return run();
  } finally {
    observer = outer;
  }
}

/** A datamodel calls this before it changes an object. */
export function willChange(target: unknown, operation: string, key?: unknown): void {
  if (target === undefined || target !== variables) hasChanged = true;
  observer?.(target, operation, key);
}

/** Begins to note whether any object changes, other than the one that holds a chart's variables. */
export function noteObjectChanges(data: object | undefined): void {
  variables = data;
  hasChanged = false;
}

/** Ends what `noteObjectChanges` began, and says whether one did. */
export function takeObjectChanges(): boolean {
  variables = undefined;
  return hasChanged;
}
