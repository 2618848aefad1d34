import { type EngineTurn, VertepError, encodeTree, encodeValue } from '@vertep/core';
import type { XMachineSnapshot, XNode } from '../machine/internals.js';
import type { Prepared } from '../machine/prepare.js';
import { byDocumentOrder, regionsOf } from '../machine/states.js';
import type { Calls, JobInput, SystemIds } from '../values/calls.js';
import { contextChanges } from '../values/context-changes.js';
import { storedRef } from '../values/marks.js';
import { storedForm } from '../values/stored-form.js';
import type { Member } from './member.js';
import { forgetMemo, writeMemo } from './memos.js';
import type { Tree } from './tree.js';
import { type Work, surroundingsOf } from './work.js';

/** Works out what an entry records of a turn, from how the tree differs from what the store has. */
export class Outcome {
  readonly #tree: Tree;
  readonly #work: Work;
  readonly #turn: EngineTurn;
  readonly #texts: string[] = [];
  #path = '';

  constructor(tree: Tree, work: Work) {
    this.#tree = tree;
    this.#work = work;
    this.#turn = work.turn;
  }

  /** The encoded steps. It also brings the members up to date with them. */
  text(): string {
    const tree = this.#tree;
    const { steps, calls } = this.#work;
    const members = this.#concerned();
    for (let at = members.length - 1; at >= 0; at--) this.#stopIfEnded(members[at]!);
    for (const member of members)
      tree.storing(
        () => `\`${member.actor.id}\``,
        () => this.#record(member),
      );
    for (const member of members) member.isTouched = false;
    const { status, output } = tree.root.actor._snapshot;
    for (const [{ path }, text] of steps) if (path !== undefined) this.#add(path, text);
    if (status === 'done')
      this.#add(
        '',
        tree.storing(
          () => 'the output',
          () => encodeTree(['done', storedForm(output)]),
        ),
      );
    if (calls) {
      const work: Calls = { calls, systemIds: this.#systemIds() };
      this.#turn.afterCommit(
        tree.storing(
          () => 'the context of an action',
          () => encodeValue(work),
        ),
      );
    }
    return `[${this.#texts.join()}]`;
  }

  /** The members that the turn touched, with the children that this bears on. Parents come first. */
  #concerned(): Member[] {
    const { touched } = this.#work;
    for (const member of touched) {
      if (!member.children) continue;
      const { isRunning, recorded, actor } = member;
      if (isRunning && recorded?.children === actor._snapshot.children) continue;
      for (const child of member.children)
        if (!isRunning || child.presentKey !== child.key) this.#work.touch(child);
    }
    return touched.length > 1 ? touched.sort((a, b) => numberOf(a) - numberOf(b)) : touched;
  }

  #stopIfEnded(member: Member): void {
    if (member.name === undefined || member.isRunning) return;
    this.#add(member.parent!.path!, encodeTree(['stop', member.name]));
    this.#tree.byPath!.delete(member.path!);
    member.name = member.path = undefined;
    member.isMemoStale = true;
  }

  #record(member: Member): void {
    const { parent, source, actor } = member;
    if (parent) {
      const key = member.presentKey;
      member.isMemoStale ||= key !== member.key || source.kind !== 'machine';
      member.key = key;
      if (!member.isRunning && (key === undefined || !parent.isRunning)) return this.#remove(member);
      if (member.isRunning && member.name === undefined && source.kind !== 'reducer') this.#start(member);
    } else member.path = '';
    if (source.kind === 'machine' && member.path !== undefined)
      this.#recordMachine(member, source, actor._snapshot as XMachineSnapshot);
    if (member.isMemoStale) writeMemo(this.#tree, member, this.#turn, this.#texts);
  }

  #remove(member: Member): void {
    forgetMemo(member, this.#turn, this.#texts);
    member.parent!.children!.delete(member);
    this.#tree.members.delete(member.actor.sessionId);
    this.#tree.bury(member.actor);
  }

  #start(member: Member): void {
    const { actor, source, src } = member;
    const parent = member.parent!;
    const byPath = (this.#tree.byPath ??= new Map<string, Member>());
    // XState lets two children run under one id.
    const isTaken = byPath.has(this.#turn.childPath(parent.path!, actor.id));
    const name = (member.name = isTaken ? `${actor.id}~${actor.sessionId}` : String(actor.id));
    byPath.set((member.path = this.#turn.childPath(parent.path!, name)), member);
    const { stateId, index } = placeOf(parent, actor.id, src);
    if (source.kind === 'machine') {
      const ids = atomicIdsOf(source, (actor._snapshot as XMachineSnapshot)._nodes);
      return this.#add(parent.path!, encodeTree(['chart', name, stateId, index, ids]));
    }
    const input = storedForm(actor._snapshot.input);
    const job: JobInput = { ...surroundingsOf(member), input, systemIds: this.#systemIds() };
    this.#add(
      parent.path!,
      encodeTree(['job', name, stateId, index, (source as { name: string }).name, job]),
    );
  }

  #recordMachine(member: Member, machine: Prepared, snapshot: XMachineSnapshot): void {
    const { _nodes, historyValue, context } = snapshot;
    const { recorded } = member;
    const path = member.path!;
    const session = recorded && this.#turn.sessionAt(path);
    if (_nodes !== recorded?._nodes) {
      const ids = atomicIdsOf(machine, _nodes);
      const isNewChild = !recorded && path !== '';
      if (!isNewChild && ids.join('\n') !== session?.configuration.join('\n'))
        this.#add(path, encodeTree(['states', ...ids]));
      member.isMemoStale = true;
    }
    if (historyValue !== recorded?.historyValue) {
      const idOf = (node: XNode | undefined): string => machine.ids.get(node!)!;
      const records = Object.entries(historyValue)
        .filter(([, nodes]) => nodes.length > 0)
        .map(([id, nodes]) => [idOf(machine.logic.idMap.get(id)), nodes.map(idOf)]);
      if (JSON.stringify(records) !== JSON.stringify([...(session?.history ?? [])]))
        this.#add(path, encodeTree(['history', ...records]));
    }
    for (const text of contextChanges(session?.data ?? {}, member.fieldCount, context)) this.#add(path, text);
    member.recorded = snapshot;
    member.fieldCount = Object.keys(context).length;
  }

  #systemIds(): SystemIds {
    return Object.fromEntries(
      Object.entries(this.#tree.getAll()).map(([id, actor]) => [id, storedRef(actor)]),
    );
  }

  #add(path: string, text: string): void {
    if (path !== this.#path) this.#texts.push(encodeTree(['at', (this.#path = path)]));
    this.#texts.push(text);
  }
}

function numberOf({ actor }: Member): number {
  return Number(actor.sessionId.slice('x:'.length));
}

/** The `<invoke>` that started a child or, for a spawned machine, any that has its chart. */
function placeOf({ actor, source }: Member, id: string, src: string): { stateId: string; index: number } {
  const machine = source as Prepared;
  for (const node of (actor._snapshot as XMachineSnapshot)._nodes) {
    const index = node.invoke.findIndex((invoke) => invoke.id === id && invoke.src === src);
    if (index >= 0) return { stateId: machine.ids.get(node)!, index };
  }
  return (
    (machine.sources.get(src)!.kind === 'machine' && machine.places.get(src)) || { stateId: '', index: 0 }
  );
}

/** @throws VertepError if the states cannot be active together. Some transitions lead XState to such states. */
function atomicIdsOf({ ids }: Prepared, nodes: readonly XNode[]): string[] {
  const active = new Set(nodes);
  const atomic: string[] = [];
  for (const node of nodes.toSorted(byDocumentOrder)) {
    const regions = regionsOf(node);
    const wanted = node.type === 'parallel' ? regions.length : Math.min(1, regions.length);
    if (
      regions.filter((region) => active.has(region)).length !== wanted ||
      !active.has(node.parent ?? node)
    ) {
      const all = nodes.map((each) => `\`${ids.get(each)}\``).join(', ');
      const message = `XState has entered states that cannot be active together, at \`${ids.get(node)}\`: ${all}`;
      throw new VertepError('illegal-configuration', message);
    }
    if (regions.length === 0) atomic.push(ids.get(node)!);
  }
  return atomic;
}
