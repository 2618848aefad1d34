import { stamped } from '@vertep/store';
import { NOWHERE } from '../world/faulty-transport.js';
import type { World } from '../world/world.js';

/** Well past the longest backoff, the longest timer of a workload and the furthest that a clock jumps. */
const PATIENCE_MS = 600_000;
const LOOK_EVERY_MS = 500;
/** A message or commit that a fault delayed may still land for this long. */
export const STRAGGLERS_MS = 3500;

/**
 * Waits, sending nothing, until the wake index is empty: every outbox has drained, every timer has fired and all
 * stored mail that is not deferred has had its turn.
 * @param waiting Names something else that has yet to end, if there is anything.
 */
export async function awaitQuiet(world: World, waiting: () => string | undefined): Promise<void> {
  const { scheduler, store } = world;
  const deadlineMs = scheduler.nowMs + PATIENCE_MS;
  await scheduler.sleep(STRAGGLERS_MS);
  for (;;) {
    const [task] = await store.due({ untilMs: Number.MAX_SAFE_INTEGER, limit: 1 });
    const [job] = [
      ...(await store.jobs.list({ status: 'waiting', limit: 1 })),
      ...(await store.jobs.list({ status: 'running', limit: 1 })),
    ];
    const left = task
      ? `the ${task.kind} ${task.id} of ${task.actor}`
      : job
        ? `the job ${job.id}`
        : waiting();
    if (left === undefined) return;
    if (scheduler.nowMs > deadlineMs)
      return world.violate('progress', `${PATIENCE_MS / 1000} s after the last fault, ${left} still waits.`);
    await scheduler.sleep(LOOK_EVERY_MS);
  }
}

/** Checks, in a quiet world, that nothing was lost: the wake index alone cannot tell. */
export async function checkNothingLost(world: World): Promise<void> {
  const { ledger, store } = world;
  const held = async (actor: string, messageId: string): Promise<boolean> =>
    (await store.known([{ actor, messageId }]))[0] !== undefined;
  for (const { actor, messageId } of ledger.acknowledged) {
    if (!ledger.of(actor).settled(messageId) && !(await held(actor, messageId)))
      world.violate('exactly-once', `${actor} acknowledged ${messageId}, and has lost it.`);
  }
  for (const [actor, record] of Array.from(ledger.actors)) {
    for (const id of record.timers.keys())
      world.violate('progress', `The timer ${id} of ${actor} never fired.`);
    const lastCancelOfAll =
      record.entries.findLast(({ kind }) => kind === 'terminate' || kind === 'rewind')?.position ?? 0;
    for (const { position, sends } of record.entries) {
      for (const [index, { to, stamp, correlationId }] of sends.entries()) {
        // A job that is cancelled has no result.
        if (to.startsWith('worker:') && (correlationId !== undefined || position < lastCancelOfAll)) continue;
        const messageId = stamped(`${actor}/entry/${position}/send/${index}`, stamp);
        const receiver = receiverOf(actor, to);
        if (receiver === undefined) continue;
        const id = receiver === 'sender' ? `${messageId}/result` : messageId;
        const holder = receiver === 'sender' ? actor : receiver;
        // A job that a rewound actor asks for again keeps its old key, and has an id with no stamp.
        if (lastCancelOfAll > 0 && record.settled(`${actor}/entry/${position}/send/${index}/result`))
          continue;
        if (!ledger.of(holder).settled(id) && !(await held(holder, id)))
          world.violate('exactly-once', `${messageId} left its outbox, but ${holder} does not have ${id}.`);
      }
    }
  }
}

/** Who must end up with a send or its result. Nobody must for an `ask`, or for a child that may be cancelled. */
function receiverOf(sender: string, to: string): string | undefined {
  if (to.startsWith('urn:vertep:ask:') || to === sender || to.startsWith(`${sender}/invoke/`))
    return undefined;
  if (to === NOWHERE || to.startsWith('worker:')) return 'sender';
  return to.replace(/^wire:/, '');
}
