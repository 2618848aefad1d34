import type { Message } from '@vertep/store';
import { agendaItemOf } from './agenda-item.js';
import type { Draft } from './draft.js';
import { type SavedActor, parseSaved, restoreActor } from '../state/saved.js';
import { addressAt } from '../state/state.js';
import { pendingIn } from './heirs.js';
import { startJob } from './invocation-jobs.js';
import { runningJobs } from '../state/invokes.js';

/** Applies a migration, fork, rewind or repair entry: the actor becomes what the entry holds. No chart code runs. */
export function adopt(
  draft: Draft,
  kind: 'migration' | 'fork' | 'rewind' | 'repair',
  input: Message | undefined,
): void {
  const saved = parseSaved(draft.detail!.after!);
  if (kind === 'repair') return adoptRepair(draft, saved);
  if (kind === 'fork') return adoptFork(draft, saved);
  if (kind === 'rewind') return adoptRewind(draft, saved);
  const before = draft.state.agenda;
  const kept = new Set(saved.agenda.map(({ id }) => id));
  draft.cancel(before?.toArray().filter(({ id }) => !kept.has(id)));
  restoreActor(draft.state, saved, draft.charts);
  // The wake index holds a timer's event too, so one that the migration has renamed is set anew.
  let resetAtMs: number | undefined;
  for (const item of saved.agenda.filter(({ delayed }) => delayed)) {
    const was = before?.get(item.id)?.message;
    const isRenamed = was?.name !== item.message.name || was.sendId !== item.message.sendId;
    // Those due with it are set anew too, or they would overtake it. An entry of format 1 let them.
    if (!isRenamed && (saved.format === 1 || item.dueAtMs !== resetAtMs)) continue;
    resetAtMs = item.dueAtMs;
    draft.cancel([item]);
    draft.setTimer(item.dueAtMs, item.owner, item.action, item.message);
  }
  const request = input && agendaItemOf(draft.state, input);
  if (request) draft.take(request);
}

/** Nothing of the state before counts, since replay may never have reached it. */
function adoptRepair({ state, charts }: Draft, saved: SavedActor): void {
  restoreActor(state, saved, charts);
  state.shownVariables = undefined;
}

/** A fork counts its entries from 1 again, and has an address of its own. */
function adoptFork(draft: Draft, saved: SavedActor): void {
  const { state } = draft;
  saved.session.sessionId = state.address;
  for (const child of saved.children) {
    child.startedAt = draft.position;
    if (child.session) child.session.sessionId = addressAt(state, child.path);
  }
  inherit(draft, saved);
}

function adoptRewind(draft: Draft, saved: SavedActor): void {
  draft.cancelAll();
  for (const { id, handle } of draft.detail!.endedJobs ?? [])
    draft.writeJob(handle === null ? { kind: 'remove', id } : { kind: 'cancel', handle });
  draft.writeJob({ kind: 'pause', paused: true });
  inherit(draft, saved);
}

/** Each job run and agenda item gets a new id, since its old one may have had its turn. */
function inherit(draft: Draft, saved: SavedActor): void {
  const { state } = draft;
  for (const child of saved.children) if (child.run) child.run = draft.nextId('invoke');
  restoreActor(state, { ...saved, agenda: [] }, draft.charts);
  // A job keeps its idempotency key: it is the same piece of work that was started before.
  for (const child of runningJobs(state)) startJob(draft, child);
  for (const { delayed, dueAtMs, owner, action, message } of saved.agenda) {
    if (delayed) draft.setTimer(dueAtMs, owner, action, message);
    else draft.plan(draft.nextId('inherited'), owner, action, message);
  }
  if (state.inherited) state.inherited.heirs = pendingIn(state);
}
