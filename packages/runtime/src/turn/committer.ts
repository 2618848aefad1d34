import type { VertepError } from '@vertep/core';
import type { Activation } from '../activation/activation.js';
import type { Parts } from '../parts.js';
import type { CrashPoint } from '../settings.js';
import { acknowledge, dispatch } from './turn.js';

/**
 * An outbox mark waits for its actor's next write, but only for so many commits or about so long. Under load the
 * count comes first, so each commit takes a few marks: all of them at once would hold up the turns.
 */
const MARK_DELAY_COMMITS = 16;
const MARK_DELAY_MS = 100;
/** While the store works on one batch, the node runs the turns of the next. */
const MOST_ACTORS_PER_COMMIT = 512;
/** With fewer actors than this, a second commit costs more than the overlap saves. */
const FEWEST_ACTORS_TO_OVERLAP = 48;
/** A commit within these spent its time on rows, not on a flush or a round trip. */
const QUICK_COMMIT_MS = 1;
const QUICK_MS_PER_ACTOR = 0.02;

interface Shard {
  dirty: Set<Activation>;
  /** Whether a commit has been asked for since the last batch was taken, or that batch left some behind. */
  urgent: boolean;
  /** How many loops are committing: none, one, or two under load. */
  drains: number;
  /** How many of them wait for the store. */
  commits: number;
  /** Whether a commit has been quick. Where flushes are slow, two small commits take longer than one large one. */
  quick: boolean;
}

/**
 * Group commit: each shard has one commit in flight, and whatever arrives meanwhile goes into the next.
 *
 * If every caller waits on the same commit, the node idles while the store works, and then the store idles. So
 * under load a quick store gets two commits of half the size, which share no actor: the node runs the turns of
 * one while the store writes the other.
 */
export class Committer {
  readonly #parts: Parts;
  readonly #shards: Shard[] = [];
  /** Those that had nothing but marks to write, oldest first, with how many commits had begun by then. */
  readonly #marked = new Map<Activation, number>();
  #cancelMarkTimer: (() => void) | undefined;
  /** Under `crashAt`: how many more entries the node makes, and who made the last. */
  #entriesLeft: number;
  #doomed: Activation | undefined;
  /** How many commits have begun. */
  begun = 0;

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

  /** Commits an activation's pending write with its next turn, or else after a while. */
  eventually(activation: Activation): void {
    if (!this.#marked.has(activation)) this.#marked.set(activation, this.begun);
    this.#cancelMarkTimer ??= this.#setMarkTimer();
  }

  /** It releases only the marks from before the next commit, and is set again for any later ones. */
  #setMarkTimer(): () => void {
    const { begun } = this;
    const fire = (): void => {
      this.#releaseMarks(begun);
      this.#cancelMarkTimer = this.#marked.size > 0 ? this.#setMarkTimer() : undefined;
    };
    return this.#parts.shell.setTimer(MARK_DELAY_MS, fire, { background: true });
  }

  #releaseMarks(untilBegun: number): void {
    for (const [activation, begun] of this.#marked) {
      if (begun > untilBegun) return;
      this.#marked.delete(activation);
      if (activation.pending) this.soon(activation);
    }
  }

  /** Starts a commit of all that waits, and tells whether there was anything. */
  flush(): boolean {
    this.stop();
    this.#releaseMarks(Infinity);
    const dirty = this.#shards.filter((shard) => shard.dirty.size > 0);
    for (const shard of dirty) this.#run(shard);
    return dirty.length > 0;
  }

  stop(): void {
    this.#cancelMarkTimer?.();
    this.#cancelMarkTimer = undefined;
  }

  #shardOf(activation: Activation): Shard {
    return (this.#shards[activation.shard] ??= {
      dirty: new Set(),
      urgent: false,
      drains: 0,
      commits: 0,
      quick: false,
    });
  }

  #run(shard: Shard): void {
    shard.urgent = true;
    if (shard.drains === 0 || (shard.drains === 1 && worthOverlap(shard, shard.dirty.size))) {
      this.#parts.work.run(this.#drain(shard));
    }
  }

  async #drain(shard: Shard): Promise<void> {
    const { shell } = this.#parts;
    shard.drains++;
    try {
      do {
        // Not a delay: it lets every caller that the last commit woke join this one.
        await new Promise<void>((resolve) => shell.defer(resolve));
        if (this.#parts.stopped) return;
        this.#releaseMarks(this.begun - MARK_DELAY_COMMITS);
        const batch = takeBatch(shard);
        if (!batch) return;
        if (shard.urgent) this.#run(shard);
        await this.#commit(shard, batch);
      } while (shard.urgent && !this.#parts.stopped);
    } finally {
      shard.drains--;
    }
  }

  async #commit(shard: Shard, batch: Activation[]): Promise<void> {
    if (batch.length === 0) return;
    const doomed = this.#doomed !== undefined && batch.includes(this.#doomed);
    this.begun++;
    const writes = batch.map((activation) => activation.beginCommit());
    if (doomed && this.#crashesAt('before-append')) return;
    let refusals: (VertepError | undefined)[];
    const startMs = this.#parts.shell.now();
    shard.commits++;
    try {
      refusals = await (this.#parts.probe?.commit(batch, writes) ?? this.#parts.storage.commit(writes));
    } catch (error) {
      if (doomed) this.#parts.halt('crashed');
      for (const activation of batch) activation.commitFailed(error);
      return;
    } finally {
      shard.commits--;
    }
    shard.quick ||= this.#parts.shell.now() - startMs <= QUICK_COMMIT_MS + batch.length * QUICK_MS_PER_ACTOR;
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

function worthOverlap(shard: Shard, actors: number): boolean {
  return shard.quick && actors >= FEWEST_ACTORS_TO_OVERLAP;
}

/** The activations for the next commit, or undefined if they had better wait for the one in flight to end. */
function takeBatch(shard: Shard): Activation[] | undefined {
  const half = Math.ceil(shard.dirty.size / 2);
  const splits = shard.commits === 0 && worthOverlap(shard, half);
  const most = Math.min(splits ? half : Infinity, MOST_ACTORS_PER_COMMIT);
  const batch: Activation[] = [];
  for (const activation of shard.dirty) {
    if (!activation.pending) shard.dirty.delete(activation);
    else if (!activation.inFlight && batch.push(activation) === most) break;
  }
  if (shard.commits > 0 && !worthOverlap(shard, batch.length)) return undefined;
  for (const activation of batch) shard.dirty.delete(activation);
  shard.urgent = shard.dirty.size > 0;
  return batch;
}
