import { nextLoopTurn } from './host.js';

const SLICE_MS = 1;

/** Lets long work share its thread: `if (slice.isOver) await slice.next()` between small steps. */
export class TimeSlice {
  #endMs = performance.now() + SLICE_MS;

  /** Whether the work has had the thread for a millisecond. */
  get isOver(): boolean {
    return performance.now() >= this.#endMs;
  }

  /** Lets all else that is ready run, and begins a new slice. */
  async next(): Promise<void> {
    await nextLoopTurn();
    this.#endMs = performance.now() + SLICE_MS;
  }
}
