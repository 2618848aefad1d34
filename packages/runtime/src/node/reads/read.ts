import { VertepError } from '@vertep/core';
import { CompactedError, ErasedError } from '@vertep/store';
import { type ActorState, newActor } from '../../actor/state/state.js';
import { type ActorView, erasedView, viewOf } from './view.js';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<Drivers, 'directory' | 'journals' | 'registry' | 'residents' | 'storage'>;

export function readState(drivers: Ports, address: string): Promise<ActorView> {
  return readActor(drivers, address, undefined, viewOf).catch((error: unknown) => {
    if (error instanceof ErasedError) return erasedView();
    // The journal has moved on so far during the read that its head then is no longer kept.
    if (error instanceof CompactedError) return readState(drivers, address);
    throw error;
  });
}

export function readStateAt(drivers: Ports, address: string, position: number): Promise<ActorView> {
  // A missing position is a mistake, and must not pass for the present.
  return readActor(drivers, address, position ?? NaN, viewOf);
}

/**
 * Looks at an actor after an entry or, with no position, as last committed. The store is always asked for the head,
 * so no read is stale, on any node. `look` must copy what it keeps, since it may be given the live state.
 */
export async function readActor<Result>(
  drivers: Ports,
  address: string,
  position: number | undefined,
  look: (state: ActorState, child: string | undefined) => Result,
): Promise<Result> {
  const { actor, child } = await drivers.directory.require(address);
  if (position !== undefined) {
    await checkPosition(drivers, actor, position, 0);
    return look(await replayTo(drivers, actor, position), child);
  }
  const { head, generation, erased } = await drivers.storage.deletion.extent(actor);
  if (erased) throw new ErasedError();
  const resident = drivers.residents.find(actor);
  const live = resident?.generation === generation ? resident.activation.committedState : undefined;
  return look(live?.position === head && head > 0 ? live : await replayTo(drivers, actor, head), child);
}

function replayTo(drivers: Ports, actor: string, position: number): Promise<ActorState> | ActorState {
  return position === 0
    ? newActor(actor, drivers.registry.latestFor(actor))
    : drivers.journals.stateAfter(actor, position);
}

export async function checkPosition(
  drivers: Ports,
  actor: string,
  position: number,
  least: number,
): Promise<void> {
  const { first, head, erased } = await drivers.storage.deletion.extent(actor);
  if (erased) throw new ErasedError();
  if (first > 1 && position >= least && position < first) throw new CompactedError(actor, first);
  if (Number.isInteger(position) && position >= least && position <= head) return;
  throw new VertepError(
    'no-such-position',
    `${actor} has ${head} entries, so it has no position ${position}.`,
  );
}
