import { VertepError, messageOf } from '@vertep/core';
import type { Fields, XEvent, XFunction, XMachineSnapshot } from '../machine/internals.js';
import type { Prepared } from '../machine/prepare.js';
import { freshContext } from './lacked-fields.js';
import type { Member } from './member.js';
import type { Tree } from './tree.js';

/** What `getPersistedSnapshot` gives for a machine. */
interface Persisted {
  status: string;
  value: unknown;
  children: Record<string, { src: unknown; snapshot: unknown }>;
}

/** Refuses a snapshot that XState could not restore, or would restore without some of its children. */
export function checkPersisted(machine: Prepared, snapshot: unknown, at: string = 'snapshot'): void {
  const { status, value, children } = Object(snapshot) as Partial<Persisted>;
  if (value === undefined || typeof children !== 'object' || children === null)
    throw invalid(
      `\`${at}\` is not what getPersistedSnapshot gives for a machine; if it is JSON, parse it first`,
    );
  if (at === 'snapshot' && status !== 'active' && status !== 'done')
    throw invalid(`the snapshot has the status \`${status}\`, so there is nothing to go on from`);
  try {
    machine.logic.resolveState({ value });
  } catch (error) {
    throw invalid(`\`${at}.value\` does not fit the machine: ${messageOf(error)}`);
  }
  for (const [id, child] of Object.entries(children)) {
    const source = machine.sources.get(child?.src as string);
    if (!source)
      throw invalid(
        `\`${at}.children.${id}\` runs \`${String(child?.src)}\`, which the machine does not have`,
      );
    if (source.kind === 'machine') checkPersisted(source, child.snapshot, `${at}.children.${id}.snapshot`);
  }
}

/** Readies the machines that XState has restored from a snapshot, before they start. */
export function moveIn(tree: Tree, elapsedMs: number): void {
  for (const member of tree.members.values()) {
    const snapshot = member.actor._snapshot as XMachineSnapshot;
    if (member.source.kind !== 'machine' || snapshot.status !== 'active') continue;
    // JSON drops a field that is undefined. It must not pass for a new one, and get its first value.
    for (const name of Object.keys(freshContext(tree, member) ?? {}))
      if (!Object.hasOwn(snapshot.context, name)) snapshot.context[name] = undefined;
    for (const node of snapshot._nodes) {
      const timers = node.entry.slice(node.entry.length - Object.keys(node.config.after ?? {}).length);
      for (const timer of timers) arm(tree, member, timer as XFunction, elapsedMs);
    }
  }
}

function arm(tree: Tree, { actor }: Member, timer: XFunction, elapsedMs: number): void {
  const { _snapshot, _actorScope, system } = actor;
  const args = { context: _snapshot.context as Fields, event: { type: 'xstate.init' }, self: actor, system };
  const { event } = timer as unknown as { event: XEvent };
  try {
    const [, params] = timer.resolve!(_actorScope, _snapshot, args, undefined, timer, { internalQueue: [] });
    const { delay } = params as { delay: number };
    if (!Number.isFinite(delay)) throw new Error(`it is ${delay}`);
    tree.schedule(actor, actor, event, delay - elapsedMs, event.type);
  } catch (error) {
    throw invalid(
      `the delay of ${event.type} cannot be computed from the context alone: ${messageOf(error)}`,
    );
  }
}

function invalid(message: string): VertepError {
  return new VertepError('invalid-snapshot', message);
}
