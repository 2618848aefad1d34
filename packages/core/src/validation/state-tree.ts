import type { Chart, StateNode } from '../chart/model.js';

/** A state with its place in the tree. Its descendants have the positions up to `last`. */
export interface Placed {
  node: StateNode;
  parent: Placed | undefined;
  position: number;
  last: number;
}

/** The states of one chart, indexed. Of two states with one id, `byId` has the first. */
export interface StateTree {
  all: Placed[];
  byId: Map<string, Placed>;
}

/** Indexes the states of a chart. */
export function treeOf(chart: Chart): StateTree {
  const tree: StateTree = { all: [], byId: new Map() };
  const place = (node: StateNode, parent: Placed | undefined): void => {
    const placed: Placed = { node, parent, position: tree.all.length, last: 0 };
    tree.all.push(placed);
    if (!tree.byId.has(node.id)) tree.byId.set(node.id, placed);
    for (const child of node.states) place(child, placed);
    placed.last = tree.all.length - 1;
  };
  for (const node of chart.states) place(node, undefined);
  return tree;
}

/** Whether `state` is a proper descendant of `ancestor`. */
export function isInside(state: Placed, ancestor: Placed): boolean {
  return state.position > ancestor.position && state.position <= ancestor.last;
}

/** Two of the targets that cannot be named together, if there are any. */
export function conflictAmong(targets: Placed[]): [Placed, Placed] | undefined {
  // A history state decides all that is inside its parent.
  const extent = (target: Placed): Placed => (target.node.kind === 'history' && target.parent) || target;
  const sorted = [...new Set(targets)].sort((a, b) => extent(a).position - extent(b).position);
  // In document order, every common ancestor of two targets is that of two neighbours.
  let previous: Placed | undefined;
  for (const target of sorted) {
    if (previous) {
      const [first, second] = [extent(previous), extent(target)];
      if (first === second || isInside(second, first)) return [previous, target];
      let common = first.parent;
      while (common && !isInside(second, common)) common = common.parent;
      if (common?.node.kind !== 'parallel') return [previous, target];
    }
    previous = target;
  }
  return undefined;
}
