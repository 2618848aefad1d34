import type { Outcome } from './world/world.js';

const PROGRESS_EVERY_MS = 30_000;

/** Adds up the outcomes of a run's seeds. It prints each violation at once, since a long run may be cut short. */
export class Tally {
  readonly #script: string;
  readonly #planned: number;
  readonly #faultsByKind = new Map<string, number>();
  readonly #totals = { seeds: 0, turns: 0, faults: 0, violations: 0 };
  #lowestFailed = Infinity;
  #shownAtMs = performance.now();

  /** @param script The npm script that runs the seeds. */
  constructor(script: string, planned: number) {
    this.#script = script;
    this.#planned = planned;
  }

  add({ seed, turns, faults, violation }: Outcome): void {
    this.#totals.seeds++;
    this.#totals.turns += turns;
    for (const [kind, count] of Object.entries(faults)) {
      this.#faultsByKind.set(kind, (this.#faultsByKind.get(kind) ?? 0) + count);
      this.#totals.faults += count;
    }
    if (violation) {
      this.#totals.violations++;
      this.#lowestFailed = Math.min(this.#lowestFailed, seed);
      console.log(`seed ${seed} violates ${violation.check}: ${violation.message}`);
    }
    if (performance.now() < this.#shownAtMs + PROGRESS_EVERY_MS) return;
    this.#shownAtMs = performance.now();
    const residentMb = Math.round(process.memoryUsage.rss() / 2 ** 20);
    console.error(`So far: ${this.#summary()}, in ${Math.round(process.uptime())} s and ${residentMb} MB`);
  }

  /** Prints the totals, and gives whether every seed ran and passed. */
  report(): boolean {
    const { seeds, violations } = this.#totals;
    for (const kind of Array.from(this.#faultsByKind.keys()).sort())
      console.log(`${String(this.#faultsByKind.get(kind)).padStart(9)}  ${kind}`);
    if (violations > 0 && seeds > 1)
      console.log(`For a trace: npm run ${this.#script} -- --seed ${this.#lowestFailed}`);
    console.log(this.#summary());
    return violations === 0 && seeds === this.#planned;
  }

  #summary(): string {
    const { seeds, turns, faults, violations } = this.#totals;
    return `seeds ${seeds}, turns ${turns}, faults ${faults}, violations ${violations}`;
  }
}
