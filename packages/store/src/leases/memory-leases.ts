import type { Lease, LeaseClaim, LeaseStore, LeaseView, StoreIdentity, StoredMember } from './lease-store.js';

/** Leases for a store in memory. */
export class MemoryLeases implements LeaseStore {
  readonly #fences: Map<string, number>;
  readonly #nowMs: () => number;
  readonly #members = new Map<string, StoredMember>();
  readonly #leases = new Map<string, { lease: Lease; revision: number }>();
  #revision = 0;
  #identity: StoreIdentity | undefined;

  /** @param fences The highest epoch of each scope, shared with the journal that enforces them. */
  constructor(fences: Map<string, number>, nowMs: () => number = Date.now) {
    this.#fences = fences;
    this.#nowMs = nowMs;
  }

  async identity(proposal: StoreIdentity): Promise<StoreIdentity> {
    this.#identity ??= { ...proposal };
    return { ...this.#identity };
  }

  async renew({ id, card }: Pick<StoredMember, 'id' | 'card'>, termMs: number): Promise<void> {
    const renewedAtMs = this.#nowMs();
    this.#members.set(id, { id, card, renewedAtMs, expiresAtMs: renewedAtMs + termMs });
  }

  async evict(memberId: string, unlessRenewedAfterMs = Infinity): Promise<void> {
    const member = this.#members.get(memberId);
    if (member && member.renewedAtMs <= unlessRenewedAfterMs) this.#members.delete(memberId);
  }

  async view(afterRevision: number): Promise<LeaseView> {
    const changed = afterRevision === this.#revision ? [] : [...this.#leases.values()];
    return {
      nowMs: this.#nowMs(),
      revision: this.#revision,
      members: [...this.#members.values()].map((member) => ({ ...member })),
      leases: changed
        .filter(({ lease, revision }) => revision > afterRevision && (afterRevision > 0 || lease.holder))
        .map(({ lease }) => ({ ...lease })),
    };
  }

  async acquire(holder: string, claims: readonly LeaseClaim[]): Promise<Lease[]> {
    if (!this.#isInTerm(holder)) return [];
    const granted: Lease[] = [];
    for (const { scope, note } of claims) {
      const current = this.#leases.get(scope)?.lease.holder;
      if (current !== undefined && current !== holder && this.#isInTerm(current)) continue;
      const lease = { scope, holder, epoch: (this.#fences.get(scope) ?? 0) + 1, note };
      this.#fences.set(scope, lease.epoch);
      this.#leases.set(scope, { lease, revision: ++this.#revision });
      granted.push({ ...lease });
    }
    return granted;
  }

  async release(holder: string, scopes: readonly string[]): Promise<void> {
    for (const scope of scopes) {
      const held = this.#leases.get(scope)?.lease;
      if (held?.holder !== holder) continue;
      const lease = { ...held, holder: undefined, note: undefined };
      this.#leases.set(scope, { lease, revision: ++this.#revision });
    }
  }

  #isInTerm(memberId: string): boolean {
    return (this.#members.get(memberId)?.expiresAtMs ?? -Infinity) > this.#nowMs();
  }
}
