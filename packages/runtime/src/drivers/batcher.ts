import type { Shell } from '../shell/shell.js';
import type { Work } from '../shell/work.js';
import type { Life } from './life.js';

const REQUESTS_PER_CALL = 512;
const BYTES_PER_CALL = 2 * 1024 * 1024;

interface Request<Item, Result> {
  item: Item;
  bytes: number;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

/** What a batcher needs of its node. */
export interface BatcherPorts {
  shell: Shell;
  work: Work;
  life: Life;
}

/**
 * Gathers requests into one storage call at a time for each shard. Results come in the order of asking. When a call
 * fails, so do the requests behind it, which therefore cannot overtake those in it.
 */
export class Batcher<Item, Result> {
  readonly #ports: BatcherPorts;
  readonly #call: (items: Item[]) => Promise<Result[]>;
  readonly #queues = new Map<number, Request<Item, Result>[]>();

  constructor(ports: BatcherPorts, call: (items: Item[]) => Promise<Result[]>) {
    this.#ports = ports;
    this.#call = call;
  }

  ask(shard: number, item: Item, bytes: number = 0): Promise<Result> {
    return new Promise((resolve, reject) => {
      const queue = this.#queues.get(shard);
      if (queue) return void queue.push({ item, bytes, resolve, reject });
      this.#queues.set(shard, [{ item, bytes, resolve, reject }]);
      this.#ports.work.run(this.#drain(shard));
    });
  }

  async #drain(shard: number): Promise<void> {
    const { shell, life } = this.#ports;
    const queue = this.#queues.get(shard)!;
    await new Promise<void>((resolve) => shell.defer(resolve));
    while (queue.length > 0) {
      let count = 0;
      for (
        let bytes = 0;
        count < Math.min(queue.length, REQUESTS_PER_CALL) && bytes < BYTES_PER_CALL;
        count++
      )
        bytes += queue[count]!.bytes;
      const batch = queue.splice(0, count);
      try {
        if (life.isStopped) throw life.refusal();
        const results = await this.#call(batch.map(({ item }) => item));
        batch.forEach(({ resolve }, index) => resolve(results[index]!));
      } catch (error) {
        for (const { reject } of [...batch, ...queue.splice(0)]) reject(error);
      }
    }
    this.#queues.delete(shard);
  }
}
