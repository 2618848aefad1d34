import { stamped } from '@vertep/store';
import { afterCommitTypeOf } from '../state/chart-version.js';
import { putJob, workerOfKind } from '../state/job.js';
import type { Draft } from './draft.js';
import { takeEarlier } from './heirs.js';
import { stampOf } from './stamps.js';

/** The name that the job of an engine's work has, in place of an event's. */
export type WorkName = [version: string, actor: string, id: string];

/**
 * Makes a job of the work that an engine has left for after the commit. Its result goes to nobody, as with a job from outside.
 * @param content A stamp of the work. Replay has only that.
 */
export function leaveWork(draft: Draft, content: string, work: string | undefined): void {
  const { position, time } = draft;
  const { address, version, paused } = draft.state;
  // The first entry may hold both the start and a message.
  const id = `${address}/entry/${position}/actions/${draft.works?.length ?? 0}`;
  const ownKey = stamped(id, stampOf(draft.cause, content));
  const key = (draft.isHeir ? takeEarlier(draft, content)?.id : undefined) ?? ownKey;
  (draft.works ??= []).push({ content, key });
  if (work === undefined) return;
  draft.countBytes({ payload: work });
  const worker = workerOfKind(afterCommitTypeOf(address.slice(0, address.lastIndexOf('/'))));
  const name = JSON.stringify([version.iri, address, ownKey] satisfies WorkName);
  const body = { kind: 'outside', key, isKept: false, name, payload: work } as const;
  draft.writeJob(putJob({ id, worker, handle: null, createdAtMs: time, paused }, body));
}
