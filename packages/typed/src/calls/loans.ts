import { VertepError, copyValue, encodeValue, isPlain, isStoredInstance, withInstances } from '@vertep/core';
import { isDraft } from 'mutative';

/** Whether a draft can stand for an object. It cannot for a Date, bytes, a document or an instance of a class. */
export function isContainer(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  if (Array.isArray(value) || value instanceof Map || value instanceof Set) return true;
  return isPlain(value) && !isStoredInstance(value);
}

/** The error for a draft that a function kept. */
export function deadDraft(): Error {
  const message = "A function's `data` was used after it had returned. Keep a copy of what is needed later.";
  return new VertepError('dead-draft', message);
}

/**
 * A function gets the objects that have no draft as they are, and could change or keep them. So for the length of one
 * call, each container that it reaches holds copies in their place.
 */
export class Loans {
  /** What each copy stands for. */
  readonly #originals = new Map<unknown, unknown>();
  readonly #opened = new Set<unknown>();
  readonly #reached = new Set<unknown>();
  readonly #restores: (() => void)[] = [];
  /** What is known to be the actor's, and the containers whose children are yet to be added to that. */
  readonly #owned = new Set<unknown>();
  readonly #unsorted: object[] = [];
  #isClosed = false;
  #hasEnded = false;

  /** Hears of a variable of the actor that the function reads. Gives it, or else the copy that the function must get. */
  reachVariable(value: object): unknown {
    if (this.#originals.has(value)) return value;
    if (needsLoan(value)) return this.#lendReached(value);
    this.#owned.add(value);
    this.reach(value);
    return value;
  }

  /**
   * Hears of each value that the function reads, before the function has it. Gives whether it is a copy.
   * @throws If the call has ended, so that a draft which was kept leads nowhere.
   */
  reach(value: unknown): boolean {
    if (this.#hasEnded) throw deadDraft();
    if (!isObject(value)) return false;
    if (this.#originals.has(value)) {
      if (!this.#isClosed) this.#reached.add(value);
      return true;
    }
    if (this.#isClosed || this.#opened.has(value) || isDraft(value) || !isContainer(value)) return false;
    this.#opened.add(value);
    this.#unsorted.push(value);
    if (hasUndraftable(value) && this.#isOwned(value)) this.#open(value);
    return false;
  }

  /** The function has returned, so nothing more is lent. */
  close(): void {
    this.#isClosed = true;
  }

  /** The copies that the function has changed, with all the containers that may lead to one. */
  changed(): ReadonlySet<unknown> | undefined {
    if (this.#reached.size === 0) return undefined;
    const changed = [...this.#reached].filter((copy) => differs(copy, this.#originals.get(copy)));
    return changed.length === 0 ? undefined : new Set([...changed, ...this.#opened]);
  }

  /** Puts the originals back. */
  end(): void {
    this.#hasEnded = true;
    for (const restore of this.#restores) restore();
  }

  /** Whether a container is the actor's, and not one that the function has made. A parent is always reached first. */
  #isOwned(container: object): boolean {
    for (const reached of this.#unsorted.splice(0)) {
      if (this.#owned.has(reached)) for (const child of valuesOf(reached)) this.#owned.add(child);
    }
    return this.#owned.has(container);
  }

  #open(container: object): void {
    if (container instanceof Map) this.#openMap(container);
    else if (container instanceof Set) this.#openSet(container);
    else {
      const fields = container as Record<string | number, unknown>;
      for (const key of Array.isArray(container) ? container.keys() : Object.keys(container)) {
        const original = fields[key];
        if (!needsLoan(original)) continue;
        fields[key] = this.#lend(original);
        this.#restores.push(() => (fields[key] = original));
      }
    }
  }

  #openMap(map: Map<unknown, unknown>): void {
    const pairs = [...map];
    const fill = (from: typeof pairs): void => {
      map.clear();
      for (const [key, value] of from) map.set(key, value);
    };
    this.#restores.push(() => fill(pairs));
    // A key has no draft, whatever it is.
    fill(
      pairs.map(([key, value]) => [
        isObject(key) ? this.#lendReached(key) : key,
        needsLoan(value) ? this.#lendReached(value) : value,
      ]),
    );
  }

  #openSet(set: Set<unknown>): void {
    const members = [...set];
    const fill = (from: unknown[]): void => {
      set.clear();
      for (const member of from) set.add(member);
    };
    this.#restores.push(() => fill(members));
    fill(members.map((member) => (needsLoan(member) ? this.#lendReached(member) : member)));
  }

  #lend(original: unknown): unknown {
    const copy = copyOfLeaf(original);
    this.#originals.set(copy, original);
    return copy;
  }

  /** An iterator gives out values unheard, so those of a Map or a Set all count as reached. */
  #lendReached(original: unknown): unknown {
    const copy = this.#lend(original);
    this.#reached.add(copy);
    return copy;
  }
}

function valuesOf(container: object): unknown[] {
  if (Array.isArray(container)) return container;
  return container instanceof Map || container instanceof Set
    ? [...container.values()]
    : Object.values(container);
}

function hasUndraftable(container: object): boolean {
  return (
    valuesOf(container).some(needsLoan) || (container instanceof Map && [...container.keys()].some(isObject))
  );
}

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function needsLoan(value: unknown): boolean {
  return isObject(value) && !isContainer(value);
}

/** A copy of an object that is no container. The stored form of an instance becomes the instance. */
export function copyOfLeaf(original: unknown): unknown {
  if (original instanceof Date) return new Date(+original);
  return original instanceof Uint8Array ? original.slice() : withInstances(copyValue(original));
}

/** Whether a function has changed what `copyOfLeaf` gave. */
export function differs(copy: unknown, original: unknown): boolean {
  if (copy instanceof Date) return !Object.is(+copy, +(original as Date));
  if (copy instanceof Uint8Array) return copy.some((byte, at) => byte !== (original as Uint8Array)[at]);
  const text = encodeValue(copy);
  // A codec may have been changed to write the same value in another way.
  return text !== encodeValue(original) && text !== encodeValue(withInstances(copyValue(original)));
}
