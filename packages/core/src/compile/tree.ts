import { ChartError } from '../chart/diagnostic.js';
import type { Chart, StateNode } from '../chart/model.js';
import { isDescendant, isHistory, type State } from '../configuration/state.js';

/** The states of a chart, in document order, each beside the node that it came from. */
export interface StateTree {
  root: State;
  byId: Map<string, State>;
  nodes: [State, StateNode][];
}

/** The error for a chart that skipped validation and cannot be compiled. */
export function malformed(code: string, message: string): ChartError {
  return new ChartError([{ severity: 'error', code, message, line: 0, column: 0 }]);
}

/** Numbers and links the states of a chart, and resolves their defaults. Their code is compiled later. */
export function buildTree(chart: Chart): StateTree {
  const root = newState(0, '', 'compound', undefined, []);
  const tree: StateTree = { root, byId: new Map(), nodes: [] };
  addChildren(tree, root, chart.states);
  if (root.children.length === 0) throw malformed('no-states', 'the chart has no states; add one');

  root.defaultTargets = defaultsWithin(tree, root, chart.initial);
  for (const [state, node] of tree.nodes) {
    if (state.kind === 'compound') state.defaultTargets = defaultsWithin(tree, state, node.initial?.targets);
    if (isHistory(state)) {
      state.defaultTargets = defaultsWithin(tree, state.parent!, node.transitions[0]?.targets);
    }
  }
  const checked = new Map<State, boolean>();
  for (const [state] of tree.nodes) refuseHistoryCycle(state, checked);
  return tree;
}

/** The states with these ids. */
export function resolveTargets(tree: StateTree, ids: readonly string[]): State[] {
  return ids.map((id) => {
    const state = tree.byId.get(id);
    if (!state) throw malformed('unknown-state', `no state \`${id}\`; add it, or correct the target`);
    return state;
  });
}

function addChildren(tree: StateTree, parent: State, nodes: StateNode[]): void {
  for (const node of nodes) {
    if (tree.byId.has(node.id)) {
      throw malformed('duplicate-id', `two states have the id \`${node.id}\`; rename one`);
    }
    const state = newState(tree.nodes.length + 1, node.id, kindOf(node), parent, node.defer);
    tree.byId.set(node.id, state);
    tree.nodes.push([state, node]);
    (isHistory(state) ? parent.histories : parent.children).push(state);
    addChildren(tree, state, node.states);
  }
  parent.lastIndex = tree.nodes.length;
}

function kindOf(node: StateNode): State['kind'] {
  if (node.kind === 'history') return node.depth === 'deep' ? 'deep-history' : 'shallow-history';
  if (node.kind === 'final') return 'final';
  if (node.states.every((child) => child.kind === 'history')) return 'atomic';
  return node.kind === 'parallel' ? 'parallel' : 'compound';
}

function defaultsWithin(tree: StateTree, owner: State, ids: readonly string[] = []): State[] {
  if (ids.length === 0) return owner.children.slice(0, 1);
  const targets = resolveTargets(tree, ids);
  const outside = targets.find((target) => !isDescendant(target, owner));
  if (outside) {
    throw malformed(
      'invalid-initial',
      `\`${outside.id}\` cannot be a default of \`${owner.id}\`; name a state inside it`,
    );
  }
  return targets;
}

function refuseHistoryCycle(state: State, checked: Map<State, boolean>): void {
  if (!isHistory(state) || checked.get(state)) return;
  if (checked.has(state)) {
    throw malformed('history-cycle', `the default of \`${state.id}\` leads back to it; name another state`);
  }
  checked.set(state, false);
  for (const target of state.defaultTargets) refuseHistoryCycle(target, checked);
  checked.set(state, true);
}

function newState(
  index: number,
  id: string,
  kind: State['kind'],
  parent: State | undefined,
  defer: readonly string[],
): State {
  return {
    index,
    id,
    kind,
    parent,
    lastIndex: index,
    children: [],
    histories: [],
    defer,
    defaultTargets: [],
    defaultContent: undefined,
    bindLate: undefined,
    onEntry: undefined,
    onExit: undefined,
    transitions: [],
    invokes: [],
    requests: [],
    doneData: undefined,
  };
}
