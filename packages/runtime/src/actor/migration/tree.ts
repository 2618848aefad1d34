import { type Chart, type StateNode, matchesDescriptor, matchesExactly, statesOf } from '@vertep/core';

/** A state, and where it is in its chart. */
export interface Place {
  state: StateNode;
  parent: Place | undefined;
  atomic: boolean;
}

const trees = new WeakMap<Chart, Map<string, Place>>();

/** The states of a chart, by id. */
export function treeOf(chart: Chart): Map<string, Place> {
  const known = trees.get(chart);
  if (known) return known;
  const places = new Map<string, Place>();
  const parents = new Map<StateNode, Place>();
  for (const state of statesOf(chart)) {
    const place = { state, parent: parents.get(state), atomic: regionsOf(state).length === 0 };
    places.set(state.id, place);
    for (const child of state.states) parents.set(child, place);
  }
  trees.set(chart, places);
  return places;
}

export function regionsOf(state: StateNode): StateNode[] {
  return state.states.filter(({ kind }) => kind !== 'history');
}

/** The ids of a state and of its ancestors. */
export function lineOf(place: Place | undefined): string[] {
  const ids: string[] = [];
  for (let at = place; at; at = at.parent) ids.push(at.state.id);
  return ids;
}

/** Whether one of these states, or else any state of the chart, has a transition for an event. */
export function handles(
  chart: Chart,
  name: string,
  stateIds: Iterable<string> = treeOf(chart).keys(),
): boolean {
  const places = treeOf(chart);
  return Array.from(stateIds).some((id) =>
    places
      .get(id)!
      .state.transitions.some(({ events }) =>
        events.some((each) => matchesDescriptor(each, name, matchesExactly(chart))),
      ),
  );
}

/** A text that is the same for equal parts of charts, whichever reader made them. */
export function signatureOf(part: unknown): string {
  return JSON.stringify(part, (_, value: unknown) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}
