import { MemoryStore } from '@vertep/store';
import { Ledger } from './ledger.js';
import { loadRuntime } from './load-runtime.js';
import { Random } from './random.js';
import { Scheduler } from './scheduler.js';

/** What every wall clock shows when a run begins. */
export const START_MS = Date.UTC(2030, 0, 1);

/** No run needs this many events. One that has them is spinning. */
const MOST_EVENTS = 2_000_000;

/** A guarantee that did not hold. */
export interface Violation {
  /** The name of the check, such as `exactly-once`. */
  check: string;
  message: string;
}

/** What one seed did. */
export interface Outcome {
  seed: number;
  /** Committed journal entries. */
  turns: number;
  /** How often each kind of fault struck. */
  faults: Record<string, number>;
  violation: Violation | undefined;
}

/** Takes one line of a trace. */
export type Tracer = (line: string) => void;

/** What the processes of one run share: time, chance, the store, and the record of what went wrong. */
export class World {
  readonly seed: number;
  readonly random: Random;
  readonly scheduler: Scheduler = new Scheduler();
  /** The store itself. Nodes reach it only through a `FaultyStore`. */
  readonly store: MemoryStore = new MemoryStore({ now: () => START_MS + this.scheduler.nowMs });
  readonly ledger: Ledger = new Ledger(this);
  /** Adds a line to the trace. Call it as `trace?.(…)`, so that a run without one builds no text. */
  readonly trace: ((who: string, what: string) => void) | undefined;
  /** Set when the faults have stopped. */
  calm = false;
  /** The first violation, which ends the run. */
  violation: Violation | undefined;
  readonly #faults: Record<string, number> = {};
  #serial = 0;

  constructor(seed: number, tracer?: Tracer) {
    this.seed = seed;
    this.random = new Random(seed);
    this.trace =
      tracer &&
      ((who, what) =>
        tracer(`${(this.scheduler.nowMs / 1000).toFixed(3).padStart(8)} ${who.padEnd(6)} ${what}`));
  }

  /** A number that this run has not given before. */
  serial(): number {
    return ++this.#serial;
  }

  /** Decides whether a fault strikes now, and counts it if so. None does once the world is calm. */
  strikes(kind: string, probability: number, who: string): boolean {
    if (this.calm || !this.random.chance(probability)) return false;
    this.countFault(kind, who);
    return true;
  }

  countFault(kind: string, who: string): void {
    this.#faults[kind] = (this.#faults[kind] ?? 0) + 1;
    this.trace?.(who, `FAULT ${kind}`);
  }

  violate(check: string, message: string): void {
    if (this.violation) return;
    this.violation = { check, message };
    this.trace?.('check', `VIOLATION ${check}: ${message}`);
  }

  /** Runs a task that nobody waits for. Its failure is a violation. */
  spawn(task: Promise<unknown>): void {
    task.catch((error: unknown) => this.#unexpected(error));
  }

  /** Runs a scenario to its end or to the first violation. */
  async run(scenario: () => Promise<void>): Promise<Outcome> {
    await loadRuntime();
    let ended = false;
    const over = (): boolean => ended || this.violation !== undefined || this.scheduler.events > MOST_EVENTS;
    const unexpected = (error: unknown): void => this.#unexpected(error);
    process.on('unhandledRejection', unexpected);
    this.spawn(scenario().then(() => (ended = true)));
    await this.scheduler.runUntil(over).catch(unexpected);
    // Node reports unhandled rejections only once its ticks have run out.
    await new Promise((resolve) => setImmediate(resolve));
    process.off('unhandledRejection', unexpected);
    if (!ended) this.violate('progress', `The run had not ended after ${this.scheduler.events} events.`);
    return { seed: this.seed, turns: this.ledger.turns, faults: this.#faults, violation: this.violation };
  }

  #unexpected(error: unknown): void {
    this.sawError(error instanceof Error ? (error.stack ?? error.message) : String(error));
  }

  /** An error that no fault explains. If the runtime found that replay diverges, that is a broken guarantee. */
  sawError(text: string): void {
    this.violate(/Replay of \S+ diverges/.test(text) ? 'agreement' : 'unexpected-error', text);
  }
}
