import type { Message } from '@vertep/store';
import { type Child, childPath } from '../state/child.js';
import type { JobReport } from '../state/job.js';
import type { ActorState } from '../state/state.js';
import type { Draft } from './draft.js';
import { sendInTree } from './sends.js';
import { ownFailureOf, supervise } from './supervision.js';

// What a turn does with an input that comes from an invoked actor, or is about one.

/** @returns What the job's parent is told, unless the job is restarted. */
export function takeReport(draft: Draft, message: Message, report: JobReport): Message | undefined {
  const child = draft.state.children!.get(report.path)!;
  if (report.outcome === 'item') child.items++;
  const news = report.outcome === 'item' ? message : supervise(draft, child, message);
  return news && { ...message, ...news, child: child.parent || undefined };
}

/** Fails a child whose input is poison. Its restart policy applies. */
export function poisonChild(draft: Draft, child: Child, cause: string): void {
  const news = supervise(draft, child, ownFailureOf(draft, child.invokeId, 'poison', cause));
  if (news) sendInTree(draft, child.path, child.parent, news);
}

/** Whether the state of an invocation has been left since this end or restart of it, which is redriven. */
export function isOvertaken(state: ActorState, message: Message): boolean {
  const child = childOf(state, message);
  return message.name === 'vt:restart'
    ? !child || child.run !== undefined || awaitsRestart(state, child)
    : child !== undefined;
}

function awaitsRestart({ agenda }: ActorState, { path }: Child): boolean {
  return (
    agenda
      ?.named(path, 'child', '')
      .some(({ action }) => action.kind === 'restart' && action.path === path) ?? false
  );
}

export function childOf(state: ActorState, { child = '', invokeId }: Message): Child | undefined {
  return state.children?.get(childPath(child, invokeId!));
}
