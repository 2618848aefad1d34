import type { Lease, LeaseView } from '@vertep/store';
import type { Identity } from '../common/identity.js';
import { shardOf, shardOfScope } from './shards.js';

/** What a member writes about itself in the member table. */
export interface Card extends Omit<Identity, 'id'> {
  /** Set if it runs jobs and no actors, and so takes no shard. */
  jobsOnly?: true | undefined;
  /** Set by its last renewal, if it left in good order: why it did. */
  left?: 'left' | 'no-quorum' | undefined;
  /** Random. A peer that knows it has read the store, so it must go nowhere else: no frame, log or listing. */
  secret: string;
}

/** A row of the member table. Times are on the store's clock. */
export interface TableMember extends Identity, Card {
  renewedAtMs: number;
  expiresAtMs: number;
}

/** A lease table, for those who only read it. */
export type TableReader = Omit<LeaseTable, 'apply'>;

/** The rows of the member table in a view of the store. */
export function membersIn({ members }: LeaseView): TableMember[] {
  return members.map(({ card, ...row }) => ({ ...(JSON.parse(card) as Card), ...row }));
}

/** A node's copy of the store's member table and leases. It may lag, which costs time but never safety. */
export class LeaseTable {
  readonly #shards: (Lease | undefined)[];
  readonly #placed = new Map<string, Lease>();
  #members = new Map<string, TableMember>();
  #nowMs = 0;
  #revision = 0;

  constructor(shardCount: number) {
    this.#shards = Array.from({ length: shardCount });
  }

  /** The store's clock when it was last read. */
  get nowMs(): number {
    return this.#nowMs;
  }

  get revision(): number {
    return this.#revision;
  }

  get members(): ReadonlyMap<string, TableMember> {
    return this.#members;
  }

  /** The lease of each shard, by its number. */
  get shards(): readonly (Lease | undefined)[] {
    return this.#shards;
  }

  /** By address, the leases of placed actors: those that run on a chosen member, and not with their shard. */
  get placed(): ReadonlyMap<string, Lease> {
    return this.#placed;
  }

  /** Takes in what has changed in the store since `revision`. */
  apply(view: LeaseView): void {
    this.#nowMs = view.nowMs;
    this.#revision = view.revision;
    this.#members = new Map(membersIn(view).map((member) => [member.id, member]));
    for (const lease of view.leases) {
      const shard = shardOfScope(lease.scope);
      if (shard !== undefined) this.#shards[shard] = lease;
      else if (lease.holder === undefined) this.#placed.delete(lease.scope);
      else this.#placed.set(lease.scope, lease);
    }
  }

  /** The lease that an actor runs under: its own, or else its shard's. */
  leaseOf(actor: string): Lease | undefined {
    return this.#placed.get(actor) ?? this.shardLeaseOf(actor);
  }

  shardLeaseOf(actor: string): Lease | undefined {
    return this.#shards[shardOf(actor, this.#shards.length)];
  }

  /** Whether a member's last renewal still keeps its leases. */
  isInTerm(id: string | undefined): boolean {
    return id !== undefined && (this.#members.get(id)?.expiresAtMs ?? -Infinity) > this.#nowMs;
  }

  /** The members whose last renewal still keeps their leases. */
  inTerm(): TableMember[] {
    return [...this.#members.values()].filter(({ id }) => this.isInTerm(id));
  }

  /** Of the members in term, those that have renewed within a span of time. */
  renewedWithin(spanMs: number): TableMember[] {
    return this.inTerm().filter(({ renewedAtMs }) => this.#nowMs - renewedAtMs < spanMs);
  }
}
