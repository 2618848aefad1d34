import { countWhile } from '@vertep/primitives';

const MAX_CHUNK_LENGTH = 512;

/** An ordered set, kept in chunks so that a change moves a bounded number of items. */
export class SortedSet<Item> {
  readonly #compare: (a: Item, b: Item) => number;
  /** No chunk is empty. */
  readonly #chunks: Item[][] = [];

  constructor(compare: (a: Item, b: Item) => number) {
    this.#compare = compare;
  }

  add(item: Item): void {
    const { chunkIndex, index, found } = this.#locate(item);
    if (found) return;
    const chunk = this.#chunks[chunkIndex];
    if (!chunk) {
      this.#chunks.push([item]);
      return;
    }
    chunk.splice(index, 0, item);
    if (chunk.length > MAX_CHUNK_LENGTH) {
      this.#chunks.splice(chunkIndex + 1, 0, chunk.splice(MAX_CHUNK_LENGTH / 2));
    }
  }

  delete(item: Item): void {
    const { chunkIndex, index, found } = this.#locate(item);
    if (!found) return;
    const chunk = this.#chunks[chunkIndex]!;
    chunk.splice(index, 1);
    if (chunk.length === 0) this.#chunks.splice(chunkIndex, 1);
  }

  /** The items above `bound`, or all of them, in order. The set must not change meanwhile. */
  *after(bound: Item | undefined): Iterable<Item> {
    const start = bound === undefined ? { chunkIndex: 0, index: 0, found: false } : this.#locate(bound);
    let index = start.index + (start.found ? 1 : 0);
    for (let chunkIndex = start.chunkIndex; chunkIndex < this.#chunks.length; chunkIndex++, index = 0) {
      const chunk = this.#chunks[chunkIndex]!;
      for (; index < chunk.length; index++) yield chunk[index]!;
    }
  }

  /** The items below `bound`, from the highest down. The set must not change meanwhile. */
  *before(bound: Item): Iterable<Item> {
    const start = this.#locate(bound);
    for (let chunkIndex = start.chunkIndex; chunkIndex >= 0; chunkIndex--) {
      const chunk = this.#chunks[chunkIndex] ?? [];
      const end = chunkIndex === start.chunkIndex ? start.index : chunk.length;
      for (let index = end - 1; index >= 0; index--) yield chunk[index]!;
    }
  }

  /** Where the item is, or belongs. */
  #locate(item: Item): { chunkIndex: number; index: number; found: boolean } {
    const chunks = this.#chunks;
    const chunkIndex = countWhile(chunks.length - 1, (at) => this.#compare(chunks[at]!.at(-1)!, item) < 0);
    const chunk = chunks[chunkIndex] ?? [];
    const index = countWhile(chunk.length, (at) => this.#compare(chunk[at]!, item) < 0);
    return { chunkIndex, index, found: index < chunk.length && this.#compare(chunk[index]!, item) === 0 };
  }
}

/** Orders text by code unit, whatever the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
