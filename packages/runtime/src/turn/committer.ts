import type { VertepError } from '@vertep/core';
import type { Activation } from '../activation/activation.js';
import type { Parts } from '../parts.js';
import type { CrashPoint } from '../settings.js';
import { acknowledge, dispatch } from './turn.js';

/** Outbox marks wait this long for a commit to ride along with, before they get their own. */
const MARK_DELAY_MS = 100;
/** While the store works on one batch, the node runs the turns of the next. */
const MOST_ACTORS_PER_COMMIT = 512;

interface Shard {
  dirty: Set<Activation>;
  /** Whether anything but marks waits. */
  urgent: boolean;
  running: Promise<void> | undefined;
}

/** Group commit: each shard has one commit in flight, and whatever arrives meanwhile goes into the next. */
export class Committer {
  readonly #parts: Parts;
  readonly #shards: Shard[] = [];
  #cancelMarkTimer: (() => void) | undefined;
  /** Under `crashAt`: how many more entries the node makes, and who made the last. */
  #entriesLeft: number;
  #doomed: Activation | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#entriesLeft = parts.settings.crashAt?.after ?? Infinity;
  }

  /** Whether the node has made the entry at which it is to crash. */
  get exhausted(): boolean {
    return this.#entriesLeft <= 0;
  }

  countEntry(activation: Activation): void {
    if (--this.#entriesLeft === 0) this.#doomed = activation;
  }

  /** Commits an activation's pending write as soon as its shard is free. */
  soon(activation: Activation): void {
    const shard = this.#shardOf(activation);
    shard.dirty.add(activation);
    this.#run(shard);
  }

  /** Commits an activation's pending write with whatever comes next. */
  eventually(activation: Activation): void {
    this.#shardOf(activation).dirty.add(activation);
    this.#cancelMarkTimer ??= this.#parts.shell.setTimer(MARK_DELAY_MS, () => this.flush(), {
      background: true,
    });
  }

  /** Starts a commit of all that waits, and tells whether there was anything. */
  flush(): boolean {
    this.stop();
    const dirty = this.#shards.filter((shard) => shard.dirty.size > 0);
    for (const shard of dirty) this.#run(shard);
    return dirty.length > 0;
  }

  stop(): void {
    this.#cancelMarkTimer?.();
    this.#cancelMarkTimer = undefined;
  }

  #shardOf(activation: Activation): Shard {
    return (this.#shards[activation.shard] ??= { dirty: new Set(), urgent: false, running: undefined });
  }

  #run(shard: Shard): void {
    shard.urgent = true;
    if (!shard.running) this.#parts.work.run((shard.running = this.#drain(shard)));
  }

  async #drain(shard: Shard): Promise<void> {
    try {
      do {
        // Not a delay: it lets every caller that the last commit woke join this one.
        await new Promise<void>((resolve) => this.#parts.shell.defer(resolve));
        if (!this.#parts.stopped) await this.#commit(takeBatch(shard));
      } while (shard.urgent && !this.#parts.stopped);
    } finally {
      shard.running = undefined;
    }
  }

  async #commit(batch: Activation[]): Promise<void> {
    if (batch.length === 0) return;
    const doomed = this.#doomed !== undefined && batch.includes(this.#doomed);
    const writes = batch.map((activation) => activation.beginCommit());
    if (doomed && this.#crashesAt('before-append')) return;
    let refusals: (VertepError | undefined)[];
    try {
      refusals = await this.#parts.storage.commit(writes);
    } catch (error) {
      if (doomed) this.#parts.halt('crashed');
      for (const activation of batch) activation.commitFailed(error);
      return;
    }
    if (doomed && this.#crashesAt('after-append')) return;
    batch.forEach((activation, index) => !refusals[index] && acknowledge(activation));
    if (doomed && this.#crashesAt('after-ack')) return;
    batch.forEach((activation, index) =>
      refusals[index] ? activation.commitFailed(refusals[index]) : dispatch(activation),
    );
  }

  #crashesAt(point: CrashPoint): boolean {
    if (this.#parts.settings.crashAt?.point === point) this.#parts.halt('crashed');
    return this.#parts.stopped;
  }
}

function takeBatch(shard: Shard): Activation[] {
  const batch: Activation[] = [];
  for (const activation of shard.dirty) {
    shard.dirty.delete(activation);
    if (activation.pending && batch.push(activation) === MOST_ACTORS_PER_COMMIT) break;
  }
  shard.urgent = shard.dirty.size > 0;
  return batch;
}
