import { pause } from './pause.js';
import type { Projection } from './projection.js';

const MAX_RETRY_MS = 30_000;
const LAST_ATTEMPT_MS = 5000;

/** What a write may have left for a projection to do, besides reading the feed. */
export interface Chores {
  /** Those whose dead letters have changed. */
  actors?: readonly string[];
  charts?: boolean;
}

/** Runs a projection whenever something has been written, and retries until it has succeeded. */
export class Backlog {
  readonly #projection: Projection;
  readonly #retryMs: number;
  readonly #onError: (error: unknown) => void;
  readonly #stopping = new AbortController();
  readonly #actors = new Set<string>();
  #signal: AbortSignal = this.#stopping.signal;
  #hasWork = false;
  #hasCharts = true;
  /** An earlier process may have died between a commit and its projection, so all dead letters are checked once. */
  #hasLetters = true;
  #attempt: Promise<void> | undefined;
  #working: Promise<void> | undefined;

  constructor(projection: Projection, retryMs: number, onError: (error: unknown) => void) {
    this.#projection = projection;
    this.#retryMs = retryMs;
    this.#onError = onError;
    this.add({});
  }

  add({ actors = [], charts = false }: Chores): void {
    for (const address of actors) this.#actors.add(address);
    this.#hasCharts ||= charts;
    this.#hasWork = true;
    if (!this.#stopping.signal.aborted) this.#working ??= this.#work();
  }

  /** Resolves when all that was committed before the call is projected. Rejects if an attempt fails. */
  async flush(): Promise<void> {
    // An attempt under way has not taken what was added since it began.
    await this.#attempt;
    await this.#attemptOnce();
  }

  /** Makes a last attempt, of a few seconds. The next backlog finds what that leaves. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#working;
    this.#signal = AbortSignal.timeout(LAST_ATTEMPT_MS);
    await this.flush().catch(this.#onError);
  }

  async #work(): Promise<void> {
    for (let failures = 0; this.#attempt || (this.#hasWork && !this.#stopping.signal.aborted);) {
      try {
        await this.#attemptOnce();
        failures = 0;
      } catch (error) {
        this.#onError(error);
        await pause(Math.min(this.#retryMs * 2 ** failures++, MAX_RETRY_MS), this.#stopping.signal);
      }
    }
    this.#working = undefined;
  }

  #attemptOnce(): Promise<void> {
    return (this.#attempt ??= this.#project().finally(() => (this.#attempt = undefined)));
  }

  async #project(): Promise<void> {
    const [letters, charts, actors] = [this.#hasLetters, this.#hasCharts, [...this.#actors]];
    const signal = this.#signal;
    this.#hasWork = this.#hasCharts = false;
    this.#actors.clear();
    try {
      await this.#projection.run({ feed: true, letters, charts, actors, signal });
      if (signal.aborted) this.add({ actors });
      else this.#hasLetters = false;
    } catch (error) {
      this.add({ actors, charts });
      throw error;
    }
  }
}
