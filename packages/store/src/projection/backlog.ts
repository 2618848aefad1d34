import { pause } from './pause.js';
import type { Projector } from './projector.js';

const MAX_RETRY_MS = 30_000;

/** What has been committed and not yet projected. It works itself off, and retries until it has. */
export class Backlog {
  readonly #projector: Projector;
  readonly #retryMs: number;
  readonly #onError: (error: unknown) => void;
  readonly #stopping = new AbortController();
  readonly #actors = new Set<string>();
  #hasCharts = false;
  /** An earlier process may have died between a commit and its projection, so everything is checked once. */
  #hasEverything = true;
  #attempt: Promise<void> | undefined;
  #working: Promise<void> | undefined;

  constructor(projector: Projector, retryMs: number, onError: (error: unknown) => void) {
    this.#projector = projector;
    this.#retryMs = retryMs;
    this.#onError = onError;
    this.#wake();
  }

  addActors(addresses: readonly string[]): void {
    for (const address of addresses) this.#actors.add(address);
    this.#wake();
  }

  addCharts(): void {
    this.#hasCharts = true;
    this.#wake();
  }

  /** Resolves when all that was added before the call is projected. Rejects if an attempt fails. */
  async flush(): Promise<void> {
    // An attempt under way has not taken what was added since it began.
    await this.#attempt;
    await this.#attemptOnce();
  }

  /** Makes a last attempt. What it leaves is found by the check that the next backlog starts with. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#working;
    this.#hasEverything = false;
    await this.flush().catch(this.#onError);
  }

  #wake(): void {
    if (this.#hasWork()) this.#working ??= this.#work();
  }

  #hasWork(): boolean {
    return (
      !this.#stopping.signal.aborted && (this.#hasEverything || this.#hasCharts || this.#actors.size > 0)
    );
  }

  async #work(): Promise<void> {
    for (let failures = 0; this.#attempt || this.#hasWork();) {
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
    const [hasEverything, hasCharts, actors] = [this.#hasEverything, this.#hasCharts, [...this.#actors]];
    this.#hasEverything = this.#hasCharts = false;
    this.#actors.clear();
    try {
      if (hasEverything) await this.#projector.runOnce({ signal: this.#stopping.signal });
      if (hasCharts) await this.#projector.runForCharts();
      await this.#projector.runFor(actors);
    } catch (error) {
      this.#hasEverything = hasEverything;
      this.#hasCharts ||= hasCharts;
      for (const address of actors) this.#actors.add(address);
      throw error;
    }
  }
}
