import { statesOf } from '@vertep/core';
import type { StateChange } from '@vertep/store';
import type { ChartSource } from '../../actor/state/chart-version.js';

/** Works out active atomic states in document order, from the sets of states that a store keeps. */
export class Configurations {
  readonly #charts: Pick<ChartSource, 'version'>;
  /** For each version, the place in the document of each atomic state. */
  readonly #places = new Map<string, Map<string, number>>();

  constructor(charts: Pick<ChartSource, 'version'>) {
    this.#charts = charts;
  }

  /** Whether the version's chart has been read. If not, the registry must have it before the other calls. */
  knows(version: string): boolean {
    return this.#places.has(version);
  }

  of(version: string, states: readonly string[]): string[] {
    const places = this.#placesIn(version);
    return states.filter((id) => places.has(id)).sort((a, b) => places.get(a)! - places.get(b)!);
  }

  /** The configuration after a change that keeps the version. */
  after(version: string, before: readonly string[], change: StateChange | undefined): readonly string[] {
    if (!change || change.entered.length + change.exited.length === 0) return before;
    const exited = new Set(change.exited);
    return this.of(version, [...before.filter((id) => !exited.has(id)), ...change.entered]);
  }

  #placesIn(version: string): Map<string, number> {
    let places = this.#places.get(version);
    if (!places) {
      const atomic = Array.from(statesOf(this.#charts.version(version).machine.chart)).filter(({ states }) =>
        states.every(({ kind }) => kind === 'history'),
      );
      this.#places.set(version, (places = new Map(atomic.map(({ id }, place) => [id, place]))));
    }
    return places;
  }
}
