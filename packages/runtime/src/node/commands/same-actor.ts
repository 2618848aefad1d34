import { type ActorWrite, ConflictError, ErasedError } from '@vertep/store';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<Drivers, 'storage' | 'work'>;

/**
 * Gives a way to commit to the actor that is now at an address. Call it before reading what the write will hold: if the
 * address is erased for reuse after that, the write is refused, and nothing of the erased actor reaches the next.
 */
export async function committerFor(
  { storage, work }: Ports,
  actor: string,
): Promise<(write: Omit<ActorWrite, 'actor' | 'expected' | 'generation' | 'letterCount'>) => Promise<void>> {
  const { generation } = await storage.deletion.extent(actor);
  return async (write) => {
    const [refusal] = await work.track(storage.commit([{ ...write, actor, generation }]));
    if (refusal) throw refusal instanceof ConflictError ? new ErasedError() : refusal;
  };
}
