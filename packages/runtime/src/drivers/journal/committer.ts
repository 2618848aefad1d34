import type { VertepError } from '@vertep/core';
import type { ActorWrite, JournalStore } from '@vertep/store';
import type { CommitNumber } from '../../common/commit-number.js';
import type { Shell } from '../../shell/shell.js';
import type { Work } from '../../shell/work.js';
import type { Life } from '../life.js';
import { follow } from '../../shell/abort.js';

/**
 * A write that is not urgent waits for its actor's next one, but only for so many commits or about so long. Under load
 * the count comes first, so each commit takes a few such writes: all of them at once would hold up the turns.
 */
const PATIENT_COMMITS = 16;
const PATIENT_MS = 100;

/** A commit that has reached this size takes only small writes, which therefore never queue behind large ones. */
const BYTES_PER_COMMIT = 2 * 1024 * 1024;
const SMALL_WRITE_BYTES = 8192;

/** A write of this size gets a commit of its own, beside those of the shard's other actors. */
const LARGE_WRITE_BYTES = 512 * 1024;

/** With fewer turns than this, a second commit costs more than the overlap saves. */
const FEWEST_TURNS_TO_OVERLAP = 48;

/** A commit within these spent its time on rows, not on a flush or a round trip. */
const QUICK_COMMIT_MS = 1;
const QUICK_MS_PER_TURN = 0.02;

/** One actor that has things to commit. */
export interface Writer {
  readonly shard: number;
  readonly isCommitting: boolean;
  /** The size of the write that `beginCommit` would give, if there is one. */
  readonly bytesToCommit: number | undefined;
  /** How many entries that write has. */
  readonly turnsToCommit: number;
  beginCommit(): ActorWrite;
  commitSucceeded(commit: CommitNumber, nowMs: number): void;
  commitFailed(error: unknown): void;
}

interface Ports {
  storage: Pick<JournalStore, 'commit'>;
  shell: Shell;
  work: Work;
  life: Life;
  actorsPerCommit: number;
}

interface Shard {
  waiting: Set<Writer>;
  /** About how many turns those have: each asks for a commit. */
  turns: number;
  /** Those with large writes, in order. The first is being committed. */
  large: Set<Writer>;
  /** Whether a commit has been asked for since the last batch was taken, or that batch left some behind. */
  urgent: boolean;
  /** How many loops are committing: none, one, or two under load. */
  loops: number;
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
  readonly #ports: Ports;
  readonly #shards: Shard[] = [];
  /** Those whose writes are not urgent, oldest first, with how many commits had begun by then. */
  readonly #patient = new Map<Writer, number>();
  #cancelTimer: (() => void) | undefined;
  #begun = 0;
  #succeeded = 0;

  constructor(ports: Ports) {
    this.#ports = ports;
    follow(ports.life.signal, () => this.#cancelTimer?.());
  }

  /** How many commits have begun. */
  get begun(): number {
    return this.#begun;
  }

  /** How many commits the store has answered without an error. */
  get succeeded(): number {
    return this.#succeeded;
  }

  /** Commits a write as soon as its shard is free. */
  soon(writer: Writer): void {
    const shard = (this.#shards[writer.shard] ??= {
      waiting: new Set(),
      turns: 0,
      large: new Set(),
      urgent: false,
      loops: 0,
      commits: 0,
      quick: false,
    });
    shard.waiting.add(writer);
    shard.turns++;
    this.#run(shard);
  }

  /** Commits a write with the actor's next turn, or else after a while. */
  eventually(writer: Writer): void {
    if (!this.#patient.has(writer)) this.#patient.set(writer, this.#begun);
    this.#cancelTimer ??= this.#setTimer();
  }

  /** Makes every write urgent, and tells whether any waits. */
  flush(): boolean {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
    this.#hurry(Infinity);
    return this.#shards.some((shard) => shard.loops > 0 || shard.large.size > 0);
  }

  /**
   * The timer makes urgent only the writes that were waiting before the next commit began. It is set again
   * for any later ones.
   */
  #setTimer(): () => void {
    const begun = this.#begun;
    const fire = (): void => {
      this.#hurry(begun);
      this.#cancelTimer = this.#patient.size > 0 ? this.#setTimer() : undefined;
    };
    return this.#ports.shell.setTimer(PATIENT_MS, fire, { background: true });
  }

  #hurry(untilBegun: number): void {
    for (const [writer, begun] of this.#patient) {
      if (begun > untilBegun) return;
      this.#patient.delete(writer);
      if (writer.bytesToCommit !== undefined) this.soon(writer);
    }
  }

  #run(shard: Shard): void {
    shard.urgent = true;
    if (shard.loops === 0 || (shard.loops === 1 && worthOverlap(shard, shard.turns)))
      this.#ports.work.run(this.#loop(shard));
  }

  async #loop(shard: Shard): Promise<void> {
    const { shell, life, actorsPerCommit } = this.#ports;
    shard.loops++;
    try {
      do {
        // Not a delay: it lets every caller that the last commit woke join this one.
        await new Promise<void>((resolve) => shell.defer(resolve));
        if (life.isStopped) return;
        this.#hurry(this.#begun - PATIENT_COMMITS);
        const hadLarge = shard.large.size > 0;
        const batch = takeBatch(shard, actorsPerCommit);
        if (!hadLarge && shard.large.size > 0) this.#ports.work.run(this.#commitLarge(shard));
        if (!batch) return;
        if (shard.urgent) this.#run(shard);
        if (batch.length > 0) await this.#commit(batch, shard);
      } while (shard.urgent && !life.isStopped);
    } finally {
      shard.loops--;
    }
  }

  async #commitLarge(shard: Shard): Promise<void> {
    const { life } = this.#ports;
    for (const writer of shard.large) {
      if (!life.isStopped && writer.bytesToCommit !== undefined)
        await this.#commit([writer], { commits: 0, quick: false });
      shard.large.delete(writer);
      if (!life.isStopped && writer.bytesToCommit !== undefined) this.soon(writer);
    }
  }

  /** @param shard Takes the count and the speed of the commit. */
  async #commit(batch: Writer[], shard: Pick<Shard, 'commits' | 'quick'>): Promise<void> {
    const { shell, storage } = this.#ports;
    const commit = ++this.#begun;
    const turns = batch.reduce((sum, writer) => sum + weightOf(writer), 0);
    const writes = batch.map((writer) => writer.beginCommit());
    const startMs = shell.now();
    let refusals: (VertepError | undefined)[];
    shard.commits++;
    try {
      refusals = await storage.commit(writes);
    } catch (error) {
      for (const writer of batch) writer.commitFailed(error);
      return;
    } finally {
      shard.commits--;
    }
    const nowMs = shell.now();
    this.#succeeded++;
    shard.quick ||= nowMs - startMs <= QUICK_COMMIT_MS + turns * QUICK_MS_PER_TURN;
    batch.forEach((writer, index) =>
      refusals[index] ? writer.commitFailed(refusals[index]) : writer.commitSucceeded(commit, nowMs),
    );
  }
}

function worthOverlap(shard: Shard, turns: number): boolean {
  return shard.quick && turns >= FEWEST_TURNS_TO_OVERLAP;
}

/** A write with no entry counts as one turn. */
function weightOf({ turnsToCommit }: Writer): number {
  return Math.max(1, turnsToCommit);
}

/**
 * The writers of the next commit, or undefined if they had better wait for the one in flight to end. It moves those
 * with large writes to their own queue.
 */
function takeBatch(shard: Shard, actorsPerCommit: number): Writer[] | undefined {
  const half = shard.turns / 2;
  const mostTurns = shard.commits === 0 && worthOverlap(shard, half) ? half : Infinity;
  const batch: Writer[] = [];
  let turns = 0;
  let batchBytes = 0;
  for (const writer of shard.waiting) {
    const bytes = writer.bytesToCommit;
    if (bytes !== undefined && bytes >= LARGE_WRITE_BYTES && !writer.isCommitting) shard.large.add(writer);
    if (bytes === undefined || shard.large.has(writer)) shard.waiting.delete(writer);
    else if (!writer.isCommitting && (batchBytes < BYTES_PER_COMMIT || bytes <= SMALL_WRITE_BYTES)) {
      batchBytes += bytes;
      turns += weightOf(writer);
      if (batch.push(writer) === actorsPerCommit || turns >= mostTurns) break;
    }
  }
  if (shard.commits > 0 && !worthOverlap(shard, turns)) return undefined;
  for (const writer of batch) shard.waiting.delete(writer);
  shard.urgent = shard.waiting.size > 0;
  shard.turns = shard.urgent ? Math.max(shard.turns - turns, shard.waiting.size) : 0;
  return batch;
}
