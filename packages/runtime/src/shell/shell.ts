import { follow } from './abort.js';
import { realShell } from './real.js';
import { VirtualClock } from './virtual.js';

/** All the time, scheduling and randomness that a node uses. */
export interface Shell {
  /** The wall clock, in milliseconds since the epoch. It may jump either way. */
  now(): number;
  /**
   * Calls back once a span of time has passed, whatever the wall clock does. A `background` timer is
   * housekeeping: it keeps no process alive, and virtual time does not stop for it.
   * @returns A function that cancels the timer.
   */
  setTimer(delayMs: number, callback: () => void, options?: { background?: boolean }): () => void;
  /** Calls back as soon as the promise jobs that are ready have run. */
  defer(callback: () => void): void;
  /** A number from 0 up to 1. */
  random(): number;
  /** Eleven or more base64url characters that no other call, in any process, will give. */
  randomId(): string;
  /** Set on a virtual shell. */
  readonly clock?: VirtualClock;
}

/** The shells that come with the runtime. */
export const Shell = {
  /** The real clock, on a server or in a browser. */
  real: (): Shell => realShell(),

  /** A clock that moves only when told to. */
  virtualTime(startMs: number = 0): { shell: Shell; clock: VirtualClock } {
    const clock = new VirtualClock(startMs);
    const shell: Shell = {
      ...realShell(),
      now: () => clock.now(),
      setTimer: (delayMs, callback, options) => clock.setTimer(delayMs, callback, options),
      clock,
    };
    return { shell, clock };
  },
};

/** Resolves after a span of time, or as soon as the signal aborts. */
export function sleep(shell: Shell, delayMs: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    if (delayMs <= 0) return shell.defer(resolve);
    const finish = (): void => {
      cancel();
      stopFollowing?.();
      resolve();
    };
    const cancel = shell.setTimer(delayMs, finish);
    const stopFollowing = signal && follow(signal, finish);
  });
}
