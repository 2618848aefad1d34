import TinyQueue from 'tinyqueue';

/** Something that will happen. Clear `run` to call it off. */
export interface Scheduled {
  atMs: number;
  order: number;
  run: (() => void) | undefined;
}

/** Simulated time. It runs one event, lets every promise job that follows from it finish, and takes the next. */
export class Scheduler {
  /** Milliseconds since the run began. It never jumps; the wall clocks of processes do. */
  nowMs = 0;
  /** How many events have run. */
  events = 0;
  #order = 0;
  readonly #queue = new TinyQueue<Scheduled>([], (a, b) => a.atMs - b.atMs || a.order - b.order);

  after(delayMs: number, run: () => void): Scheduled {
    const event = { atMs: this.nowMs + Math.max(0, delayMs), order: this.#order++, run };
    this.#queue.push(event);
    return event;
  }

  sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.after(delayMs, resolve));
  }

  /** Runs events until `done` says so, or none is left. Rejects with whatever an event throws. */
  runUntil(done: () => boolean): Promise<void> {
    return new Promise((resolve, reject) => {
      // A tick that a promise job queues runs only when no promise job is left, and costs no trip round the loop.
      const afterJobs = (): void => process.nextTick(step);
      const settled = Promise.resolve();
      const step = (): void => {
        try {
          if (done() || !this.#runNext()) resolve();
          else void settled.then(afterJobs);
        } catch (error) {
          reject(error);
        }
      };
      void settled.then(afterJobs);
    });
  }

  #runNext(): boolean {
    for (let event; (event = this.#queue.pop());) {
      if (!event.run) continue;
      this.nowMs = event.atMs;
      this.events++;
      event.run();
      return true;
    }
    return false;
  }
}
