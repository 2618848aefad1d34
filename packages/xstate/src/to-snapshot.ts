import type { XMachine } from './machine/internals.js';
import { activeNodes, nodesById, valueOf } from './machine/states.js';
import type { SnapshotOf, XStateMachine } from './types.js';

/**
 * XState's snapshot for an actor's state, with `value`, `matches`, `hasTag`, `getMeta` and `can`. It has no children.
 *
 * @example
 * toXStateSnapshot(machine, await node.state(order)).hasTag('editable');
 */
export function toXStateSnapshot<Machine extends XStateMachine>(
  machine: Machine,
  state: { configuration: readonly string[]; data: unknown; status: string; output?: unknown },
): SnapshotOf<Machine> {
  const inner = machine as unknown as XMachine;
  const nodes = activeNodes(nodesById(inner.root), state.configuration);
  const status = state.status === 'done' ? 'done' : state.status === 'terminated' ? 'stopped' : 'active';
  const value = valueOf(inner.root, nodes);
  return inner.resolveState({
    value,
    context: state.data,
    output: state.output,
    status,
  }) as SnapshotOf<Machine>;
}
