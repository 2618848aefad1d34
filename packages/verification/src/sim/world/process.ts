import type { Logger, Shell } from '@vertep/runtime';
import { START_MS, type World } from './world.js';

/** A machine's wall clock, which outlasts its processes. */
export interface WallClock {
  skewMs: number;
}

/** The errors that a node may log when nothing is wrong with it: the workloads have messages that fail their turn. */
const EXPECTED_ERROR = /^A turn failed .*scriptSteps/s;

/**
 * One life of an operating-system process. All that it waits for comes through `after`, so killing it is a
 * crash: no code of its node runs again, not even a `finally`.
 */
export class SimProcess {
  readonly world: World;
  readonly name: string;
  readonly shell: Shell;
  readonly logger: Logger;
  alive = true;
  /** Errors that this process may log without failing the run. */
  expectedErrors: RegExp[] = [EXPECTED_ERROR];
  #frozenUntilMs = 0;
  #callsLeft = Infinity;
  readonly #onDeath = new Set<() => void>();

  constructor(world: World, name: string, clock: WallClock = { skewMs: 0 }) {
    this.world = world;
    this.name = name;
    this.shell = {
      now: () => START_MS + world.scheduler.nowMs + clock.skewMs,
      setTimer: (delayMs, callback) => this.after(Math.ceil(delayMs), callback),
      defer: (callback) => void this.after(0, callback),
      random: () => world.random.next(),
      randomId: () => `id${String(world.serial()).padStart(9, '0')}`,
    };
    const log = (level: string, message: string, details?: Record<string, unknown>): void => {
      const actor = details?.['actor'];
      if (this.alive) world.trace?.(name, `${level} ${typeof actor === 'string' ? actor : ''} ${message}`);
    };
    this.logger = {
      info: () => {},
      warn: (message, details) => log('warns', message, details),
      error: (message, details) => {
        log('logs', message, details);
        if (!this.alive || this.expectedErrors.some((pattern) => pattern.test(message))) return;
        const { error, actor = name } = details ?? {};
        world.sawError(`${String(actor)}: ${error instanceof Error ? error.stack : message}`);
      },
    };
  }

  /**
   * Calls back after a span of time, if the process is alive then, and not before it has thawed.
   * @returns A function that calls it off.
   */
  after(delayMs: number, callback: () => void): () => void {
    const { scheduler } = this.world;
    const run = (): void => {
      if (!this.alive) return;
      if (this.#frozenUntilMs <= scheduler.nowMs) callback();
      else event = scheduler.after(this.#frozenUntilMs - scheduler.nowMs, run);
    };
    let event = scheduler.after(delayMs, run);
    return () => (event.run = undefined);
  }

  sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.after(delayMs, resolve));
  }

  /** Call this before each act that others could see. It gives false if the process has died, perhaps just now. */
  acts(): boolean {
    if (this.alive && !this.world.calm && --this.#callsLeft < 0) {
      this.world.countFault('crash', this.name);
      this.kill();
    }
    return this.alive;
  }

  /** Has the process crash between two of its acts, after this many more. */
  crashAfter(acts: number): void {
    this.#callsLeft = acts;
  }

  kill(): void {
    if (!this.alive) return;
    this.alive = false;
    for (const callback of this.#onDeath) callback();
  }

  /** Suspends it, as SIGSTOP or a long garbage collection does. */
  freeze(spanMs: number): void {
    this.#frozenUntilMs = this.world.scheduler.nowMs + spanMs;
  }

  /** @returns A function that takes the callback back. */
  onDeath(callback: () => void): () => void {
    this.#onDeath.add(callback);
    return () => this.#onDeath.delete(callback);
  }

  /** Makes a call into the process from outside. If it dies before it has answered, the call rejects. */
  call<Result>(request: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const lost = (): void => reject(CONNECTION_LOST);
      if (!this.alive) return lost();
      const forget = this.onDeath(lost);
      const answer =
        <Value>(settle: (value: Value) => void) =>
        (value: Value): void => {
          if (!this.acts()) return;
          forget();
          settle(value);
        };
      this.after(0, () => request().then(answer(resolve), answer(reject)));
    });
  }
}

/** What a caller gets whose process died. */
export const CONNECTION_LOST = new Error('The connection was lost.');
