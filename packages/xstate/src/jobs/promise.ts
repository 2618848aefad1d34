import type { EngineJobContext } from '@vertep/core';
import type { Fields } from '../machine/internals.js';
import type { JobSource, Prepared } from '../machine/prepare.js';
import type { JobInput } from '../values/calls.js';
import { asFailure } from '../values/failures.js';
import { storedForm } from '../values/stored-form.js';
import { argumentsOf } from './arguments.js';
import { Remote } from './remote.js';

/** One attempt of a `fromPromise`. What it has sent arrives before its result. */
export async function runPromise(
  { logic }: JobSource,
  machines: ReadonlyMap<string, Prepared>,
  given: unknown,
  context: EngineJobContext,
): Promise<unknown> {
  const job = given as JobInput;
  const system = new Remote(machines, job.systemIds, context, true);
  // The job's own signal also aborts once it has ended well, which XState's does not.
  const aborter = new AbortController();
  const abort = (): void => aborter.abort(context.signal.reason);
  context.signal.addEventListener('abort', abort);
  try {
    const run = logic.config as (args: Fields) => unknown;
    return storedForm(await run({ ...argumentsOf(job, system, context), signal: aborter.signal }));
  } catch (thrown) {
    throw asFailure(thrown);
  } finally {
    context.signal.removeEventListener('abort', abort);
    await system.finish();
  }
}
