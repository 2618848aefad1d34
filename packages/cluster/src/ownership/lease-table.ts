import type { Lease, LeaseView } from '@vertep/store';
import type { Identity } from '../membership/membership.js';
import { shardOf, shardOfScope } from './shards.js';

/** What a member writes about itself in the member table. */
export interface Card extends Omit<Identity, 'id'> {
  /** Its workers and actor kinds. */
  abilities: string[];
}

/** A row of the member table, as of the last view. */
export interface TableMember extends Identity, Card {
  renewedAtMs: number;
  expiresAtMs: number;
}

/** A node's copy of the store's member table and leases. It may lag, which costs time but never safety. */
export class LeaseTable {
  readonly shardCount: number;
  /** The store's clock at the last view. */
  nowMs = 0;
  revision = 0;
  members = new Map<string, TableMember>();
  /** By shard. */
  readonly shards: (Lease | undefined)[];
  /** The leases of placed actors, by address. */
  readonly placed = new Map<string, Lease>();

  constructor(shardCount: number) {
    this.shardCount = shardCount;
    this.shards = Array.from({ length: shardCount });
  }

  /** Takes in the view after `revision`. */
  apply({ nowMs, revision, members, leases }: LeaseView): void {
    this.nowMs = nowMs;
    this.revision = revision;
    this.members = new Map(
      members.map(({ card, ...row }) => [row.id, { ...(JSON.parse(card) as Card), ...row }]),
    );
    for (const lease of leases) {
      const shard = shardOfScope(lease.scope);
      if (shard !== undefined) this.shards[shard] = lease;
      else if (lease.holder === undefined) this.placed.delete(lease.scope);
      else this.placed.set(lease.scope, lease);
    }
  }

  /** The lease that an actor runs under: its own, or else its shard's. */
  leaseOf(actor: string): Lease | undefined {
    return this.placed.get(actor) ?? this.shardLeaseOf(actor);
  }

  shardLeaseOf(actor: string): Lease | undefined {
    return this.shards[shardOf(actor, this.shardCount)];
  }

  /** Whether a member's leases still hold. */
  isInTerm(id: string | undefined): boolean {
    return id !== undefined && (this.members.get(id)?.expiresAtMs ?? -Infinity) > this.nowMs;
  }

  /** The members in term that have renewed within a span of time. */
  renewing(withinMs: number): TableMember[] {
    return [...this.members.values()].filter(
      ({ id, renewedAtMs }) => this.isInTerm(id) && this.nowMs - renewedAtMs < withinMs,
    );
  }
}
