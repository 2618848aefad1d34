import { type ReminderEffect, VertepError, messageOf } from '@vertep/core';
import type { Draft } from './draft.js';
import type { AgendaItem } from '../state/agenda.js';
import { OnFirstUse } from '../state/on-first-use.js';

/** The code that reads cron expressions. Replay needs none of it. */
export const cron = new OnFirstUse(() => import('./cron.js'));

type Schedule = ReminderEffect['schedule'];

/** Sets a reminder in place of any of the same name. */
export function setReminder(draft: Draft, owner: string, { name, event, schedule }: ReminderEffect): void {
  cancelReminder(draft, owner, name);
  const action = { kind: 'remind', name, schedule } as const;
  planTick(draft, { owner, action, message: { name: event } }, schedule, draft.time);
}

export function cancelReminder(draft: Draft, owner: string, name: string): void {
  draft.cancelTimers(owner, 'reminder', name);
}

/** Plans the first occurrence after the present, so that one tick stands for all that were missed. */
export function planTick(
  draft: Draft,
  { owner, action, message }: Pick<AgendaItem, 'owner' | 'action' | 'message'>,
  schedule: Schedule,
  phaseMs: number,
): void {
  let dueAtMs: number | undefined;
  if ('periodMs' in schedule) {
    dueAtMs = phaseMs + schedule.periodMs * (Math.floor((draft.time - phaseMs) / schedule.periodMs) + 1);
    // Rounding can bring a period with a fraction back to the present.
    if (dueAtMs <= draft.time) dueAtMs = draft.recordedDueTime(message.name) ?? draft.time + 1;
  } else {
    // Time zone rules change, so replay takes the answer that the entry recorded.
    dueAtMs = draft.recorded
      ? draft.recordedDueTime(message.name)
      : nextTick(message.name, schedule, draft.time);
  }
  if (dueAtMs !== undefined) draft.setTimer(dueAtMs, owner, action, message);
}

/** A computed pattern was not checked at registration. */
function nextTick(
  event: string,
  schedule: { cron: string; timezone: string },
  afterMs: number,
): number | undefined {
  const { nextOccurrence } = cron.loaded;
  try {
    return nextOccurrence(schedule, afterMs);
  } catch (cause) {
    const message = `The reminder \`${event}\` cannot run at \`${schedule.cron}\`: ${messageOf(cause)}`;
    throw new VertepError('invalid-cron', message, { cause });
  }
}
