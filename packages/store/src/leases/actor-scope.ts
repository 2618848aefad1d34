import { addressHash } from '../deletion/address-hash.js';
import type { LeaseStore } from './lease-store.js';

/** The scope of the lease that one actor has to itself. A store keeps a scope for good, so it holds no address. */
export function actorScope(address: string): string {
  return `actor:${addressHash(address)}`;
}

/** Releases the lease that an actor has to itself, if it has one, whoever holds it. */
export async function releaseActor(leases: LeaseStore, address: string): Promise<void> {
  const scopes = [actorScope(address), address];
  for (const { scope, holder } of (await leases.view(0)).leases)
    if (holder !== undefined && scopes.includes(scope)) await leases.release(holder, [scope]);
}
