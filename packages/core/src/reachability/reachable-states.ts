import { internalsOf, type Machine } from '../compile/machine.js';
import { domainOf } from '../configuration/plan.js';
import { isHistory, type State } from '../configuration/state.js';

/**
 * The ids of the states that may become active, whatever guards say, without listing configurations.
 * It may have too many, never too few. History states are never active, so it has none.
 */
export function reachableStates(machine: Machine): Set<string> {
  const { root } = internalsOf(machine);
  const search = new Search();
  search.aim(root, root.defaultTargets);
  for (let task = search.tasks.pop(); task; task = search.tasks.pop()) task();
  return new Set([...search.reached].map((state) => state.id));
}

class Search {
  readonly reached = new Set<State>();
  /** Work is put off rather than recursed into, since a chain of transitions can be as long as the chart. */
  readonly tasks: (() => void)[] = [];
  readonly #targeted = new Set<State>();
  /** For a parallel state, the regions that nothing has yet entered by default. */
  readonly #untargetedRegions = new Map<State, Set<State>>();
  /** States with a shallow history in use, which enters by default any child that was ever active. */
  readonly #resumable = new Set<State>();

  /** Follows a transition to `targets` inside `domain`. */
  aim(domain: State, targets: readonly State[]): void {
    const onTheWay = new Set<State>();
    for (const target of targets) {
      this.#target(target);
      for (let state = target; state.index > domain.index; state = state.parent!) onTheWay.add(state);
    }
    for (const state of onTheWay) {
      if (!isHistory(state)) this.#reach(state);
      if (state.kind !== 'parallel') continue;
      const regions = this.#untargetedRegions.get(state) ?? new Set(state.children);
      this.#untargetedRegions.set(state, regions);
      for (const region of regions) {
        if (onTheWay.has(region)) continue;
        regions.delete(region);
        this.#target(region);
      }
    }
  }

  #target(state: State): void {
    if (this.#targeted.has(state)) return;
    this.#targeted.add(state);
    this.tasks.push(() => {
      if (!isHistory(state)) {
        this.#reach(state);
        return this.aim(state, state.kind === 'parallel' ? state.children : state.defaultTargets);
      }
      const parent = state.parent!;
      this.aim(parent, state.defaultTargets);
      if (state.kind === 'deep-history') return;
      this.#resumable.add(parent);
      for (const child of parent.children) if (this.reached.has(child)) this.#target(child);
    });
  }

  #reach(state: State): void {
    if (this.reached.has(state)) return;
    this.reached.add(state);
    if (this.#resumable.has(state.parent!)) this.#target(state);
    for (const transition of state.transitions) {
      const { targets } = transition;
      if (targets.length > 0) this.tasks.push(() => this.aim(domainOf(transition, targets), targets));
    }
  }
}
