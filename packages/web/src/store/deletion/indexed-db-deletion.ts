import type { DeletionStore } from '@vertep/store';
import type { Connection } from '../connection.js';
import { readExtent } from '../extent.js';
import type { DeletionCalls } from './deletion-calls.js';

/**
 * Erasure and compaction in a database. What deletes loads on first use, since few pages do.
 * @param tell Lets other tabs know that these actors have changed.
 */
export function indexedDbDeletion(connection: Connection, tell: (actors: string[]) => void): DeletionStore {
  const load = async (): Promise<DeletionCalls> =>
    (await import('./deletion-calls.js')).deletionOn(connection, tell);
  return {
    extent: (actor) =>
      connection.transact(['actors', 'tombstones'], 'readonly', (tx) => readExtent(tx, actor)),
    unfinished: (limit) =>
      connection.transact(['tombstones'], 'readonly', async (tx) => {
        const rows = await tx.objectStore('tombstones').index('unfinished').getAll(null, limit);
        return rows.map(({ unfinished }) => unfinished!.address);
      }),
    beginErasures: async (...args) => (await load()).beginErasures(...args),
    purge: async (...args) => (await load()).purge(...args),
    tombstones: async (...args) => (await load()).tombstones(...args),
    applyTombstones: async (...args) => (await load()).applyTombstones(...args),
    ended: async (...args) => (await load()).ended(...args),
    start: async (...args) => (await load()).start(...args),
    receivers: async (...args) => (await load()).receivers(...args),
    compact: async (...args) => (await load()).compact(...args),
    usage: async (...args) => (await load()).usage(...args),
    // The browser decides when deleted rows leave its files.
    scrub: async () => {},
    shrink: async () => {},
  };
}
