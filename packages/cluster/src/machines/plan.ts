import type { ClusterTimings } from '../common/timings.js';
import type { TableMember, TableReader } from './lease-table.js';
import { preferredMember, shardScope } from './shards.js';

/** What one member should do about ownership. */
export interface Plan {
  /** Scopes of shards. */
  acquire: string[];
  release: string[];
  evict: TableMember[];
  /** When the passing of time alone may call for another plan. */
  nextInMs: number;
}

/** What a member knows besides the table. */
export interface Situation {
  selfId: string;
  timings: ClusterTimings;
  /** Whether nothing listens at a member's address any more. */
  isGone: (id: string) => boolean;
  /** Set just after this member could not renew. The store may have been down, so others get time to return. */
  isAfterOutage: boolean;
}

/** Decides, with no I/O, how to move ownership towards an even spread over the members that are renewing and run actors. */
export function plan(table: TableReader, { selfId, timings, isGone, isAfterOutage }: Situation): Plan {
  const result: Plan = { acquire: [], release: [], evict: [], nextInMs: timings.heartbeatMs };
  const renewing = table.renewedWithin(timings.suspectAfterMs);
  if (!renewing.some(({ id }) => id === selfId)) return result;
  const takerIds = renewing.filter(({ jobsOnly }) => !jobsOnly).map(({ id }) => id);

  table.shards.forEach((lease, shard) => {
    const scope = shardScope(shard);
    const isMine = preferredMember(scope, takerIds) === selfId;
    const isFree = lease?.holder === undefined || (!isAfterOutage && !table.isInTerm(lease.holder));
    if (isMine && isFree) result.acquire.push(scope);
    if (!isMine && lease?.holder === selfId) result.release.push(scope);
  });

  for (const member of table.members.values()) {
    if (member.id === selfId || isAfterOutage) continue;
    // A member that is gone and has missed a renewal need not be waited for: the store refuses a former owner's writes.
    const isEarly = table.isInTerm(member.id) && isGone(member.id);
    const evictAtMs = isEarly
      ? member.renewedAtMs + 1.5 * timings.heartbeatMs
      : member.expiresAtMs + timings.removeAfterMs;
    if (evictAtMs <= table.nowMs) result.evict.push(member);
    for (const atMs of [evictAtMs, member.expiresAtMs]) {
      if (atMs > table.nowMs) result.nextInMs = Math.min(result.nextInMs, atMs - table.nowMs);
    }
  }
  return result;
}
