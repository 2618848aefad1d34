import type { Entry } from '../journal/entry.js';
import { CompactedError, ErasedError } from '../journal/errors.js';
import type { JournalStore } from '../journal/journal-store.js';

/** As `read`, but from the first entry that is kept if that comes after `from`. An actor that is being erased may have none. */
export async function readKept(
  store: Pick<JournalStore, 'read'>,
  actor: string,
  from: number,
  limit: number,
): Promise<Entry[]> {
  try {
    return await store.read(actor, from, limit);
  } catch (error) {
    if (error instanceof CompactedError) return readKept(store, actor, error.first, limit);
    if (error instanceof ErasedError) return [];
    throw error;
  }
}
