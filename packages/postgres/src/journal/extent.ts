import type { JournalExtent } from '@vertep/store';
import type { Database } from '../connection/database.js';
import { keyOf } from '../connection/text.js';

/** `DeletionStore.extent`. */
export async function extent(database: Database, actor: string): Promise<JournalExtent> {
  const [row] = await database.rows<Omit<JournalExtent, 'erased'>>(
    `SELECT * FROM ${database.schema}.journal_extent($1)`,
    [keyOf(actor)],
  );
  const { first, head, generation } = row!;
  return { first, head, generation: Math.max(0, generation), erased: generation < 0 };
}
