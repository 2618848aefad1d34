import type { ClusterEvent } from '@vertep/store';
import type { TableMember, TableReader } from './lease-table.js';

/** A member that was evicted may return, so some are remembered after their rows have gone. */
const MOST_GONE = 1000;

type Named = { id: string; name: string };

/**
 * Works out a cluster's history from one member's successive looks at the lease table. Several members see that one has
 * left or failed, and give the event the same id, so it is recorded whichever of them is there to do it.
 */
export class Chronicle {
  readonly #selfId: string;
  #hasJoined = false;
  /** For each member that has been reported as gone, its last renewal before that. */
  readonly #gone = new Map<string, number>();
  /** Who held each shard last. A shard that is handed over has no holder for a moment. */
  readonly #holders: (Named | undefined)[] = [];

  constructor(selfId: string) {
    this.#selfId = selfId;
  }

  /**
   * The events since the last look.
   * @param isAfterOutage Whether the store may have been down, so that a term which has run out shows no failure yet.
   */
  observe(table: TableReader, isAfterOutage: boolean): ClusterEvent[] {
    for (const id of this.#gone.keys())
      if (this.#gone.size > MOST_GONE && !table.members.has(id)) this.#gone.delete(id);
    const members = [...table.members.values()].sort((a, b) => a.renewedAtMs - b.renewedAtMs);
    const events = members.flatMap((member) =>
      this.#newsOf(member, table.isInTerm(member.id), isAfterOutage),
    );
    return [...events, ...this.#takenShards(table)];
  }

  /** A member is about to be removed from the table, perhaps before its term has run out. */
  evicting(member: TableMember): ClusterEvent[] {
    return this.#newsOf(member, false, false);
  }

  #newsOf(member: TableMember, isInTerm: boolean, isAfterOutage: boolean): ClusterEvent[] {
    const { id, name, address, left, renewedAtMs, expiresAtMs } = member;
    const event = (kind: ClusterEvent['kind'], which = 0): ClusterEvent => ({
      id: `${kind} ${id} ${which}`,
      kind,
      timeMs: renewedAtMs,
      member: { id, name, address: address ?? undefined },
    });
    const goneAtMs = this.#gone.get(id);
    if (isInTerm && id === this.#selfId && !this.#hasJoined) {
      this.#hasJoined = true;
      return [event('joined')];
    }
    if (isInTerm) {
      if (goneAtMs === undefined || goneAtMs === renewedAtMs) return [];
      this.#gone.delete(id);
      return [event('returned', goneAtMs)];
    }
    // A member signs in with a term of no length, and has not joined then.
    const hasFailed = expiresAtMs > renewedAtMs && !isAfterOutage && id !== this.#selfId;
    if (goneAtMs === renewedAtMs || !(left || hasFailed)) return [];
    this.#gone.set(id, renewedAtMs);
    return [
      left
        ? { ...event('left'), ...(left === 'no-quorum' && { lostQuorum: true }) }
        : event('failed', renewedAtMs),
    ];
  }

  /** Each member reports the shards that it has taken itself, as one event for each former holder. */
  #takenShards({ shards, members, nowMs }: TableReader): ClusterEvent[] {
    const byFormer = new Map<string | undefined, ClusterEvent>();
    shards.forEach((lease, shard) => {
      const from = this.#holders[shard];
      if (lease?.holder === undefined || lease.holder === from?.id) return;
      const { holder: id, epoch } = lease;
      const member = (this.#holders[shard] = { id, name: members.get(id)?.name ?? id });
      if (id !== this.#selfId) return;
      const event: ClusterEvent = byFormer.get(from?.id) ?? {
        id: `took-shards ${shard} ${epoch}`,
        kind: 'took-shards',
        timeMs: nowMs,
        member,
        shards: [],
        from,
      };
      byFormer.set(from?.id, event);
      event.shards!.push(shard);
    });
    return [...byFormer.values()];
  }
}
