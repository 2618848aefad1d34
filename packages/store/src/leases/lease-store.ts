/** What all nodes of a cluster must agree on. It is fixed when the first one arrives. */
export interface StoreIdentity {
  /** Tells one store from another, whatever URL or path leads to it. */
  id: string;
  /** How many shards addresses hash to. */
  shardCount: number;
}

/** A row of the member table. Times are on the store's clock. */
export interface StoredMember {
  id: string;
  /** What the member says about itself, as JSON. It holds a secret, so list it only through `readRoster`. */
  card: string;
  renewedAtMs: number;
  /** From this time on, its leases may go to others. */
  expiresAtMs: number;
}

/** The right to write under one fencing scope. It lasts as long as its holder's term in the member table. */
export interface Lease {
  scope: string;
  /** Undefined once released. */
  holder: string | undefined;
  epoch: number;
  /** Text that the holder attached. */
  note: string | undefined;
}

/** Asks for one lease. */
export interface LeaseClaim {
  scope: string;
  note?: string | undefined;
}

/** The member table and the leases, at one moment. */
export interface LeaseView {
  nowMs: number;
  /** Rises with every grant and release. */
  revision: number;
  /** Every member that has not been evicted, expired ones included. */
  members: StoredMember[];
  /** The leases that changed after the revision asked for. */
  leases: Lease[];
}

/**
 * Leases and the member table, on the store's own clock. One renewal keeps all of a member's leases.
 * Every call may throw a `StorageError`, and then may or may not have taken effect.
 */
export interface LeaseStore {
  /** The store's identity. The first proposal that it ever gets becomes it. */
  identity(proposal: StoreIdentity): Promise<StoreIdentity>;
  /** Adds the member if need be, and makes its term end `termMs` from now. */
  renew(member: Pick<StoredMember, 'id' | 'card'>, termMs: number): Promise<void>;
  /** Removes a member, and so frees its leases, unless it has renewed after the given time. */
  evict(memberId: string, unlessRenewedAfterMs?: number): Promise<void>;
  /** After revision 0, lists every lease that has a holder, and no released one. */
  view(afterRevision: number): Promise<LeaseView>;
  /**
   * Grants each lease that no other member with a running term holds, to a member whose own term is running.
   * A grant raises the scope's epoch: once it returns, no write with an earlier epoch can commit.
   * @param claims For distinct scopes.
   * @returns The leases that were granted.
   */
  acquire(holder: string, claims: readonly LeaseClaim[]): Promise<Lease[]>;
  /** Gives up those of the scopes that the member holds. */
  release(holder: string, scopes: readonly string[]): Promise<void>;
}
