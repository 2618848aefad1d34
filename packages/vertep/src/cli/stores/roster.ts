import { VertepError } from '@vertep/core';
import type { HttpMember, HttpShard } from '@vertep/net';
import { type StoreFlags, withStore } from './open.js';

const SHARD_SCOPE = /^urn:vertep:shard:(\d+)$/;

/** A member, as the store's member table has it. */
export interface RosterMember extends HttpMember {
  status: 'up' | 'expired';
  shards: number;
  /** How many actors were spawned on it by name. */
  placedActors: number;
  silentMs: number;
}

/** The members and the owned shards, read from the store. No node is asked, so it works when none answers. */
export async function readRoster(
  flags: StoreFlags,
): Promise<{ members: RosterMember[]; shards: HttpShard[] }> {
  const view = await withStore(flags, 'read', ({ leases }) => leases.view(0));
  const members = view.members.map(({ id, card, renewedAtMs, expiresAtMs }): RosterMember => {
    const { name, address } = JSON.parse(card) as { name: string; address: string | null };
    const status = expiresAtMs > view.nowMs ? 'up' : 'expired';
    const held = view.leases.filter(({ holder }) => holder === id && status === 'up');
    const shards = held.filter(({ scope }) => SHARD_SCOPE.test(scope)).length;
    const silentMs = Math.max(0, view.nowMs - renewedAtMs);
    return {
      id,
      name,
      address: address ?? undefined,
      status,
      shards,
      placedActors: held.length - shards,
      silentMs,
    };
  });
  const shards = view.leases.flatMap(({ scope, holder, epoch }) => {
    const digits = SHARD_SCOPE.exec(scope)?.[1];
    const owner = members.find(({ id, status }) => id === holder && status === 'up')?.id;
    return digits === undefined ? [] : { shard: Number(digits), owner, epoch };
  });
  return {
    members: members.sort((a, b) => (a.name! < b.name! ? -1 : 1)),
    shards: shards.sort((a, b) => a.shard - b.shard),
  };
}

/** Refuses a store on which a cluster's member is running. */
export async function requireNoMembers(flags: StoreFlags, advice: string): Promise<void> {
  const { members } = await readRoster(flags);
  if (members.every(({ status }) => status !== 'up')) return;
  throw new VertepError('store-in-use', `A node is running on this store. ${advice}`);
}
