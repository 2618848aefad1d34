import type { Parts } from '../parts.js';

const MOST_PER_CALL = 512;

interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

/** Gathers requests into one storage call at a time for each shard. Results come in the order of asking. */
export class Batcher<Item, Result> {
  readonly #parts: Parts;
  readonly #call: (items: Item[]) => Promise<Result[]>;
  readonly #queues = new Map<number, Waiting<Item, Result>[]>();

  constructor(parts: Parts, call: (items: Item[]) => Promise<Result[]>) {
    this.#parts = parts;
    this.#call = call;
  }

  ask(actor: string, item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      const shard = this.#parts.storage.shardIndex(actor);
      const queue = this.#queues.get(shard);
      if (queue) return void queue.push({ item, resolve, reject });
      this.#queues.set(shard, [{ item, resolve, reject }]);
      this.#parts.work.run(this.#drain(shard));
    });
  }

  async #drain(shard: number): Promise<void> {
    const queue = this.#queues.get(shard)!;
    await new Promise<void>((resolve) => this.#parts.shell.defer(resolve));
    while (queue.length > 0) {
      const batch = queue.splice(0, MOST_PER_CALL);
      try {
        if (this.#parts.stopped) throw this.#parts.refusal();
        const results = await this.#call(batch.map(({ item }) => item));
        batch.forEach(({ resolve }, index) => resolve(results[index]!));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.#queues.delete(shard);
  }
}
