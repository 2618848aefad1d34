import type { StoreUsage } from './deletion-store.js';

type TypeUsage = StoreUsage['types'][number];

/** Adds up a `StoreUsage`. */
export class UsageTally {
  readonly #parts = new Map<string, number>();
  readonly #types = new Map<string, TypeUsage>();

  /** Counts bytes towards a kind of data. */
  addPart(name: string, bytes: number): void {
    this.#parts.set(name, (this.#parts.get(name) ?? 0) + bytes);
  }

  /** Counts actors and entries towards their type. */
  addType({ type, actors, entries, entryBytes }: TypeUsage): void {
    const sum = this.#types.get(type) ?? { type, actors: 0, entries: 0, entryBytes: 0 };
    this.#types.set(type, sum);
    sum.actors += actors;
    sum.entries += entries;
    sum.entryBytes += entryBytes;
  }

  /** The total is that of the parts and the free bytes. */
  usage(freeBytes?: number): StoreUsage {
    const parts = Array.from(this.#parts, ([name, bytes]) => ({ name, bytes })).filter(
      ({ bytes }) => bytes > 0,
    );
    return {
      bytes: parts.reduce((sum, { bytes }) => sum + bytes, freeBytes ?? 0),
      freeBytes,
      parts: parts.sort((a, b) => b.bytes - a.bytes),
      types: Array.from(this.#types.values()).sort((a, b) => b.entryBytes - a.entryBytes),
    };
  }
}
