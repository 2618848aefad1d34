import type { Reading } from './schema.js';

/** `JournalReader.actorsWithDeadLetters`. */
export async function readLetterHolders(
  tx: Reading,
  after: string | undefined,
  limit: number,
): Promise<string[]> {
  const range = after === undefined ? null : IDBKeyRange.lowerBound(after, true);
  const actors: string[] = [];
  for await (const { key } of tx.objectStore('letters').index('listedFor').iterate(range, 'nextunique')) {
    if (actors.length >= limit) break;
    actors.push(key);
  }
  return actors;
}
