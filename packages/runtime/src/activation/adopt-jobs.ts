import { putSendJob } from '../actor/state/job.js';
import type { ActorState } from '../actor/state/state.js';
import { receiverOf } from '../actor/turn/input.js';
import { invoking } from '../actor/turn/invoking.js';
import type { Batch } from './outbox.js';
import type { Write } from './write.js';

// A turn makes its jobs itself. These are for what was stored otherwise: by a node that did not know the worker, by a
// redrive, or in format 1.

/** Makes jobs of sends in an outbox, but not for requests that have closed since, which cancels them. */
export function adoptSends(state: ActorState, write: Write, { sends }: Batch): void {
  write.adoptsJobs = true;
  for (const { unsent, destination } of sends) {
    const { messageId, name, correlationId: answers } = unsent.message;
    // One with no stamp was made under the first rules, where a request's job outlived it.
    const outlives =
      answers === undefined ||
      (unsent.stamp === undefined && messageId === `${state.address}/entry/${unsent.id}`);
    if (outlives || receiverOf(state, { messageId, name, answers }) !== 'late-reply')
      write.writeJob(putSendJob(state, destination.address, unsent));
  }
}

/** Makes a job of a `work` task that stands for a function or a stream. If that has ended, the task just goes. */
export function adoptInvocation(state: ActorState, write: Write, run: string): void {
  const child = state.children && invoking.loaded.runningJobs(state).find((each) => each.run === run);
  write.adoptsJobs = true;
  write.removeTask('work', run);
  if (child) write.writeJob(invoking.loaded.putInvocationJob(state, child, state.time));
}

/** Whether a `work` task stands for a function or a stream. */
export function isInvocationTask(id: string): boolean {
  return /^\d+\/invoke\/\d+$/.test(id);
}
