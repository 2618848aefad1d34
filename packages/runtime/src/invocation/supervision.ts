import { decodeValue, encodeValue } from '@vertep/core';
import type { Draft } from '../actor/draft.js';
import type { AgendaItem } from '../timers/agenda.js';
import type { Child } from './child.js';
import { stopChild } from './children.js';

type News = AgendaItem['message'];

/** The event that tells a parent that its child has failed for good. */
export function failureOf(invokeId: string, message: string): News {
  return { name: 'error.execution', payload: encodeValue({ message }), invokeId, platform: true };
}

/**
 * Applies the restart policy to a child that has ended with `done.invoke` or `error.execution`.
 * @returns What its parent is told, if it is not restarted.
 */
export function supervise(draft: Draft, child: Child, ending: News): News | undefined {
  stopChild(draft, child);
  const news = restartOrReport(draft, child, ending);
  if (news) draft.state.children!.delete(child.path);
  return news;
}

function restartOrReport(draft: Draft, child: Child, ending: News): News | undefined {
  const { policy } = child;
  const failed = ending.name === 'error.execution';
  if (!policy || (!failed && policy.when === 'on-failure')) return ending;

  child.restartTimesMs = child.restartTimesMs.filter((timeMs) => timeMs > draft.time - policy.windowMs);
  if (child.restartTimesMs.length >= policy.limit) {
    const cause = failed ? `: ${(decodeValue(ending.payload!) as { message: string }).message}` : '';
    return failureOf(
      child.invokeId,
      `Gave up after ${policy.limit} restarts within ${policy.windowMs} ms${cause}`,
    );
  }
  if (!failed) {
    child.key = undefined;
    child.items = 0;
  }
  const waitMs = policy.backoffMs * 2 ** Math.min(child.restartTimesMs.push(draft.time) - 1, 64);
  const restart = { name: 'vt:restart', invokeId: child.invokeId, platform: true } as const;
  draft.setTimer(draft.time + waitMs, child.parent, { kind: 'restart', path: child.path }, restart);
  return undefined;
}
