import type { Shell } from '../shell/shell.js';
import type { Work } from '../shell/work.js';
import type { Life } from './life.js';

const REQUESTS_PER_CALL = 512;
const BYTES_PER_CALL = 2 * 1024 * 1024;

/** One item for a call, with who waits for its result. */
export interface Request<Item, Result> {
  readonly item: Item;
  readonly bytes: number;
  resolve(result: Result): void;
  reject(error: unknown): void;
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
    return new Promise((resolve, reject) => this.add(shard, { item, bytes, resolve, reject }));
  }

  /** `ask` without a promise, for what is asked once for each message. The request's methods must not throw. */
  add(shard: number, request: Request<Item, Result>): void {
    const queue = this.#queues.get(shard);
    if (queue) return void queue.push(request);
    this.#queues.set(shard, [request]);
    this.#ports.work.run(this.#drain(shard));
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
        batch.forEach((request, index) => request.resolve(results[index]!));
      } catch (error) {
        for (const request of [...batch, ...queue.splice(0)]) request.reject(error);
      }
    }
    this.#queues.delete(shard);
  }
}
