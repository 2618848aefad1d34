import type { Chart, Declaration, Invoke, Request, StateNode } from '@vertep/core';
import { chartVersion } from '@vertep/rdf';
import type { SavedActor } from '../actor/saved.js';
import { invokeAt } from '../invocation/child.js';
import type { AgendaItem } from '../timers/agenda.js';
import { carryHistory } from './carry-history.js';
import { type Migration, type Place, renamed, treeOf } from './migration.js';

/** A kind of element that can be under way when an actor is migrated. */
interface Kind<Element> {
  noun: string;
  listOf(state: StateNode): Element[];
  /** What tells an element from its siblings. */
  identityOf(element: Element): string;
  /** Whether an element with another identity may still be this one, edited. */
  isEditable(element: Element): boolean;
}

const REQUESTS: Kind<Request> = {
  noun: 'open request',
  listOf: ({ requests }) => requests,
  identityOf: ({ event, eventExpr, target, targetExpr }) =>
    JSON.stringify([event, eventExpr, target, targetExpr]),
  isEditable: () => true,
};

const INVOKES: Kind<Invoke> = {
  noun: 'running invocation',
  listOf: ({ invokes }) => invokes,
  identityOf: ({ id, idLocation, type, typeExpr, src, srcExpr }) =>
    JSON.stringify(id ?? [idLocation, type, typeExpr, src, srcExpr]),
  // It keeps the id that it was started under, and the new chart would wait for another `done.invoke`.
  isEditable: ({ id }) => id === undefined,
};

/** Moves timers, history, open requests and running children to the states of the new chart. */
export function carryOver(
  { session, children, agenda }: SavedActor,
  migration: Migration,
  states: string[],
  from: Chart,
  to: Chart,
): void {
  const [before, after] = [treeOf(from), treeOf(to)];
  const active = new Set(states);
  const rename = (id: string): string => renamed(migration, id);
  const ended = to.states.find(({ id, kind }) => kind === 'final' && active.has(id));
  if (ended)
    throw new Error(`it would land in the final state ${ended.id}, which only a transition can enter`);
  const moved = <Element>(kind: Kind<Element>, { stateId, index }: Declaration): Declaration => {
    const id = rename(stateId);
    const found = active.has(id)
      ? successor(kind, kind.listOf(before.get(stateId)!.state), index, kind.listOf(after.get(id)!.state))
      : undefined;
    if (found !== undefined) return { stateId: id, index: found };
    throw new Error(`the ${kind.noun} of state ${stateId} has no place in the new configuration`);
  };
  session.states = states;
  session.history = carryHistory(session.history, migration, from, to);
  for (const item of agenda) followState(item, migration, after);
  for (const request of session.requests) Object.assign(request, moved(REQUESTS, request));
  for (const invocation of session.invocations) Object.assign(invocation, moved(INVOKES, invocation));
  for (const child of children) {
    if (child.parent !== '') continue;
    const old = invokeAt(from, child.stateId, child.index)!.chart;
    Object.assign(child, moved(INVOKES, child));
    if (child.source.kind !== 'inline') continue;
    const next = invokeAt(to, child.stateId, child.index)!.chart;
    if (!next || chartVersion(next) !== chartVersion(old!))
      throw new Error(`the chart of its running child ${child.invokeId} has changed`);
  }
}

/** The event of a timer that YAML's `after` declares: `after.<state id>.<n>`, with `.` and `%` in the id escaped. */
const AFTER = /^after\.([^.]+)\.(\d+)$/;

/** Renames a timer that is named after its state, if the new chart waits for it under the new name. */
function followState(item: AgendaItem, migration: Migration, places: Map<string, Place>): void {
  const { delayed, owner, message } = item;
  const [, escaped, count] = AFTER.exec(message.name) ?? [];
  if (!delayed || owner !== '' || escaped === undefined || message.sendId !== message.name) return;
  const id = renamed(migration, escaped.replace(/%2E|%25/g, decodeURIComponent));
  const name = `after.${id.replace(/[.%]/g, (found) => (found === '.' ? '%2E' : '%25'))}.${count}`;
  if (places.get(id)?.state.transitions.some(({ events }) => events.includes(name)))
    item.message = { ...message, name, sendId: name };
}

/** Where an element is among its new siblings. Its index alone would give its answer to one that was put before it. */
function successor<Element>(
  kind: Kind<Element>,
  old: Element[],
  index: number,
  next: Element[],
): number | undefined {
  const [was, is] = [old, next].map((list) => list.map((element) => kind.identityOf(element))) as [
    string[],
    string[],
  ];
  const twinsIn = (identities: string[]): number[] =>
    identities.flatMap((identity, at) => (identity === was[index] ? at : []));
  const same = twinsIn(is)[twinsIn(was).indexOf(index)];
  if (same !== undefined) return same;
  const editedInPlace =
    old.length === next.length &&
    !was.includes(is[index]!) &&
    kind.isEditable(old[index]!) &&
    kind.isEditable(next[index]!);
  return editedInPlace ? index : undefined;
}
