import { VertepError } from '@vertep/core';
import { readRoster } from '@vertep/store';
import { type StoreFlags, withStore } from './open.js';

/** Refuses a store on which a cluster's member is running. */
export async function requireNoMembers(flags: StoreFlags, advice: string): Promise<void> {
  const { members } = await withStore(flags, 'read', readRoster);
  if (members.every(({ status }) => status !== 'up')) return;
  throw new VertepError('store-in-use', `A node is running on this store. ${advice}`);
}
