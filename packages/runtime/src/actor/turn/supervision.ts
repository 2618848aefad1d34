import { decodeValue, encodeValue } from '@vertep/core';
import type { Draft } from './draft.js';
import type { AgendaItem } from '../state/agenda.js';
import type { Child } from '../state/child.js';
import { stopChild } from './children.js';

type News = AgendaItem['message'];

/** The event that tells a parent that its child has failed for good. */
export function failureOf(invokeId: string, message: string, code?: string): News {
  const payload = encodeValue(code === undefined ? { message } : { message, code });
  return { name: 'error.execution', payload, invokeId, platform: true };
}

/** `failureOf`, for a failure that a turn finds itself, and so finds again in replay. */
export function ownFailureOf(draft: Draft, invokeId: string, code: string, message: string): News {
  return failureOf(invokeId, draft.recordText(message), draft.rules.errorCodes ? code : undefined);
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
    return ownFailureOf(
      draft,
      child.invokeId,
      'restart-limit',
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
