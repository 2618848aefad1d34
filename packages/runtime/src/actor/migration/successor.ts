import type { Invoke, Request, StateNode } from '@vertep/core';
import { signatureOf } from './tree.js';

type Rename = (id: string) => string;

/** A kind of element that can be under way when an actor is migrated. */
export interface Kind<Element> {
  noun: string;
  listOf(state: StateNode): Element[];
  /**
   * Ways to know an element again, from the strictest to the loosest. One that gives undefined does not apply.
   * @param rename Gives the new id of a state that the element names.
   * @param count How many of its kind its state has.
   */
  marksOf(element: Element, rename: Rename, count: number): unknown[];
}

export const REQUESTS: Kind<Request> = {
  noun: 'open request',
  listOf: ({ requests }) => requests,
  marksOf({ reply, onTimeout, onError, ...request }, rename, count) {
    const { event, eventExpr, target, targetExpr, namelist, params, content } = request;
    const outcomes = [reply, onTimeout, onError].map((id) => id && rename(id));
    const question = [event, eventExpr, target, targetExpr];
    return [
      [request, outcomes],
      [question, namelist, params, content],
      [question, outcomes],
      question,
      // Edited: its event or its receiver is new, but the reply leads where it led, and none was added or removed.
      [event, eventExpr, outcomes[0], count],
      [target, targetExpr, outcomes[0], count],
    ];
  },
};

export const INVOKES: Kind<Invoke> = {
  noun: 'running invocation',
  listOf: ({ invokes }) => invokes,
  marksOf(invoke) {
    const { id, idLocation, type, typeExpr, src, srcExpr, namelist, params, content, chart } = invoke;
    // It keeps the id that it was started under, and the new chart would wait for another `done.invoke`.
    if (id !== undefined) return [id];
    const source = [type, typeExpr, src, srcExpr];
    return [invoke, [source, namelist, params, content, chart], [source, idLocation], source, idLocation];
  },
};

/** Where an element is among its new siblings, if that is clear. Its index alone says nothing of that. */
export function successor<Element>(
  kind: Kind<Element>,
  olds: Element[],
  index: number,
  nexts: Element[],
  rename: Rename,
): number | undefined {
  const marked = (list: Element[], ids: Rename): Map<number, unknown[]> =>
    new Map(list.map((element, at) => [at, kind.marksOf(element, ids, list.length)]));
  const [oldLeft, nextLeft] = [marked(olds, rename), marked(nexts, (id) => id)];
  const levels = oldLeft.get(index)!.length;
  for (let level = 0; level < levels; level++) {
    for (const marks of oldLeft.values()) {
      if (marks[level] === undefined) continue;
      const alike = (left: Map<number, unknown[]>): number[] =>
        [...left].flatMap(([at, other]) =>
          signatureOf(other[level]) === signatureOf(marks[level]) ? at : [],
        );
      const [was, is] = [alike(oldLeft), alike(nextLeft)];
      // Only elements that are equal in everything can stand in for each other.
      if (is.length === 0 || (level > 0 && was.length + is.length > 2)) continue;
      if (was[0] === index) return is[0];
      oldLeft.delete(was[0]!);
      nextLeft.delete(is[0]!);
    }
  }
  return undefined;
}
