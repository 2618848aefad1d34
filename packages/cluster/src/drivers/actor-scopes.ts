import { type Lease, type LeaseStore, actorScope } from '@vertep/store';
import { shardOfScope } from '../machines/shards.js';

/**
 * Lets a member name a placed actor's lease by the actor's address, and keeps that address out of what a store holds
 * for good. There the scope is a hash, and the address is in the note, which goes when the lease is released.
 */
export class ActorScopes implements LeaseStore {
  readonly #store: LeaseStore;
  /**
   * For the leases that are held: the address by stored scope, and the reverse. Release 0.1.0 stored the
   * address itself as the scope.
   */
  readonly #addresses = new Map<string, string>();
  readonly #scopes = new Map<string, string>();
  /**
   * By stored scope, the revision at which a lease was seen to be released. Its address is forgotten once the
   * member asks for the changes after that revision.
   */
  readonly #released = new Map<string, number>();

  constructor(store: LeaseStore) {
    this.#store = store;
  }

  readonly identity: LeaseStore['identity'] = (proposal) => this.#store.identity(proposal);
  readonly renew: LeaseStore['renew'] = (member, termMs) => this.#store.renew(member, termMs);
  readonly evict: LeaseStore['evict'] = (...args) => this.#store.evict(...args);

  readonly view: LeaseStore['view'] = async (afterRevision) => {
    for (const [scope, revision] of this.#released) {
      if (revision > afterRevision) continue;
      this.#scopes.delete(this.#addresses.get(scope)!);
      this.#addresses.delete(scope);
      this.#released.delete(scope);
    }
    const view = await this.#store.view(afterRevision);
    for (const { scope, holder } of view.leases)
      if (holder === undefined && this.#addresses.has(scope)) this.#released.set(scope, view.revision);
    return { ...view, leases: view.leases.flatMap((lease) => this.#named(lease) ?? []) };
  };

  readonly acquire: LeaseStore['acquire'] = async (holder, claims) => {
    const stored = claims.map(({ scope, note }) => {
      const storedScope = this.stored(scope);
      const withAddress = (): string =>
        JSON.stringify({ ...(JSON.parse(note ?? '{}') as object), address: scope });
      return { scope: storedScope, note: storedScope === scope ? note : withAddress() };
    });
    return (await this.#store.acquire(holder, stored)).map((lease) => this.#named(lease)!);
  };

  readonly release: LeaseStore['release'] = (holder, scopes) =>
    this.#store.release(
      holder,
      scopes.map((scope) => this.stored(scope)),
    );

  /** The scope that the store knows, as a fencing token must have it. */
  stored(scope: string): string {
    if (shardOfScope(scope) !== undefined) return scope;
    return this.#scopes.get(scope) ?? actorScope(scope);
  }

  #named(lease: Lease): Lease | undefined {
    if (shardOfScope(lease.scope) !== undefined) return lease;
    if (lease.holder === undefined) {
      const scope = this.#addresses.get(lease.scope);
      return scope === undefined ? undefined : { ...lease, scope };
    }
    const { address = lease.scope } = JSON.parse(lease.note ?? '{}') as { address?: string };
    this.#released.delete(lease.scope);
    this.#addresses.set(lease.scope, address);
    this.#scopes.set(address, lease.scope);
    return { ...lease, scope: address };
  }
}
