import { type JournalExtent, addressHash } from '@vertep/store';
import type { ActorRow, Reading } from './schema.js';

/** `DeletionStore.extent`, given the actor's row if it has one. */
export async function extentOf(
  tx: Reading,
  actor: string,
  row: ActorRow | undefined,
): Promise<JournalExtent> {
  if (row)
    return {
      first: row.firstPosition ?? 1,
      head: row.position,
      generation: row.generation ?? 0,
      erased: false,
    };
  const { generation, unfinished } = (await tx.objectStore('tombstones').get(addressHash(actor))) ?? {
    generation: 0,
  };
  const erased = generation === undefined || unfinished !== undefined;
  return { first: unfinished?.first ?? 1, head: unfinished?.head ?? 0, generation: generation ?? 0, erased };
}

/** `DeletionStore.extent`. */
export async function readExtent(tx: Reading, actor: string): Promise<JournalExtent> {
  return extentOf(tx, actor, await tx.objectStore('actors').get(actor));
}
