import { ErasedError } from '@vertep/store';
import { sleep } from '../../shell/shell.js';
import { LEASE_MS } from '../jobs/attempts.js';
import type { DeletionPorts, ErasurePorts } from './ports.js';

/** How many actors one call of the store erases. Turns wait for the store meanwhile. */
export const ERASURES_AT_ONCE = 256;

/** Has this node let go of actors whose erasure has begun. Whoever waits for one of them is told. */
export function letGo({ residents, watchers }: ErasurePorts, actors: readonly string[]): void {
  for (const actor of actors) {
    const resident = residents.find(actor);
    if (resident) residents.drop(resident, new ErasedError());
    watchers.notify(actor);
  }
}

/** Removes what is left of actors whose erasure has begun, and says whether it could before the node stopped. */
export async function purge({ storage, life }: ErasurePorts, actors: readonly string[]): Promise<boolean> {
  while (!life.isStopped) if (await storage.deletion.purge(actors)) return true;
  return false;
}

/**
 * Finishes every erasure that has begun, and says whether it could before the node stopped.
 * @param beforeReuse Awaited before an address becomes free for a new actor.
 */
export async function finishErasures(
  ports: ErasurePorts,
  beforeReuse?: () => Promise<unknown>,
): Promise<boolean> {
  const { deletion } = ports.storage;
  for (let actors; (actors = await deletion.unfinished(ERASURES_AT_ONCE)).length > 0;) {
    letGo(ports, actors);
    const extents = beforeReuse ? await Promise.all(actors.map((actor) => deletion.extent(actor))) : [];
    if (extents.some(({ generation }) => generation > 0)) await beforeReuse!();
    if (!(await purge(ports, actors))) return false;
  }
  await deletion.scrub();
  return true;
}

/**
 * Finishes the erasures that another process began. Some node may still run a job of such an actor, whose result
 * would start a new actor at the address, so that stays closed until the job's lease has ended.
 */
export function finishAbandoned(ports: DeletionPorts): Promise<boolean> {
  const { shell, life } = ports;
  return finishErasures(ports, shell.clock ? undefined : () => sleep(shell, LEASE_MS, life.signal));
}
