import type { Message } from '@vertep/store';
import { agendaItemOf } from '../actor/apply.js';
import type { Draft } from '../actor/draft.js';
import { type SavedActor, parseSaved, restoreActor } from '../actor/saved.js';
import { addressAt } from '../actor/state.js';

/** Applies a migration or fork entry: the actor becomes what the entry holds. No chart code runs. */
export function adopt(draft: Draft, kind: 'migration' | 'fork', input: Message | undefined): void {
  const saved = parseSaved(draft.detail!.after!);
  if (kind === 'fork') return adoptFork(draft, saved);
  const { agenda: before } = draft.state;
  restoreActor(draft.state, saved, draft.charts);
  // The wake index holds a timer's event too, so one that the migration has renamed is set anew.
  for (const item of saved.agenda) {
    if (before?.get(item.id)?.message.name === item.message.name) continue;
    draft.cancel([item]);
    draft.setTimer(item.dueAtMs, item.owner, item.action, item.message);
  }
  const request = input && agendaItemOf(draft.state, input);
  if (request) draft.take(request);
}

/** A fork counts its entries from 1 again, so all that it inherits gets an id of its own. */
function adoptFork(draft: Draft, saved: SavedActor): void {
  const { state } = draft;
  saved.session.sessionId = state.address;
  for (const child of saved.children) {
    child.startedAt = draft.position;
    if (child.session) child.session.sessionId = addressAt(state, child.path);
    if (!child.run) continue;
    child.run = draft.nextId('invoke');
    // A job keeps its idempotency key: it is the same piece of work that the source started.
    if (child.source.kind === 'job')
      draft.putTask({ kind: 'work', id: child.run, dueAtMs: draft.time, body: '{}' });
  }
  restoreActor(state, { ...saved, agenda: [] }, draft.charts);
  for (const { delayed, dueAtMs, owner, action, message } of saved.agenda) {
    if (delayed) draft.setTimer(dueAtMs, owner, action, message);
    else draft.plan(draft.nextId('inherited'), owner, action, message);
  }
}
