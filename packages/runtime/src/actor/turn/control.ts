import type { Entry, Task } from '@vertep/store';
import type { Draft } from './draft.js';
import { refusalMark } from './refusals.js';
import { saving } from './saving.js';

/** What an operator can have done to an actor. */
export type ControlKind = Extract<Entry['kind'], 'pause' | 'resume' | 'terminate' | 'rewind'>;

export function isControl(kind: Entry['kind'] | undefined): kind is ControlKind {
  return kind === 'pause' || kind === 'resume' || kind === 'terminate' || kind === 'rewind';
}

export function pause(draft: Draft): void {
  draft.state.paused = true;
  draft.writeJob({ kind: 'pause', paused: true });
  putAgendaAgain(draft);
}

export function resume(draft: Draft): void {
  draft.state.paused = false;
  draft.writeJob({ kind: 'pause', paused: false });
  putAgendaAgain(draft);
  if (draft.state.inherited) saving.loaded.askAgain(draft);
}

/** Ends the actor in the states that it is in. No chart code runs. */
export function terminate(draft: Draft): void {
  const { state } = draft;
  const session = state.session!;
  draft.cancelAll();
  draft.writeJob({ kind: 'cancel' });
  session.status = 'done';
  session.invocations = session.requests = undefined;
  state.children = state.inherited = undefined;
  state.paused = false;
  state.terminated = true;
  draft.putTask(refusalMark(draft.position, draft.time));
}

/** Keeps the timers and the own sends that an entry of a paused actor puts out of the wake index. */
export function holdTasks({ putTasks, state }: Draft): void {
  for (const task of putTasks ?? []) if (state.agenda?.get(task.id)) task.dueAtMs = null;
}

/** Putting a task again changes its due time. */
function putAgendaAgain(draft: Draft): void {
  for (const { id, delayed, dueAtMs, message } of draft.state.agenda?.toArray() ?? []) {
    const { name, sendId } = message;
    const task: Task = delayed
      ? { kind: 'timer', id, dueAtMs, body: JSON.stringify({ name, sendId }) }
      : { kind: 'work', id, dueAtMs, body: '{}' };
    draft.putTask(task);
  }
}
