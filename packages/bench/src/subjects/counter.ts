import { CALLERS, checkCount, drive } from '../measure/rounds.js';

/** A warm-up by time would leave a slow subject cold. */
const WARM_UP_CALLS = 5000;

/** Durable counters, one for each key. */
export interface Counters {
  /** Adds 1, and resolves once that is on disk. */
  add(key: number): Promise<unknown>;
  /** A key's count, read back from storage. */
  stored(key: number): Promise<number>;
  close(): Promise<void>;
}

/** Spreads calls over keys, in the same pseudo-random order for every subject, and remembers what it sent. */
export class Workload {
  readonly #counters: Counters;
  readonly #sent: Uint32Array;
  #random = 1;

  constructor(counters: Counters, keys: number) {
    this.#counters = counters;
    this.#sent = new Uint32Array(keys);
  }

  /** How many additions have been sent. */
  get sent(): number {
    return this.#sent.reduce((sum, count) => sum + count, 0);
  }

  /** Adds 1 to the next key. */
  readonly next = (): Promise<unknown> => {
    this.#random = (Math.imul(this.#random, 1_664_525) + 1_013_904_223) >>> 0;
    return this.#add(Math.floor((this.#random / 2 ** 32) * this.#sent.length));
  };

  /** Makes every key exist, and gives the compiler time. */
  async warmUp(): Promise<this> {
    const keys = this.#sent.length;
    const calls = Math.max(keys, WARM_UP_CALLS);
    await drive(
      CALLERS,
      (started) => started < calls,
      (index) => this.#add(index % keys),
    );
    return this;
  }

  #add(key: number): Promise<unknown> {
    this.#sent[key]!++;
    return this.#counters.add(key);
  }

  /** Checks every key's stored count against what was sent to it, and closes the counters. */
  async finish(): Promise<void> {
    for (const [key, sent] of this.#sent.entries()) {
      if (sent > 0) checkCount(`The count of key ${key}`, await this.#counters.stored(key), sent);
    }
    await this.#counters.close();
  }
}
