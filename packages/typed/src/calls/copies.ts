import { current, isDraft } from 'mutative';
import { copyOfLeaf, differs, isContainer, isObject } from './loans.js';

/** A variable with more parts than this costs less as a draft. */
const MOST_PARTS = 100;

const KINDS = new Set<unknown>([null, Object.prototype, Array.prototype, Map.prototype, Set.prototype]);

/** Whether a variable is small enough to be copied for each function that reads it. */
export function isSmall(variable: object): boolean {
  let parts = 0;
  const pending = [variable];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (Array.isArray(next) && next.length > MOST_PARTS) return false;
    if ((next instanceof Map || next instanceof Set) && next.size > MOST_PARTS) return false;
    const values = Array.isArray(next) || isCollection(next) ? partsOf(next) : Object.values(next);
    if ((parts += values.length) > MOST_PARTS) return false;
    pending.push(...values.filter(isContainer));
  }
  return true;
}

/** The ordinary copies that one call gets. Unlike a draft, a copy can be printed, cloned and frozen. */
export class Copies {
  readonly #originals = new Map<object, object>();

  of(value: unknown): unknown {
    if (!isObject(value)) return value;
    const copy = isContainer(value)
      ? rebuilt(
          value,
          partsOf(value).map((part) => this.of(part)),
        )
      : (copyOfLeaf(value) as object);
    this.#originals.set(copy, value);
    return copy;
  }

  /** The same value with no drafts, and with the original in place of each copy that is unchanged. */
  settled(value: unknown): unknown {
    if (!isObject(value)) return value;
    if (isDraft(value)) return current(value);
    const original = this.#originals.get(value);
    if (!isContainer(value)) return original && !differs(value, original) ? original : value;
    const own = partsOf(value);
    const parts = own.map((part) => this.settled(part));
    if (original && areSame(parts, partsOf(original))) return original;
    // Encoding must see the class of a list or a Map that has one of its own.
    return areSame(parts, own) || !KINDS.has(Object.getPrototypeOf(value)) ? value : rebuilt(value, parts);
  }
}

function isCollection(value: object): boolean {
  return value instanceof Map || value instanceof Set;
}

/** The items of a list or a Set. For a Map or an object, each key and then its value. */
function partsOf(container: object): unknown[] {
  if (Array.isArray(container) || container instanceof Set) return [...container];
  const parts: unknown[] = [];
  for (const [key, value] of container instanceof Map ? container : Object.entries(container))
    parts.push(key, value);
  return parts;
}

/** A container of the same kind that has these parts. */
function rebuilt(like: object, parts: unknown[]): object {
  if (Array.isArray(like)) return parts;
  if (like instanceof Set) return new Set(parts);
  const pairs: [unknown, unknown][] = [];
  for (let at = 0; at < parts.length; at += 2) pairs.push([parts[at], parts[at + 1]]);
  if (like instanceof Map) return new Map(pairs);
  const fields = Object.fromEntries(pairs) as object;
  return Object.getPrototypeOf(like) === null ? (Object.setPrototypeOf(fields, null) as object) : fields;
}

function areSame(some: unknown[], others: unknown[]): boolean {
  return some.length === others.length && some.every((part, at) => Object.is(part, others[at]));
}
