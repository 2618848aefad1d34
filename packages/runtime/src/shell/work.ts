import { type Shell, sleep } from './shell.js';

/** Counts a node's calls in flight and tasks to run, so that it can tell when it is idle. */
export class Work {
  #inFlight = 0;
  #begun = 0;
  #waiting: (() => void)[] = [];
  readonly #shell: Shell;
  /** Takes a failure that nobody waits for. */
  readonly report: (error: unknown) => void;

  constructor(shell: Shell, report: (error: unknown) => void) {
    this.#shell = shell;
    this.report = report;
  }

  /** Counts something until `end` is called. */
  begin(): void {
    this.#inFlight++;
    this.#begun++;
  }

  end(): void {
    if (--this.#inFlight === 0) for (const resolve of this.#waiting.splice(0)) resolve();
  }

  /** Counts a call whose outcome the caller handles. */
  async track<T>(call: Promise<T>): Promise<T> {
    this.begin();
    try {
      return await call;
    } finally {
      this.end();
    }
  }

  /** Counts a call that nobody waits for. Its failure is reported. */
  run(call: Promise<unknown>): void {
    this.track(call).catch(this.report);
  }

  /** Reports the failure of a call that may take any time, and so does not count. */
  detach(call: Promise<unknown>): void {
    call.catch(this.report);
  }

  /** Resolves once a whole round of the event loop has passed with nothing in flight. */
  async idle(): Promise<void> {
    for (let begun = -1; begun !== this.#begun || this.#inFlight > 0;) {
      if (this.#inFlight > 0) await new Promise<void>((resolve) => this.#waiting.push(resolve));
      begun = this.#begun;
      await sleep(this.#shell, 0);
    }
  }
}
