import type { Tombstone } from './deletion-store.js';

/** Whether a tombstone tells of an erasure that the one a store has for that address, if any, does not. */
export function supersedes(tombstone: Tombstone, stored: Tombstone | undefined): boolean {
  return !stored || (tombstone.generation ?? Infinity) > (stored.generation ?? Infinity);
}

/** The tombstone that an erasure leaves, given the one before it. */
export function nextTombstone(hash: string, before: Tombstone | undefined, reusable: boolean): Tombstone {
  const generation = before ? before.generation : 0;
  return reusable && generation !== undefined ? { hash, generation: generation + 1 } : { hash };
}

/** For each hash, the tombstone that supersedes the others. They are sorted by hash. */
export function latestTombstones(tombstones: readonly Tombstone[]): Tombstone[] {
  const latest = new Map<string, Tombstone>();
  for (const tombstone of tombstones)
    if (supersedes(tombstone, latest.get(tombstone.hash))) latest.set(tombstone.hash, tombstone);
  return Array.from(latest.values()).sort((a, b) => (a.hash < b.hash ? -1 : 1));
}
