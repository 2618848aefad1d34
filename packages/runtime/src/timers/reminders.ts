import type { ReminderEffect } from '@vertep/core';
import { Cron } from 'croner';
import type { Draft } from '../actor/draft.js';
import type { AgendaItem } from './agenda.js';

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
  } else {
    // Time zone rules change, so replay takes the answer that the entry recorded.
    dueAtMs = draft.recorded ? draft.recordedDueTime() : nextOccurrence(schedule, draft.time);
  }
  if (dueAtMs !== undefined) draft.setTimer(dueAtMs, owner, action, message);
}

/** The next time that a cron expression matches, if it ever does. Throws for a bad expression or zone. */
export function nextOccurrence(
  schedule: { cron: string; timezone: string },
  afterMs: number,
): number | undefined {
  return new Cron(schedule.cron, { timezone: schedule.timezone }).nextRun(new Date(afterMs))?.getTime();
}
