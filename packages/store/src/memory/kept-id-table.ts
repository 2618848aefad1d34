import { type KeptIds, keptPosition, splitId } from '../deletion/kept-ids.js';
import { SortedSet, compareText } from './sorted-set.js';

/** The ids that one actor's compactions have kept. */
export class KeptIdTable {
  readonly #runs = new SortedSet<KeptIds>((a, b) => compareText(a.stem, b.stem) || a.last - b.last);
  readonly #expiring = new Set<KeptIds>();

  add(runs: readonly KeptIds[], nowMs: number): void {
    for (const run of this.#expiring) {
      if (run.untilMs! >= nowMs) break;
      this.#expiring.delete(run);
      this.#runs.delete(run);
    }
    for (const run of structuredClone(runs)) {
      this.#runs.add(run);
      if (run.untilMs !== null) this.#expiring.add(run);
    }
  }

  positionOf(messageId: string): number | undefined {
    const [stem, number] = splitId(messageId);
    const [run] = this.#runs.after({ stem, last: number - 1 } as KeptIds);
    return run?.stem === stem ? keptPosition(run, number) : undefined;
  }

  all(): Iterable<KeptIds> {
    return this.#runs.after(undefined);
  }
}
