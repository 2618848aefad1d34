import { VertepError } from '@vertep/core';
import { saving } from '../actor/turn/saving.js';
import { atLeast } from '../common/checks.js';
import type { PlacementHost } from '../drivers/placement.js';
import { finite } from '../shell/virtual.js';
import { drainMsOf } from './wiring/drain.js';
import type { Drivers } from './wiring/wire.js';

type Ports = Pick<
  Drivers,
  | 'committer'
  | 'emissions'
  | 'feeds'
  | 'index'
  | 'jobs'
  | 'life'
  | 'logger'
  | 'mailStore'
  | 'nodeId'
  | 'probe'
  | 'registry'
  | 'residents'
  | 'router'
  | 'scheduler'
  | 'settings'
  | 'shell'
  | 'storage'
  | 'upkeep'
  | 'wake'
  | 'work'
>;

/** `Node.start`. */
export async function startNode({
  life,
  shell,
  work,
  settings,
  registry,
  wake,
  jobs,
  upkeep,
  probe,
}: Ports): Promise<void> {
  if (life.status === 'started') return;
  await Promise.all([registry.refresh(), jobs.declare(), probe && work.track(probe.load())]);
  // A run in virtual time goes the same way each time, so its first snapshot must not wait where later ones do not.
  if (shell.clock) await work.track(saving.load());
  if (life.isStarted) return;
  life.start();
  jobs.start();
  if (settings.actors) wake.poll();
  upkeep.start();
}

/** `Node.close`. */
export async function closeNode(
  { life, shell, work, scheduler, residents, mailStore, feeds, jobs }: Ports,
  options: { drainMs?: number | undefined },
): Promise<void> {
  const drainMs = drainMsOf(shell, options);
  // A handler may send, so it finishes while the node still takes messages.
  if (feeds.size > 0) await feeds.close(drainMs);
  if (life.isStarted) {
    await new Promise<void>((resolve) => scheduler.soon('sends', resolve));
    await jobs.drain(drainMs);
    // What was sent before the call still gets its turn. The node falls idle instead if that waits for a backoff.
    await Promise.race([
      Promise.allSettled([...residents.unanswered(), ...mailStore.unwritten()]),
      work.idle(),
    ]);
    life.beginClosing();
  }
  await residents.deactivate(Array.from(residents.all()));
  await jobs.giveBack();
  life.stop();
  await work.idle();
}

/** `Node.runUntilIdle`. */
export async function runUntilIdle({
  life,
  work,
  wake,
  jobs,
  committer,
  residents,
  feeds,
  upkeep,
}: Ports): Promise<void> {
  wake.lookAtAll();
  jobs.look();
  do await work.idle();
  while (!life.isStopped && committer.flush());
  feeds.look(true);
  if (feeds.size > 0) await work.idle();
  if (upkeep.look()) await work.idle();
  residents.sweep();
}

/** `Node.runFor`. */
export async function runFor(drivers: Ports, ms: number): Promise<void> {
  const { shell, life, work } = drivers;
  const { clock } = shell;
  if (!clock)
    throw new VertepError(
      'invalid-argument',
      'runFor needs a virtual clock: pass the shell of Shell.virtualTime().',
    );
  await runUntilIdle(drivers);
  for (let leftMs = atLeast(0, 'ms', finite('ms', ms)); leftMs > 0 && !life.isStopped;) {
    const stepMs = Math.min(leftMs, clock.untilNextMs());
    clock.advance(stepMs);
    leftMs -= stepMs;
    await (leftMs > 0 ? work.idle() : runUntilIdle(drivers));
  }
}

/** What `Node.setPlacement` hands out. */
export function placementHost(drivers: Ports): PlacementHost {
  const { nodeId, shell, storage, logger, life, router, index, wake, residents, jobs } = drivers;
  return {
    nodeId,
    shell,
    storage,
    logger,
    deliver: async (envelope) => router.deliverHere(envelope),
    enqueue: async (envelope) => router.store(envelope),
    syncMail: () => index.findMissedMail(),
    release: () => residents.release(),
    wake: () => wake.lookAtAll(),
    lookForJobs: (worker) => jobs.hear(worker),
    runsActors: drivers.settings.actors,
    drainJobs: (drainMs) => jobs.drain(drainMs),
    listenedTo: () => drivers.emissions.listenedTo(),
    hear: (actor, emission) => drivers.emissions.hear(actor, emission),
    isStopped: () => life.isStopped,
  };
}
