import { VertepError } from '@vertep/core';
import { deliverHere, withTarget } from './messaging/delivery.js';
import type { PlacementHost } from './messaging/placement.js';
import type { Parts } from './parts.js';
import { atLeast } from './settings.js';
import { finite } from './shell/virtual.js';

/** `Node.start`. */
export async function startNode(parts: Parts): Promise<void> {
  if (parts.status === 'started') return;
  await parts.registry.refresh();
  if ((parts.status as Parts['status']) === 'started') return;
  if (parts.status !== 'new') throw parts.refusal();
  parts.status = 'started';
  parts.wake.poll();
}

/** `Node.close`. */
export async function closeNode(parts: Parts): Promise<void> {
  if (parts.status === 'started') {
    // What was sent before the call still gets its turn, but an actor that never rests is not waited for.
    await parts.activations.finishMail();
    if (!parts.stopped) parts.status = 'closing';
  }
  parts.wake.stop();
  parts.committer.flush();
  await parts.activations.finishCommits();
  parts.halt('closed');
  await parts.work.idle();
}

/** `Node.runUntilIdle`. */
export async function runUntilIdle(parts: Parts): Promise<void> {
  parts.wake.scanAll();
  do await parts.work.idle();
  while (!parts.stopped && parts.committer.flush());
  parts.activations.sweep();
}

/** `Node.runFor`. */
export async function runFor(parts: Parts, ms: number): Promise<void> {
  const { clock } = parts.shell;
  if (!clock)
    throw new VertepError(
      'invalid-argument',
      'runFor needs a virtual clock: pass the shell of Shell.virtualTime().',
    );
  await runUntilIdle(parts);
  for (let leftMs = atLeast(0, 'ms', finite('ms', ms)); leftMs > 0 && !parts.stopped;) {
    const stepMs = Math.min(leftMs, clock.untilNextMs());
    clock.advance(stepMs);
    leftMs -= stepMs;
    await (leftMs > 0 ? parts.work.idle() : runUntilIdle(parts));
  }
}

/** What `Node.setPlacement` hands out. */
export function placementHost(parts: Parts): PlacementHost {
  const { nodeId, shell, storage, logger } = parts;
  return {
    nodeId,
    shell,
    storage,
    logger,
    deliver: async (envelope) => deliverHere(parts, envelope),
    enqueue: async (envelope) =>
      withTarget(parts, envelope, ({ actor }, message) => parts.storedMail.enqueue(actor, message)),
    syncMail: () => parts.wake.syncMail(),
    release: () => parts.activations.release(),
    wake: () => parts.wake.scanAll(),
    abilities: () => [...parts.directory.workers.keys(), ...parts.actorKinds.keys()],
    isStopped: () => parts.stopped,
  };
}
