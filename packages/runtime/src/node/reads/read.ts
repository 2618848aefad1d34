import { VertepError } from '@vertep/core';
import { CompactedError, ErasedError } from '@vertep/store';
import { type ActorState, newActor } from '../../actor/state/state.js';
import { type ActorView, erasedView, viewOf } from './view.js';
import type { Drivers } from '../wiring/wire.js';

export type ReadPorts = Pick<Drivers, 'directory' | 'journals' | 'registry' | 'residents' | 'storage'>;

export function readState(drivers: ReadPorts, address: string): Promise<ActorView> {
  return readActor(drivers, address, undefined, viewOf).catch((error: unknown) => {
    if (error instanceof ErasedError) return erasedView();
    // The journal has moved on so far during the read that its head then is no longer kept.
    if (error instanceof CompactedError) return readState(drivers, address);
    throw error;
  });
}

export function readStateAt(drivers: ReadPorts, address: string, position: number): Promise<ActorView> {
  // A missing position is a mistake, and must not pass for the present.
  return readActor(drivers, address, position ?? NaN, viewOf);
}

/**
 * Looks at an actor after an entry or, with no position, as last committed. The store is always asked for the head,
 * so no read is stale, on any node. `look` must copy what it keeps, since it may be given the live state.
 */
export async function readActor<Result>(
  drivers: ReadPorts,
  address: string,
  position: number | undefined,
  look: (state: ActorState, child: string | undefined) => Result,
): Promise<Result> {
  const { actor, child } = await drivers.directory.require(address);
  if (position !== undefined) {
    const generation = await checkPosition(drivers, actor, position, 0);
    return look(await replayTo(drivers, actor, generation, position), child);
  }
  const { head, generation, erased } = await drivers.storage.deletion.extent(actor);
  if (erased) throw new ErasedError();
  const resident = drivers.residents.find(actor);
  const live = resident?.generation === generation ? resident.activation.committedState : undefined;
  return look(
    live?.position === head && head > 0 ? live : await replayTo(drivers, actor, generation, head),
    child,
  );
}

function replayTo(
  { journals, registry }: ReadPorts,
  actor: string,
  generation: number,
  position: number,
): Promise<ActorState> | ActorState {
  return position === 0
    ? newActor(actor, registry.latestFor(actor))
    : journals.unlessErased(actor, generation, () => journals.stateAfter(actor, position));
}

/** Refuses a position that the journal lacks, and gives the actor's generation. */
export async function checkPosition(
  drivers: ReadPorts,
  actor: string,
  position: number,
  least: number,
): Promise<number> {
  const { first, head, erased, generation } = await drivers.storage.deletion.extent(actor);
  if (erased) throw new ErasedError();
  if (first > 1 && position >= least && position < first) throw new CompactedError(actor, first);
  if (Number.isInteger(position) && position >= least && position <= head) return generation;
  throw new VertepError(
    'no-such-position',
    `${actor} has ${head} entries, so it has no position ${position}.`,
  );
}
