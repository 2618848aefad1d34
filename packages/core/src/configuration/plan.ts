import { type Entry, EntrySet } from './entry-set.js';
import {
  byDocumentOrder,
  type CompiledTransition,
  includesState,
  isAtomic,
  isDescendant,
  isHistory,
  type State,
  statesInside,
} from './state.js';

/** What a history state has recorded, if anything. */
export type Recall = (history: State) => readonly State[] | undefined;

/** Everything that one microstep does, worked out before any of its code runs. */
export interface Plan {
  /** In document order; they are exited in reverse. */
  readonly exits: readonly State[];
  /** What the history states of `exits` record. */
  readonly records: readonly { history: State; states: readonly State[]; ids: readonly string[] }[];
  readonly transitions: readonly CompiledTransition[];
  readonly entries: readonly Entry[];
  /** The states of `entries`. */
  readonly entered: readonly State[];
  /** The active states afterwards. */
  readonly states: readonly State[];
}

/** A transition that has targets, and the state inside which it exits and enters. */
interface Move {
  transition: CompiledTransition;
  domain: State;
}

/** The microstep that enters a chart. */
export function planStart(root: State): Plan {
  const set = new EntrySet(() => undefined);
  set.enter(root, root.defaultTargets);
  const entered = set.entries.map((entry) => entry.state);
  return { exits: [], records: [], transitions: [], entries: set.entries, entered, states: entered };
}

/** The microstep for transitions that the active atomic states selected, in document order. */
export function planMicrostep(
  active: readonly State[],
  enabled: readonly CompiledTransition[],
  recall: Recall,
): Plan {
  const { transitions, moves } = removeConflicts(enabled, recall);
  const exits = moves.flatMap(({ domain }) => statesInside(active, domain));
  const records = exits.flatMap((state) => state.histories.map((history) => record(history, active)));

  // Domains come from the history before this microstep, and entries from the history after it.
  const recorded = new Map(records.map(({ history, states }) => [history, states]));
  const set = new EntrySet((history) => recorded.get(history) ?? recall(history));
  for (const { transition, domain } of moves) set.enter(domain, transition.targets);

  const entered = set.entries.map((entry) => entry.state);
  const kept = active.filter((state) => !includesState(exits, state));
  const states = kept.concat(entered).sort(byDocumentOrder);
  return { exits, records, transitions, entries: set.entries, entered, states };
}

/** The state inside which a transition to `targets` exits and enters. It is compound, or the root. */
export function domainOf({ source, internal }: CompiledTransition, targets: readonly State[]): State {
  const fits = (state: State): boolean =>
    state.kind === 'compound' && targets.every((target) => isDescendant(target, state));
  let domain = internal ? source : source.parent!;
  while (!fits(domain)) domain = domain.parent!;
  return domain;
}

/**
 * Two transitions conflict when one's domain holds the other's. The moves kept so far have disjoint domains
 * in document order, so those that conflict with the next one are at the end of the list.
 */
function removeConflicts(
  enabled: readonly CompiledTransition[],
  recall: Recall,
): { transitions: CompiledTransition[]; moves: Move[] } {
  const kept = new Set<CompiledTransition>();
  const moves: Move[] = [];
  for (const transition of new Set(enabled)) {
    if (transition.targets.length > 0) {
      const domain = domainOf(transition, effectiveTargets(transition.targets, recall));
      const conflicts = (at: number): boolean => at >= 0 && moves[at]!.domain.lastIndex >= domain.index;
      let last = moves.length - 1;
      while (conflicts(last) && isDescendant(transition.source, moves[last]!.transition.source)) last--;
      if (conflicts(last)) continue;
      for (const preempted of moves.splice(last + 1)) kept.delete(preempted.transition);
      moves.push({ transition, domain });
    }
    kept.add(transition);
  }
  return { transitions: [...kept], moves };
}

function effectiveTargets(targets: readonly State[], recall: Recall): State[] {
  return targets.flatMap((target) =>
    isHistory(target) ? effectiveTargets(recall(target) ?? target.defaultTargets, recall) : target,
  );
}

function record(history: State, active: readonly State[]): Plan['records'][number] {
  const states = statesInside(active, history.parent!).filter((state) =>
    history.kind === 'deep-history' ? isAtomic(state) : state.parent === history.parent,
  );
  return { history, states, ids: Object.freeze(states.map((state) => state.id)) };
}
