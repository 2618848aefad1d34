import { fnv1a } from '@vertep/primitives';
import { StorageError } from '@vertep/store';
import { closeAndScrub } from '../deletion/scrub.js';
import type { ShardJournal } from '../journal/shard-journal.js';

/** The shards of an open directory: which one a call goes to, and which calls are in flight. */
export class ShardSet {
  readonly all: readonly ShardJournal[];
  readonly #directory: string;
  #inFlight = 0;
  #onIdle: (() => void) | undefined;
  #closed: Promise<void> | undefined;

  constructor(directory: string, shards: readonly ShardJournal[]) {
    this.#directory = directory;
    this.all = shards;
  }

  indexOf(name: string): number {
    return this.all.length === 1 ? 0 : fnv1a(name) % this.all.length;
  }

  /** Runs a call that `close` waits for. */
  async track<T>(call: () => Promise<T>): Promise<T> {
    if (this.#closed) throw new StorageError(`The store in ${this.#directory} is closed. Open it again.`);
    this.#inFlight++;
    try {
      return await call();
    } finally {
      if (--this.#inFlight === 0) this.#onIdle?.();
    }
  }

  /** Runs a call on the shard of an actor or a graph. */
  on<T>(name: string, call: (shard: ShardJournal) => Promise<T>): Promise<T> {
    return this.track(() => call(this.all[this.indexOf(name)]!));
  }

  /** Hands each shard its share of the items, and gives the results in the items' order. */
  scatter<Item, Result>(
    items: readonly Item[],
    nameOf: (item: Item) => string,
    call: (shard: ShardJournal, share: readonly Item[]) => Promise<Result[]>,
  ): Promise<Result[]> {
    return this.track(async () => {
      if (items.length === 0) return [];
      if (this.all.length === 1) return call(this.all[0]!, items);
      const slotsByShard = this.all.map((): number[] => []);
      items.forEach((item, slot) => slotsByShard[this.indexOf(nameOf(item))]!.push(slot));
      const results = Array.from<Result>({ length: items.length });
      for (const [index, slots] of slotsByShard.entries()) {
        if (slots.length === 0) continue;
        const share = await call(
          this.all[index]!,
          slots.map((slot) => items[slot]!),
        );
        share.forEach((result, i) => (results[slots[i]!] = result));
      }
      return results;
    });
  }

  /** Fills a page from one shard after another, starting after an address. */
  page<Item>(
    after: string | undefined,
    limit: number,
    call: (shard: ShardJournal, after: string | undefined, limit: number) => Promise<Item[]>,
  ): Promise<Item[]> {
    return this.track(async () => {
      const first = after === undefined ? 0 : this.indexOf(after);
      let page: Item[] = [];
      for (let index = first; index < this.all.length && page.length < limit; index++) {
        page = page.concat(
          await call(this.all[index]!, index === first ? after : undefined, limit - page.length),
        );
      }
      return page;
    });
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  async #close(): Promise<void> {
    if (this.#inFlight > 0) await new Promise<void>((resolve) => (this.#onIdle = resolve));
    await Promise.all(this.all.map(({ file }) => closeAndScrub(file)));
  }
}
