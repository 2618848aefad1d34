import type { ActorView } from '@vertep/runtime';
import type { World } from '../world/world.js';

/** Makes a read, which must be no older than the call. It gives undefined if it fails. */
export async function readFresh(
  world: World,
  actor: string,
  read: () => Promise<ActorView | undefined>,
): Promise<ActorView | undefined> {
  const least = world.ledger.head(actor);
  const view = await read();
  if (view && view.position < least)
    world.violate('fresh-read', `${actor} was read at entry ${view.position}, after ${least} was committed.`);
  return view;
}
