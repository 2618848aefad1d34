import { type EngineJobContext, VertepError, messageOf } from '@vertep/core';
import { type Origin, describeOrigin, enqueuedAgain } from '../machine/custom-actions.js';
import type { XArgs, XFunction } from '../machine/internals.js';
import type { Prepared } from '../machine/prepare.js';
import type { Call, Calls } from '../values/calls.js';
import { revive } from '../values/revive.js';
import { isSame, storedForm } from '../values/stored-form.js';
import { Remote } from './remote.js';

/**
 * Runs the custom actions of one turn, in order. As in XState, none waits for the promise of the one before. One that
 * fails does not stop the rest, since their turn has been committed. The job then fails, and can be retried.
 */
export async function runActions(
  machines: ReadonlyMap<string, Prepared>,
  work: unknown,
  context: EngineJobContext,
  isOwnVersion: boolean,
): Promise<void> {
  const { calls, systemIds } = work as Calls;
  const system = new Remote(machines, systemIds, context, true);
  const failures: string[] = [];

  async function run({ snapshot, ...stored }: Call, idempotencyKey: string): Promise<void> {
    const call = revive(stored, system) as Call;
    const self = system.selfOf(call, idempotencyKey, () => revive(snapshot, system));
    const args = { context: call.context, event: call.event, self, system, idempotencyKey };
    const before = storedForm(call.context);
    await functionOf(machines.get(call.machine), call.origin, args, isOwnVersion)(args, call.params);
    if (!isSame(before, call.context))
      throw new Error('it changed `context` in place, which is lost; use assign');
  }

  // What an action sends at once, it sends again in the same order.
  system.idPrefix = context.id;
  const running = calls.map(async (call, index) => {
    if ('emit' in call) return context.emit(call.emit);
    await run(call, `${context.idempotencyKey}/${index}`).catch((error: unknown) =>
      failures.push(`In ${describeOrigin(call.origin)} of ${context.address}: ${messageOf(error)}`),
    );
  });
  system.idPrefix = undefined;
  await Promise.all(running);
  await system.finish();
  if (failures.length > 0) throw new VertepError('action-failed', failures.join('; '));
}

/** A named action is found in any version of its machine, and an inline one only in its own. */
function functionOf(
  machine: Prepared | undefined,
  origin: Origin,
  args: XArgs,
  isOwnVersion: boolean,
): XFunction {
  if ('by' in origin) return enqueuedAgain(functionOf(machine, origin.by, args, isOwnVersion), origin, args);
  const found =
    'name' in origin ? machine?.named[origin.name] : isOwnVersion && machine?.placed.get(origin.place);
  if (typeof found === 'function') return found;
  throw new Error('this node lacks it; register its machine under `previous`, and retry the job');
}
