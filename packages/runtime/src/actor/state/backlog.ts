import { countWhile } from '@vertep/primitives';
import type { ActorState } from './state.js';
import { deferralStamp } from './deferral.js';

const CHUNK = 512;
const MOST_MARKS = 16;

/**
 * Inputs in the order of their turns, any of which may be deferred. Adding one, removing one and finding the first
 * that is not deferred cost about the same however many wait.
 */
export class Backlog<Item> {
  readonly #compare: (a: Item, b: Item) => number;
  /** None is empty. A change moves the items of one chunk only. */
  #chunks: Item[][] = [];
  /** By deferral stamp, an item up to which all are deferred. It may have been removed since. */
  #marks: Map<string, Item> | undefined;

  /** @param compare It must tell any two items apart. */
  constructor(compare: (a: Item, b: Item) => number) {
    this.#compare = compare;
  }

  get first(): Item | undefined {
    return this.#chunks[0]?.[0];
  }

  add(item: Item): void {
    if (this.#marks) {
      for (const [stamp, mark] of this.#marks) if (this.#compare(item, mark) <= 0) this.#marks.delete(stamp);
    }
    if (this.#chunks.length === 0) return void (this.#chunks = [[item]]);
    const at = this.#chunkOf(item);
    const chunk = this.#chunks[at]!;
    chunk.splice(this.#countUpTo(chunk, item), 0, item);
    if (chunk.length > CHUNK) this.#chunks.splice(at + 1, 0, chunk.splice(CHUNK / 2));
  }

  /** Removes an item that it holds. */
  remove(item: Item): void {
    const at = this.#chunkOf(item);
    const chunk = this.#chunks[at]!;
    chunk.splice(this.#countUpTo(chunk, item) - 1, 1);
    if (chunk.length === 0) this.#chunks.splice(at, 1);
  }

  /** It must not change meanwhile. */
  *[Symbol.iterator](): Generator<Item, void> {
    for (const chunk of this.#chunks) yield* chunk;
  }

  toArray(): Item[] {
    return this.#chunks.flat();
  }

  /**
   * The first item that is not deferred. What it passes over is not looked at again while the same events are
   * deferred, nor when they are once more.
   */
  firstOffered(state: ActorState, isDeferred: (item: Item) => boolean): Item | undefined {
    const { first } = this;
    if (first === undefined || !isDeferred(first)) return first;
    const stamp = deferralStamp(state);
    const marks = (this.#marks ??= new Map<string, Item>());
    const mark = marks.get(stamp) ?? first;
    // The most recently used mark comes last.
    if (!marks.delete(stamp) && marks.size === MOST_MARKS) marks.delete(marks.keys().next().value!);
    marks.set(stamp, mark);
    for (let at = this.#chunkOf(mark); at < this.#chunks.length; at++) {
      const chunk = this.#chunks[at]!;
      for (let index = this.#countUpTo(chunk, mark); index < chunk.length; index++) {
        const item = chunk[index]!;
        if (!isDeferred(item)) return item;
        marks.set(stamp, item);
      }
    }
    return undefined;
  }

  /** The chunk that an item is in, or belongs in. */
  #chunkOf(item: Item): number {
    const chunks = this.#chunks;
    return countWhile(chunks.length - 1, (at) => this.#compare(chunks[at]!.at(-1)!, item) < 0);
  }

  #countUpTo(chunk: readonly Item[], item: Item): number {
    return countWhile(chunk.length, (at) => this.#compare(chunk[at]!, item) <= 0);
  }
}
