import type { Emitted } from '../protocol/frames.js';

/** Sizes are in characters, and each item counts for some more than its text. */
const MOST_WAITING = 8 * 1024 * 1024;
const MOST_IN_BATCH = 1024 * 1024;
const ITEM_OVERHEAD = 128;

/** What waits to go to one member, in order. Items are numbered, so that a batch can safely be sent twice. */
export class EmissionQueue {
  readonly #id: number;
  readonly #items: Emitted[] = [];
  #size = 0;
  #firstNumber = 0;

  /** @param id Tells it from an earlier queue for the same member, whose items had the same numbers. */
  constructor(id: number) {
    this.#id = id;
  }

  get isEmpty(): boolean {
    return this.#items.length === 0;
  }

  /** Gives whether there was room. If there was none, word of the loss is queued in its place. */
  add(item: Emitted): boolean {
    const fits = this.#size + sizeOf(item) <= MOST_WAITING;
    const queued: Emitted = fits ? item : { actor: item.actor, emission: 'lost' };
    this.#items.push(queued);
    this.#size += sizeOf(queued);
    return fits;
  }

  /** The oldest items, and the number of the first. They stay until `remove`. */
  batch(): { queue: number; first: number; items: Emitted[] } {
    let count = 0;
    for (let size = 0; count < this.#items.length && size < MOST_IN_BATCH; count++)
      size += sizeOf(this.#items[count]!);
    return { queue: this.#id, first: this.#firstNumber, items: this.#items.slice(0, count) };
  }

  /** The member has the oldest `count` items. */
  remove(count: number): void {
    for (const item of this.#items.splice(0, count)) this.#size -= sizeOf(item);
    this.#firstNumber += count;
  }
}

function sizeOf({ actor, emission }: Emitted): number {
  return (
    ITEM_OVERHEAD + actor.length + (emission === 'lost' ? 0 : emission.job.length + emission.payload.length)
  );
}
