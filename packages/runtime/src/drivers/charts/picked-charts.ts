import { type ChartLoader, messageOf } from '@vertep/core';
import { StorageError } from '@vertep/store';
import type { Chart } from '@vertep/core';
import { ChartNotLoaded } from '../../actor/state/on-first-use.js';

type Picked = { version: string } | { error: string };

/** The charts that `<invoke srcexpr>` has picked. A node reads each file once, and stores it as a version. */
export class PickedCharts {
  readonly #store: (chart: Chart) => Promise<string>;
  readonly #picked = new WeakMap<ChartLoader, Map<string, Picked>>();

  constructor(store: (chart: Chart) => Promise<string>) {
    this.#store = store;
  }

  pick(loader: ChartLoader | undefined, src: string): Picked {
    if (!loader) return { error: `${src} cannot be read, since the chart did not come from loadChart.` };
    const picked = this.#picked.get(loader) ?? new Map<string, Picked>();
    this.#picked.set(loader, picked);
    const result = picked.get(src);
    if (result) return result;
    throw new ChartNotLoaded(
      loader(src)
        .then(this.#store)
        .then(
          (version) => void picked.set(src, { version }),
          (error: unknown) => {
            // A storage fault is not the chart's, so it is retried rather than journaled.
            if (error instanceof StorageError) throw error;
            picked.set(src, { error: messageOf(error) });
          },
        ),
    );
  }
}
