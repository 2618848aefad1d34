import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_BACKOFF_MS = 50;
const LONGEST_BACKOFF_MS = 5000;

/** Waits longer after each failure in a row, but not past the signal. */
export function backOff(failures: number, signal: AbortSignal): Promise<void> {
  return pause(Math.min(FIRST_BACKOFF_MS * 2 ** failures, LONGEST_BACKOFF_MS), signal);
}

/** Waits, but not past the signal. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}

/** Runs the jobs of one key one after the other, and those of different keys side by side. */
export class Lanes {
  readonly #last = new Map<string, Promise<unknown>>();

  run<Result>(key: string, job: () => Promise<Result>): Promise<Result> {
    const result = (this.#last.get(key) ?? Promise.resolve()).then(job);
    const leave = (): void => {
      if (this.#last.get(key) === end) this.#last.delete(key);
    };
    const end: Promise<void> = result.then(leave, leave);
    this.#last.set(key, end);
    return result;
  }
}

/** Lets so many callers through at a time, in the order in which they came. */
export class Slots {
  #free: number;
  readonly #waiting = new Set<() => void>();

  constructor(count: number) {
    this.#free = count;
  }

  async take(): Promise<void> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.add(resolve));
  }

  give(): void {
    const [next] = this.#waiting;
    if (next && this.#waiting.delete(next)) next();
    else this.#free++;
  }
}
