import { parseDuration } from '@vertep/core';
import type { JobWrite } from '@vertep/store';
import type { Child } from '../state/child.js';
import { invokeAt } from '../state/invokes.js';
import { putJob, workerOfKind } from '../state/job.js';
import { type ActorState, chartAt } from '../state/state.js';
import type { Draft } from './draft.js';

/** Asks for the present run of a function or a stream. Its parent must be in the state. */
export function startJob(draft: Draft, child: Omit<Child, 'chart'>): void {
  if (!draft.recorded) draft.writeJob(putInvocationJob(draft.state, child, draft.time));
}

/** The write that makes a job of a function's or a stream's present run. */
export function putInvocationJob(state: ActorState, child: Omit<Child, 'chart'>, timeMs: number): JobWrite {
  const { parent, invokeId, items, stateId, index } = child;
  const {
    type,
    src,
    content,
    timeoutMs: computedMs,
  } = child.source as Extract<Child['source'], { kind: 'job' }>;
  const { retry, timeout } = invokeAt(chartAt(state, parent)!.machine.chart, stateId, index) ?? {};
  const timeoutMs = timeout === undefined ? computedMs : parseDuration(timeout);
  return putJob(
    {
      id: `${state.address}/entry/${child.run}`,
      worker: workerOfKind(type),
      handle: child.run!,
      createdAtMs: timeMs,
      paused: state.paused,
    },
    {
      kind: 'invocation',
      key: child.key!,
      parent,
      invokeId,
      src,
      payload: content ?? child.data,
      items,
      retry,
      timeoutMs,
    },
  );
}

/** A function's or a stream's run has ended. */
export function endJob(draft: Draft, run: string): void {
  // The commit of a job's own result removes it.
  if (
    draft.detail?.job?.run !== run ||
    draft.detail.job.outcome === 'item' ||
    draft.detail.failed !== undefined
  )
    draft.writeJob({ kind: 'cancel', handle: run });
}
