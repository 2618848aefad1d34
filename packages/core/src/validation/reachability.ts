import type { StateNode } from '../chart/model.js';
import type { Context } from './context.js';
import { quote } from './report.js';
import type { Placed } from './state-tree.js';

function targetsOf(node: StateNode): string[] {
  return [
    ...node.transitions.flatMap(({ targets }) => targets),
    ...node.requests.flatMap(({ reply, onTimeout, onError }) => [reply, onTimeout, onError]),
  ].filter((id) => id !== undefined);
}

function firstOf(states: StateNode[]): string[] {
  const first = states.find(({ kind }) => kind !== 'history');
  return first ? [first.id] : [];
}

/**
 * Warns of each outermost state that nothing enters. Guards are ignored, and every region of an active
 * parallel state is taken to start from its default, so a state that is named is surely unreachable.
 */
export function checkReachability({ chart, tree, report }: Context): void {
  const active = new Set<Placed>();
  // A Set visits what is added while it is iterated, so it serves as the work list.
  const entered = new Set(chart.initial.length > 0 ? chart.initial : firstOf(chart.states));
  for (const id of entered) {
    const target = tree.byId.get(id);
    if (!target) continue;
    for (const next of target.node.initial?.targets ?? firstOf(target.node.states)) entered.add(next);
    for (let state: Placed | undefined = target; state && !active.has(state); state = state.parent) {
      active.add(state);
      for (const next of targetsOf(state.node)) entered.add(next);
      if (state.node.kind !== 'parallel') continue;
      for (const region of state.node.states) if (region.kind !== 'history') entered.add(region.id);
    }
  }
  for (const state of tree.all) {
    if (active.has(state) || (state.parent && !active.has(state.parent))) continue;
    const message = `the state ${quote(state.node.id)} is unreachable; add a transition to it, or remove it`;
    report.warning([state.node], 'unreachable-state', message);
  }
}
