import type { Chart } from '@vertep/core';
import { type Migration, type Move, renamed } from './migration.js';
import { lineOf, treeOf } from './tree.js';
import { type ChartTimer, isPositional } from './chart-timers.js';
import { type Rename, leadAlike, pairTimers } from './pair-timers.js';

/** What an `after` timer becomes: one of the new chart, nothing, or perhaps one of several. */
export type Fate = { heir: ChartTimer | null } | { candidates: ChartTimer[] };

/** Matches the `after` timers of two charts, whose names are only positions, by what they mean. */
export class AfterTimers {
  /** The timers of the new chart that no timer of the old one becomes. */
  readonly newcomers: Set<ChartTimer>;
  readonly #to: Chart;
  readonly #rename: Rename;
  /** The old chart's, by state, less those that `mapTimers` names. */
  readonly #olds = new Map<string, ChartTimer[]>();
  /** Those that have an heir in their own state. */
  readonly #pairs = new Map<ChartTimer, ChartTimer>();
  /** The newcomers before any was found to follow a timer from another state. */
  readonly #unpaired: ChartTimer[];

  constructor(migration: Migration, to: Chart, olds: readonly ChartTimer[], nexts: readonly ChartTimer[]) {
    const { mapTimers = {} } = migration;
    this.#to = to;
    this.#rename = (id) => renamed(migration, id);
    const spokenFor = new Set(Object.values(mapTimers));
    for (const old of olds) {
      if (Object.hasOwn(mapTimers, old.event)) continue;
      if (isAfter(old)) this.#olds.set(old.stateId, [...this.of(old.stateId), old]);
      else spokenFor.add(old.event);
    }
    const free = nexts.filter(({ event }) => !spokenFor.has(event));
    for (const [stateId, timers] of this.#olds) {
      const there = free.filter((next) => next.transitions && next.stateId === this.#rename(stateId));
      for (const [old, next] of pairTimers(timers, there, this.#rename, true)) this.#pairs.set(old, next);
    }
    const heirs = new Set(this.#pairs.values());
    this.#unpaired = free.filter((next) => !heirs.has(next));
    this.newcomers = new Set(this.#unpaired);
  }

  /** The `after` timers of a state of the old chart that need matching. */
  of(stateId: string): ChartTimer[] {
    return this.#olds.get(stateId) ?? [];
  }

  fateOf(old: ChartTimer, { before, after }: Move): Fate {
    const home = this.#rename(old.stateId);
    if (after.includes(home)) {
      const heir = this.#pairs.get(old);
      return heir
        ? { heir }
        : this.#goneUnless(this.#unpaired.filter((next) => this.#mayReplace(next, old, home)));
    }
    // Its state is not active any more, so one of those that have become active may have taken its place.
    const stayed = new Set(before.map(this.#rename));
    const active = [...this.#pairs.values(), ...this.#unpaired].filter(({ stateId }) =>
      after.includes(stateId),
    );
    const arrived = active.filter((next) => !stayed.has(next.stateId) || this.#unpaired.includes(next));
    const ofStates = arrived.filter(({ transitions }) => transitions);
    const pairs = pairTimers(this.of(old.stateId), ofStates, this.#rename, false);
    const heir = pairs.get(old);
    if (!heir) return this.#goneUnless(arrived.filter((next) => ![...pairs.values()].includes(next)));
    this.newcomers.delete(heir);
    return { heir };
  }

  #goneUnless(candidates: ChartTimer[]): Fate {
    return candidates.length === 0 ? { heir: null } : { candidates };
  }

  /** Whether a new timer is near enough to an old one, in place or in meaning, to be what it was turned into. */
  #mayReplace(next: ChartTimer, old: ChartTimer, home: string): boolean {
    const places = treeOf(this.#to);
    return (
      next.delayKey === old.delayKey ||
      leadAlike(old, next, this.#rename) ||
      lineOf(places.get(home)).includes(next.stateId) ||
      lineOf(places.get(next.stateId)).includes(home)
    );
  }
}

/** Whether a timer is one that `after` declares without a name. */
export function isAfter({ event, transitions }: ChartTimer): boolean {
  return transitions !== undefined && isPositional(event);
}
