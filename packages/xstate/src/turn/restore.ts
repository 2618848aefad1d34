import { type EngineSession, type EngineTurn, VertepError, copyValue } from '@vertep/core';
import { INERT } from '../machine/actor-class.js';
import type { Fields, XMachineSnapshot, XNode, XSnapshot } from '../machine/internals.js';
import type { Prepared } from '../machine/prepare.js';
import { activeNodes, valueOf } from '../machine/states.js';
import { ROOT } from '../values/marks.js';
import { revive } from '../values/revive.js';
import { lackedFields } from './lacked-fields.js';
import type { Member, Memo } from './member.js';
import { TimerIds } from './timer-ids.js';
import type { Tree } from './tree.js';

/**
 * Gives an empty tree the actors that the store has. None of their code runs, but for a `context` that has new fields.
 * @returns The members that have been given such fields.
 */
export function restore(tree: Tree, turn: EngineTurn): Member[] {
  const memos = turn.kept.memos as Map<string, Memo>;
  const root = { sessionId: ROOT, src: '', source: tree.machines.get('') };
  tree.make(root, INERT, undefined, { id: turn.address });
  tree.root.path = '';
  tree.count = memos.get(ROOT)?.count ?? 0;
  for (const [sessionId, memo] of memos) if (memo.parent !== undefined) addChild(tree, turn, sessionId, memo);

  const changed: Member[] = [];
  for (const [sessionId, member] of tree.members) {
    const { actor, source, path } = member;
    const memo = memos.get(sessionId) ?? {};
    startQuietly(member, memo);
    member.isMemoStale = false;
    if (source.kind !== 'machine' || path === undefined) {
      const snapshot = revive(memo.snapshot, tree) as XSnapshot;
      const restored =
        source.kind === 'reducer' ? actor.logic.restoreSnapshot?.(snapshot, actor._actorScope) : undefined;
      actor._snapshot = restored ?? snapshot;
      continue;
    }
    const snapshot = snapshotOf(tree, member, turn.sessionAt(path)!, memo);
    actor._snapshot = member.recorded = snapshot;
    member.fieldCount = Object.keys(snapshot.context).length;
    const added = lackedFields(tree, member, snapshot.context);
    if (added) changed.push(member);
    Object.assign(snapshot.context, added);
  }
  for (const { path, id } of turn.timers()) {
    const member = path ? tree.byPath?.get(path) : tree.root;
    if (member) (member.timers ??= new TimerIds()).pending.add(id);
  }
  return changed;
}

function addChild(tree: Tree, turn: EngineTurn, sessionId: string, memo: Memo): void {
  const { id, src = '', key, name, isRunning } = memo;
  const parent = tree.members.get(memo.parent!)!;
  const source = sourceOf(parent, memo);
  const options = {
    id,
    src,
    systemId: isRunning ? memo.systemId : undefined,
    syncSnapshot: memo.hasOnSnapshot,
  };
  const member = tree.memberOf(tree.make({ sessionId, src, source }, INERT, parent, options))!;
  Object.assign(member, {
    key,
    name,
    inbox: memo.inbox && copyValue(memo.inbox),
    received: memo.received ?? 0,
  });
  if (name === undefined) return;
  member.path = turn.childPath(parent.path!, name);
  (tree.byPath ??= new Map()).set(member.path, member);
}

function sourceOf(parent: Member, { id, src, kind, isRunning }: Memo): Member['source'] {
  if (kind !== 'machine' && kind !== 'reducer') return { kind: kind! };
  const found = (parent.source as Prepared).sources.get(src!);
  if (found?.kind === kind) return found;
  if (!isRunning) return { kind: 'reducer', logic: INERT };
  const message = `the child \`${id}\` runs \`${src}\`, which the machine no longer has; keep it in \`actors\` of setup`;
  throw new VertepError('missing-function', message);
}

function startQuietly(member: Member, memo: Memo): void {
  const { actor, parent } = member;
  const { logic } = actor;
  actor.logic = INERT;
  actor.start();
  actor.logic = logic;
  if (parent && !memo.isRunning) actor._stopProcedure();
  member.input = memo.input;
  if (memo.clashes) member.timers = new TimerIds(memo.clashes);
}

function snapshotOf(tree: Tree, member: Member, session: EngineSession, { order }: Memo): XMachineSnapshot {
  const { logic, nodes } = member.source as Prepared;
  const active = inOrder(activeNodes(nodes, session.configuration), order);
  const historyValue: Record<string, XNode[]> = {};
  for (const [id, ids] of session.history ?? [])
    historyValue[nodes.get(id)!.id] = ids.map((each) => nodes.get(each)!);
  const listed = Array.from(member.children ?? []).filter(({ key }) => key !== undefined);
  const value = valueOf(logic.root, active);
  const context = revive({ ...session.data }, tree) as Fields;
  return Object.assign(logic.resolveState({ value, context, historyValue }), {
    status: 'active' as const,
    value,
    _nodes: active,
    children: Object.fromEntries(listed.map(({ key, actor }) => [key!, actor])),
  });
}

/** After a migration the order may be that of other states. */
function inOrder(nodes: XNode[], order: readonly number[] | undefined): XNode[] {
  if (order?.length !== nodes.length) return nodes;
  const byOrder = new Map(nodes.map((node) => [node.order, node]));
  return order.every((each) => byOrder.has(each)) ? order.map((each) => byOrder.get(each)!) : nodes;
}
