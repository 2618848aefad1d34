import { matchesDescriptor } from './descriptor.js';
import { type CompiledTransition, isAtomic, type State } from './state.js';

/** A transition to try, and the one to try if its guard is false. States share the tails of their ancestors. */
export interface Candidate {
  readonly transition: CompiledTransition;
  readonly otherwise: Candidate | undefined;
}

/**
 * For each active atomic state that has any, the first of the transitions that match an event, or of the
 * eventless ones. `size` counts the objects made.
 */
export function findCandidates(
  active: readonly State[],
  name: string | undefined,
): { candidates: Candidate[]; size: number } {
  const matches = ({ events, exact }: CompiledTransition): boolean =>
    name === undefined ? events.length === 0 : events.some((event) => matchesDescriptor(event, name, exact));
  const firstOf = new Map<State | undefined, Candidate | undefined>();
  const candidates: Candidate[] = [];
  let size = 0;
  for (const state of active) {
    let first = firstOf.get(state.parent);
    for (const transition of state.transitions.filter(matches).reverse()) {
      first = { transition, otherwise: transition.guard && first };
      size++;
    }
    if (!isAtomic(state)) firstOf.set(state, first);
    else if (first) candidates.push(first);
  }
  return { candidates, size: size + candidates.length };
}
