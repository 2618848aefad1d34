import { Queue } from '../common/queue.js';
import type { Shell } from '../shell/shell.js';
import type { Work } from '../shell/work.js';

/** Each kind gets one slice of each round, in this order. */
const KINDS = ['sends', 'turns', 'jobs', 'loads', 'snapshots', 'reads'] as const;

/** A slice ends after this long, or after this many steps, since a virtual clock stands still. */
const SLICE_MS = 1;
const STEPS_PER_SLICE = 4096;

/** A step that cannot be split may take this long. While actors are busy, its kind then rests for twice as long. */
const LONG_STEP_MS = 4;
const BUSY_FOR_MS = 100;

/** What a chore is for. */
export type ChoreKind = (typeof KINDS)[number];

/** Work that is done a little at a time. */
export interface Chore {
  /** Does a little, and says whether there is more. */
  step(nowMs: number): boolean;
}

/** Work that pauses at each `yield`. If it yields a promise, it goes on once that has settled. */
export type Steps<Result> = Generator<Promise<unknown> | void, Result>;

interface ChoreQueue {
  kind: ChoreKind;
  chores: Queue<Chore>;
  isResting: boolean;
}

/**
 * Shares the thread in time slices. Each kind of work has a queue, and no kind starves another. The event loop gets a
 * turn between rounds, so the store's answers and new messages wait for one round at most.
 */
export class Scheduler {
  readonly #shell: Shell;
  readonly #work: Work;
  readonly #queues: ChoreQueue[] = KINDS.map((kind) => ({ kind, chores: new Queue(), isResting: false }));
  #isRoundDue = false;
  #lastTurnAtMs = -Infinity;

  constructor(shell: Shell, work: Work) {
    this.#shell = shell;
    this.#work = work;
  }

  add(kind: ChoreKind, chore: Chore): void {
    this.#queues[KINDS.indexOf(kind)]!.chores.push(chore);
    this.#planRound();
  }

  /** Calls back in a slice of this kind. */
  soon(kind: ChoreKind, callback: () => void): void {
    this.add(kind, { step: () => (callback(), false) });
  }

  /** Runs steps in slices of this kind, to their result. */
  run<Result>(kind: ChoreKind, steps: Steps<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const resume = (): void => this.add(kind, chore);
      const chore: Chore = {
        step() {
          try {
            const { done, value } = steps.next();
            if (done) resolve(value);
            else if (value) value.then(resume, reject);
            return !done && !value;
          } catch (error) {
            reject(error);
            return false;
          }
        },
      };
      resume();
    });
  }

  #planRound(): void {
    if (this.#isRoundDue) return;
    this.#isRoundDue = true;
    this.#work.begin();
    this.#shell.defer(this.#round);
  }

  readonly #round = (): void => {
    for (const queue of this.#queues) if (queue.chores.size > 0 && !queue.isResting) this.#runSlice(queue);
    this.#isRoundDue = false;
    if (this.#queues.some(({ chores, isResting }) => chores.size > 0 && !isResting)) this.#planRound();
    this.#work.end();
  };

  #runSlice(queue: ChoreQueue): void {
    const { chores } = queue;
    const first = chores.peek();
    const startMs = this.#shell.now();
    let nowMs = startMs;
    for (
      let steps = 0;
      chores.size > 0 && steps < STEPS_PER_SLICE && Math.abs(nowMs - startMs) <= SLICE_MS;
      steps++
    ) {
      if (!this.#step(chores.peek()!, nowMs)) chores.shift();
      nowMs = this.#shell.now();
    }
    // A chore that had the whole slice goes to the back. One that was cut short keeps its place.
    if (chores.size > 1 && chores.peek() === first) chores.push(chores.shift()!);
    if (queue.kind === 'turns') this.#lastTurnAtMs = nowMs;
    else if (
      nowMs - startMs >= LONG_STEP_MS &&
      startMs - this.#lastTurnAtMs < BUSY_FOR_MS &&
      queue.kind !== 'sends'
    )
      this.#rest(queue, Math.min(2 * (nowMs - startMs), BUSY_FOR_MS));
  }

  #step(chore: Chore, nowMs: number): boolean {
    try {
      return chore.step(nowMs);
    } catch (error) {
      this.#work.report(error);
      return false;
    }
  }

  #rest(queue: ChoreQueue, ms: number): void {
    // A virtual clock moves only when it is told to, so nothing would end the rest.
    if (this.#shell.clock) return;
    queue.isResting = true;
    this.#work.begin();
    this.#shell.setTimer(ms, () => {
      queue.isResting = false;
      this.#planRound();
      this.#work.end();
    });
  }
}
