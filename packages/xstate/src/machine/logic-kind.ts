import { hasMethods } from '@vertep/core';
import type { XLogic } from './internals.js';
import { refusal } from './refusal.js';

/** The kinds of actor that run outside the turn. `events` is an event observable. */
export type JobKind = 'promise' | 'callback' | 'observable' | 'events';

/**
 * What an actor logic is. XState marks none of them, so its own are known by names in their code that no minifier
 * changes. A logic that starts nothing is a reducer, as that of `fromTransition` is.
 */
export function kindOf(logic: XLogic, at: string): 'machine' | 'reducer' | JobKind {
  if (!hasMethods(logic, 'transition', 'getInitialSnapshot'))
    throw refusal(at, 'this is no actor logic; make it with createMachine, fromPromise or the like');
  if (hasMethods(logic, 'provide', 'resolveState')) return 'machine';
  if (logic.start === undefined) return 'reducer';
  const [start, transition] = [logic.start, Reflect.get(logic, 'transition')].map(String) as [string, string];
  if (typeof logic.config === 'function' && transition.includes('stopped')) {
    if (start.includes('sendBack')) return 'callback';
    if (start.includes('AbortController')) return 'promise';
    if (start.includes('_subscription')) return start.includes('_parent') ? 'events' : 'observable';
  }
  throw refusal(
    at,
    'custom actor logic that has a `start` cannot be durable; use fromPromise, fromCallback or fromObservable',
  );
}
