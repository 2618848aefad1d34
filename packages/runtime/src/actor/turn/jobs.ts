import { decodeValue, messageOf } from '@vertep/core';
import type { Message } from '@vertep/store';
import { jobEndedBy } from '../state/job.js';
import type { RunningChart } from '../state/state.js';
import type { Draft } from './draft.js';

/** A request has closed, so a job for it is no longer wanted. One that answered it ends with its result. */
export function cancelJobOfRequest(draft: Draft, correlationId: string): void {
  const { input } = draft;
  if (input?.answers !== correlationId || input.name === 'error.timeout')
    draft.writeJob({ kind: 'cancel', handle: correlationId });
}

/**
 * No transition took this input. If it says that the job of a request or an invocation has failed, the turn is rolled
 * back. That leaves the chart waiting, so that a retry of the job still reaches it.
 */
export function keepWaitingForRetry(draft: Draft, { machine }: RunningChart, input: Message): void {
  const isAwaited = input.answers !== undefined || input.invokeId !== undefined;
  const isFailure = input.name === 'error.execution' && jobEndedBy(input) !== undefined;
  if (!isAwaited || !isFailure || !draft.mayRollBack || machine.chart.unhandled === 'discard') return;
  draft.fatal ??= {
    message: `No transition took the failure of a job: ${messageOf(decodeValue(input.payload!))}`,
    handled: false,
  };
  (draft.errors ??= []).push(draft.fatal);
}
