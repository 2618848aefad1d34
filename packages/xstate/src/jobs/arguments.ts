import type { EngineJobContext } from '@vertep/core';
import type { Fields } from '../machine/internals.js';
import type { JobInput } from '../values/calls.js';
import { revive } from '../values/revive.js';
import type { Remote } from './remote.js';

/** What XState gives the function of a promise, a callback or an observable, with the job's key besides. */
export function argumentsOf(job: JobInput, system: Remote, context: EngineJobContext): Fields {
  const { idempotencyKey } = context;
  const input = revive(job.input, system);
  const snapshot = { status: 'active', output: undefined, error: undefined, input };
  const self = system.selfOf(job, idempotencyKey, () => snapshot);
  return { input, self, system, emit: (event: unknown) => context.emit(event), idempotencyKey };
}
