import { signatureOf } from './tree.js';
import type { ChartTimer } from './chart-timers.js';

/** Gives the id that a state of the old chart has in the new one. */
export type Rename = (id: string) => string;

const UNCHANGED: Rename = (id) => id;

/** Whether an old and a new `after` timer do the same, or at least lead to the same states. */
export function leadAlike(old: ChartTimer, next: ChartTimer, rename: Rename): boolean {
  const targets = targetsOf(old, rename);
  return (
    effectOf(old, rename) === effectOf(next, UNCHANGED) ||
    (targets !== '' && targets === targetsOf(next, UNCHANGED))
  );
}

/**
 * Pairs `after` timers of the old chart with those of the new that mean the same. A pair always has one delay. Where
 * several have it, their transitions tell them apart.
 * @param inSameState Whether both lists are of one state. Only then may a timer's transition have been edited.
 */
export function pairTimers(
  olds: readonly ChartTimer[],
  nexts: readonly ChartTimer[],
  rename: Rename,
  inSameState: boolean,
): Map<ChartTimer, ChartTimer> {
  const pairs = new Map<ChartTimer, ChartTimer>();
  const [oldLeft, nextLeft] = [new Set(olds), new Set(nexts)];
  const pair = (old: ChartTimer, next: ChartTimer): void => {
    pairs.set(old, next);
    oldLeft.delete(old);
    nextLeft.delete(next);
  };
  const pairIfOnly = (fit: (old: ChartTimer, next: ChartTimer) => boolean): void => {
    for (const old of oldLeft) {
      const [next, ...others] = [...nextLeft].filter((each) => fit(old, each));
      if (next && others.length === 0 && [...oldLeft].every((each) => each === old || !fit(each, next)))
        pair(old, next);
    }
  };
  for (const old of olds) {
    const twin = [...nextLeft].find(
      (next) => old.delayKey === next.delayKey && effectOf(old, rename) === effectOf(next, UNCHANGED),
    );
    if (twin) pair(old, twin);
  }
  pairIfOnly((old, next) => old.delayKey === next.delayKey && leadAlike(old, next, rename));
  // If either transition is also found under another delay, the timer may have been moved and not edited.
  if (inSameState) pairIfOnly((old, next) => old.delayKey === next.delayKey || leadAlike(old, next, rename));
  return new Map([...pairs].filter(([old, next]) => old.delayKey === next.delayKey));
}

function targetsOf({ transitions = [] }: ChartTimer, rename: Rename): string {
  return transitions.flatMap(({ targets }) => targets.map(rename)).join(' ');
}

function effectOf({ transitions = [] }: ChartTimer, rename: Rename): string {
  return signatureOf(
    transitions.map(({ cond, targets, type, actions }) => [cond, targets.map(rename), type, actions]),
  );
}
