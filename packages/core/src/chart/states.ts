import type { Chart, StateNode } from './model.js';

/** In a chart that has an `engine`, the id of the state that stands for the machine's root, if one is needed. */
export const ENGINE_ROOT = '(machine)';

/** The id of a state that was written without one. `path` has its index in `states` at each level. */
export function anonymousStateId(path: readonly number[]): string {
  return `_state-${path.map((index) => index + 1).join('-')}`;
}

/** Every state of a chart in document order, without those of the charts it invokes. */
export function* statesOf(chart: Chart): Iterable<StateNode> {
  const pending = chart.states.toReversed();
  for (let state = pending.pop(); state; state = pending.pop()) {
    yield state;
    for (const child of state.states.toReversed()) pending.push(child);
  }
}
