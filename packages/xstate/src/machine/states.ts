import { ENGINE_ROOT, VertepError } from '@vertep/core';
import type { XNode, XValue } from './internals.js';

/** A state's id in the chart: the dotted path of its keys. A dot inside a key is escaped, as XState does it. */
export function idOf({ path }: XNode): string {
  return path.length === 0 ? ENGINE_ROOT : path.map((key) => key.replace(/[\\.]/g, '\\$&')).join('.');
}

/** A state and all inside it, by id, in document order. */
export function nodesById(node: XNode, nodes: Map<string, XNode> = new Map()): Map<string, XNode> {
  nodes.set(idOf(node), node);
  for (const child of Object.values(node.states)) nodesById(child, nodes);
  return nodes;
}

/** The states inside one, less its history states. */
export function regionsOf({ states }: XNode): XNode[] {
  return Object.values(states).filter(({ type }) => type !== 'history');
}

export function byDocumentOrder(a: XNode, b: XNode): number {
  return a.order - b.order;
}

/** Atomic states with their ancestors, in document order. */
export function activeNodes(nodes: ReadonlyMap<string, XNode>, atomicIds: readonly string[]): XNode[] {
  const active = new Set<XNode>();
  for (const id of atomicIds) {
    if (!nodes.has(id)) throw new VertepError('unknown-state', `The machine has no state \`${id}\`.`);
    for (let node = nodes.get(id); node; node = node.parent) active.add(node);
  }
  return [...active].sort(byDocumentOrder);
}

/** XState's state value. It lists parallel regions in the order that `active` has. */
export function valueOf(node: XNode, active: readonly XNode[]): XValue {
  const children = active.filter(({ parent }) => parent === node);
  const [first] = children;
  if (node.type === 'compound' && (first?.type === 'atomic' || first?.type === 'final')) return first.key;
  return Object.fromEntries(children.map((child) => [child.key, valueOf(child, active)]));
}
