import { VertepError } from '@vertep/core';
import type { Fields, XAction, XArgs, XEvent, XFunction } from './internals.js';

/** How to find a custom action's function again, in any process. */
export type Origin = { name: string } | { place: string } | Enqueued;

/** A function that `enqueueActions` gave. It is found by calling that again with the same arguments. */
export interface Enqueued {
  by: Origin;
  context: Fields;
  event: XEvent;
  params: unknown;
  /** What each `check` gave. */
  checks: boolean[];
  index: number;
  /** All that was enqueued, less its functions. */
  print: string;
}

/** The origin of a custom action that `marked` gave. */
export function originOf(action: XFunction | undefined): Origin | undefined {
  return (action as { origin?: Origin } | undefined)?.origin;
}

/**
 * An action for a machine's copy. A custom one becomes a mark that does nothing and has its origin. An `enqueueActions`
 * marks those that it enqueues.
 * @param names The functions that the machine has under a name.
 */
export function marked(action: XAction, origin: Origin, names: ReadonlyMap<unknown, string>): XAction {
  if (typeof action !== 'function') return action;
  if (!action.resolve) return Object.assign(() => {}, { origin });
  if (!action.collect) return action;
  const resolve: XFunction['resolve'] = (scope, snapshot, args, params) => {
    const checks: boolean[] = [];
    const actions = collect(
      action,
      scope,
      snapshot,
      args,
      params,
      (check) => checks[checks.push(check()) - 1]!,
    );
    let print: string | undefined;
    const markEach = (each: XAction, index: number): XAction => {
      if (typeof each !== 'function' || (each.resolve && !each.collect)) return each;
      const name = names.get(each);
      if (name !== undefined) return marked(each, { name }, names);
      const { context, event } = args;
      print ??= printOf(actions);
      return marked(each, { by: origin, context, event, params, checks, index, print }, names);
    };
    return [snapshot, undefined, actions.map(markEach)];
  };
  return Object.assign(() => {}, action, { resolve });
}

/** Calls an `enqueueActions` again, for a function that it enqueued. */
export function enqueuedAgain(
  action: XFunction,
  origin: Enqueued,
  actor: Pick<XArgs, 'self' | 'system'>,
): XFunction {
  const { context, event, params, checks, index, print } = origin;
  let checked = 0;
  const actions = collect(action, actor, {}, { ...actor, context, event }, params, () => checks[checked++]!);
  if (printOf(actions) === print) return actions[index] as XFunction;
  throw new VertepError(
    'not-durable',
    `${describeOrigin(origin)} cannot be made again after the commit, since the same context and event now enqueue ` +
      'something else. Name the action in setup, and enqueue it as { type, params }.',
  );
}

/** What messages call an action. */
export function describeOrigin(origin: Origin): string {
  if ('name' in origin) return `the action \`${origin.name}\``;
  return 'place' in origin
    ? `the action at \`${origin.place}\``
    : `a function enqueued by ${describeOrigin(origin.by)}`;
}

function collect(
  action: XFunction,
  scope: unknown,
  snapshot: unknown,
  args: XArgs,
  params: unknown,
  answer: (check: () => boolean) => boolean,
): XAction[] {
  const collectWithAnswers: XFunction['collect'] = (given, itsParams) =>
    action.collect!({ ...given, check: (guard) => answer(() => given.check(guard)) }, itsParams);
  return action.resolve!(scope, snapshot, args, params, { collect: collectWithAnswers }, undefined)[2]!;
}

/** A built-in action is a function that has its arguments as properties. */
function printOf(actions: readonly XAction[]): string {
  const parts = actions.map((action) => (typeof action === 'function' ? Object.entries(action) : action));
  return JSON.stringify(parts, (_, value: unknown) => (typeof value === 'bigint' ? String(value) : value));
}
