import { type EngineTurn, encodeTree } from '@vertep/core';
import { changesBetween } from '@vertep/typed';
import type { Fields, XMachineSnapshot } from '../machine/internals.js';
import { storedFields, storedForm } from '../values/stored-form.js';
import type { Member, Memo } from './member.js';
import type { Tree } from './tree.js';

/** A callback reads its last events as it stops, so only those of the latest few are kept. */
const MOST_LEFT_OVER = 64;

/** Adds the step that brings a member's memo up to date, if it is not. */
export function writeMemo(tree: Tree, member: Member, turn: EngineTurn, texts: string[]): void {
  member.isMemoStale = false;
  write(member, memoOf(tree, member), turn, texts);
}

/** Adds the steps for a member that has been removed. */
export function forgetMemo(member: Member, turn: EngineTurn, texts: string[]): void {
  const { memos } = turn.kept;
  const { actor, inbox, received } = member;
  if (!memos.has(actor.sessionId)) return;
  if (!inbox?.length) return void texts.push(encodeTree(['forget', actor.sessionId]));
  write(member, { inbox, received, isLeftOver: true }, turn, texts);
  const older = Array.from(memos).filter(([, { isLeftOver }]) => isLeftOver);
  for (const [key] of older.slice(0, -MOST_LEFT_OVER)) texts.push(encodeTree(['forget', key]));
}

function write({ actor: { sessionId } }: Member, memo: Memo, turn: EngineTurn, texts: string[]): void {
  const before = turn.kept.memos.get(sessionId) ?? {};
  const changes = changesBetween(before, storedFields(memo as Fields, before));
  if (changes) texts.push(`["memo","${sessionId}",${changes.texts.join()}]`);
}

/** The fields that change most come last, since a field that is added has those after it written again. */
function memoOf(tree: Tree, member: Member): Memo {
  const { actor, parent, source, src, key, name, timers, inbox, received, isRunning } = member;
  const memo: Memo = {};
  if (parent) {
    Object.assign(memo, { parent: parent.actor.sessionId, id: actor.id, src, kind: source.kind });
    if (actor.options.systemId) memo.systemId = actor.options.systemId;
    if (actor._syncSnapshot) memo.hasOnSnapshot = true;
    if (key !== undefined) memo.key = key;
    if (isRunning) memo.isRunning = true;
    if (name !== undefined) memo.name = name;
  }
  if (source.kind === 'machine' && (isRunning || !parent)) {
    member.input ??= inputOf(member);
    if (member.input !== undefined) memo.input = member.input;
    if (!parent && tree.count > 0) memo.count = tree.count;
    const order = orderOf(actor._snapshot as XMachineSnapshot);
    if (order) memo.order = order;
    if (timers?.clashes.size) memo.clashes = Object.fromEntries(timers.clashes);
  } else {
    const persisted =
      source.kind === 'reducer' ? actor.logic.getPersistedSnapshot?.(actor._snapshot) : undefined;
    memo.snapshot = persisted ?? actor._snapshot;
    if (inbox) Object.assign(memo, { inbox, received });
  }
  return memo;
}

/** It is kept only so that a later version's context can be made from it, so one that cannot be stored is no error. */
function inputOf({ actor }: Member): unknown {
  const { input } = actor.options;
  if (input === undefined || typeof (actor.logic.config as Fields).context !== 'function') return undefined;
  actor.options.input = undefined;
  try {
    const stored = storedForm(input);
    encodeTree(stored);
    return stored;
  } catch {
    return undefined;
  }
}

function orderOf({ _nodes }: XMachineSnapshot): number[] | undefined {
  if (!_nodes.some(({ type }) => type === 'parallel')) return undefined;
  const order = _nodes.map((node) => node.order);
  return order.every((each, at) => at === 0 || each > order[at - 1]!) ? undefined : order;
}
