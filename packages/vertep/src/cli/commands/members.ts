import type { Command } from 'commander';
import { type StoreFlags, storeCommand } from '../stores/open.js';
import { readRoster } from '../stores/roster.js';
import { sayList } from '../terminal/print.js';

/** `members`. */
export function addMembersCommand(program: Command): void {
  storeCommand(program, 'members', 'List the nodes on a store, or the owners of its shards', [
    'vertep members',
    'vertep members --store postgres://localhost/shop --shards',
  ])
    .option('--shards', 'list each shard with its owner')
    .action(async (flags: StoreFlags & { shards?: boolean }) => {
      const { members, shards } = await readRoster(flags);
      if (flags.shards) {
        return sayList(shards, flags, 'No shard has an owner.', {
          SHARD: ({ shard }) => shard,
          OWNER: ({ owner }) => members.find(({ id }) => id === owner)?.name ?? '(none)',
          EPOCH: ({ epoch }) => epoch,
        });
      }
      sayList(members, flags, 'No node is running on this store.', {
        NAME: ({ name }) => name,
        ID: ({ id }) => id,
        ADDRESS: ({ address }) => address ?? '(dials out)',
        STATUS: ({ status }) => status,
        SHARDS: (member) => member.shards,
        PLACED: ({ placedActors }) => placedActors,
        'LAST HEARD': ({ silentMs }) => `${(silentMs / 1000).toFixed(1)} s ago`,
      });
    });
}
