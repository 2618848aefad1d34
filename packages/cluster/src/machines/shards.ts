import { fnv1a } from '@vertep/primitives';

const SHARD_PREFIX = 'urn:vertep:shard:';

/** The shard that an address hashes to. */
export function shardOf(actor: string, shardCount: number): number {
  return fnv1a(actor) % shardCount;
}

/** The name, or scope, of a shard's lease. An actor with a lease of its own has its address as the scope. */
export function shardScope(shard: number): string {
  return SHARD_PREFIX + shard;
}

/** The shard that a scope stands for, if it stands for one. */
export function shardOfScope(scope: string): number | undefined {
  const digits = scope.startsWith(SHARD_PREFIX) ? scope.slice(SHARD_PREFIX.length) : '';
  return /^\d+$/.test(digits) ? Number(digits) : undefined;
}

/**
 * Which of the members should have something, by rendezvous hashing. Nodes that see the same members agree,
 * and a member that comes or goes moves only its own share.
 */
export function preferredMember(key: string, memberIds: readonly string[]): string | undefined {
  let best: string | undefined;
  let bestScore = -1;
  for (const id of memberIds) {
    const score = scramble(fnv1a(key, fnv1a(id)));
    if (score > bestScore || (score === bestScore && id < best!)) [best, bestScore] = [id, score];
  }
  return best;
}

/** FNV-1a's last characters barely reach its high bits, and those decide a comparison. */
function scramble(hash: number): number {
  const once = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
