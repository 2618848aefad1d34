import type { Task } from '@vertep/store';
import { Agenda, type AgendaItem } from '../state/agenda.js';
import { chartAt } from '../state/state.js';
import { dropChild } from './mend-chart.js';
import type { Retracing } from './retrace.js';
import type { StoredFacts } from './stored.js';

/** The ids of the work that entries make begin with a position. */
const MADE_BY_ENTRY = /^\d+\//;

/** Gives the agenda the timers that the store has, and only those. */
export function mendTimers(retracing: Retracing, { timers }: StoredFacts): void {
  const { state, differences } = retracing;
  const agenda = (state.agenda ??= new Agenda());
  const note = (message: string): void => differences.mended(state.position, message);
  const stored = new Set(timers.map(({ id }) => id));
  for (const item of agenda.toArray()) {
    if (!item.delayed || stored.has(item.id)) continue;
    agenda.remove(item);
    note(`Only replay has the timer ${item.id} (${item.message.name}). It is not set.`);
  }
  for (const { id, dueAtMs, body } of timers) {
    const { name, sendId } = JSON.parse(body) as { name: string; sendId?: string };
    const item = agenda.get(id);
    if (item?.message.name === name && (dueAtMs ?? item.dueAtMs) === item.dueAtMs) continue;
    if (item) agenda.remove(item);
    if (item?.message.name === name) {
      agenda.add({ ...item, dueAtMs: dueAtMs! });
      note(`The timer ${id} (${name}) is due at ${dueAtMs} in the store, and at ${item.dueAtMs} in replay.`);
    } else {
      const message = name === 'error.timeout' ? timeoutOf(retracing, id) : { name, sendId };
      agenda.add({
        id,
        // The store keeps no due time while the actor is paused.
        dueAtMs: dueAtMs ?? state.time,
        delayed: true,
        owner: '',
        action: { kind: 'deliver', path: '' },
        message,
      });
      note(
        `Only the store has the timer ${id} (${name}). It will give the actor that event once, with no data.`,
      );
    }
  }
}

/** A request's timeout is set by the entry that sends the request. */
function timeoutOf({ unanswered }: Retracing, timerId: string): AgendaItem['message'] {
  const [answers] =
    Array.from(unanswered).find(([, { position }]) => timerId.startsWith(`${position}/`)) ?? [];
  return { name: 'error.timeout', answers, platform: true };
}

/**
 * Drops the jobs and the waiting messages that the store does not have, so that nothing is done that never was asked for.
 * @returns The stored work that replay knows nothing of, and that nothing could therefore carry out.
 */
export function mendWork({ state, differences }: Retracing, { work }: StoredFacts): Task[] {
  const note = (message: string): void => differences.mended(state.position, message);
  const unclaimed = new Map(work.filter(({ id }) => MADE_BY_ENTRY.test(id)).map((task) => [task.id, task]));
  for (const item of state.agenda?.toArray() ?? []) {
    if (item.delayed || unclaimed.delete(item.id)) continue;
    state.agenda!.remove(item);
    note(`Only replay has the waiting message ${item.id} (${item.message.name}). It is not delivered.`);
  }
  for (const { path, parent, invokeId, source, run } of state.children?.values() ?? []) {
    if (source.kind !== 'job' || run === undefined || unclaimed.delete(run)) continue;
    dropChild(state, path);
    chartAt(state, parent)?.session.invocations?.delete(invokeId);
    note(`Only replay has the job ${path}. It is not started.`);
  }
  for (const id of unclaimed.keys())
    note(`Only the store has the work ${id}, and not its input. It is given up.`);
  return Array.from(unclaimed.values());
}
