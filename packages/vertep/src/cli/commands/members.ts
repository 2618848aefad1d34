import { type ClusterEvent, readRoster } from '@vertep/store';
import type { Command } from 'commander';
import { type StoreFlags, storeCommand, withStore } from '../stores/open.js';
import { sayList, timeText } from '../terminal/print.js';

/** `members`. */
export function addMembersCommand(program: Command): void {
  storeCommand(program, 'members', 'List the nodes on a store, or the owners of its shards', [
    'vertep members',
    'vertep members --store postgres://localhost/shop --shards',
  ])
    .option('--shards', 'list each shard with its owner')
    .option('--history', 'list who joined, left or failed, and which shards moved')
    .action(async (flags: StoreFlags & { shards?: boolean; history?: boolean }) => {
      const { members, shards, history } = await withStore(flags, 'read', readRoster);
      if (flags.history) {
        return sayList(history, flags, 'No node has run on this store.', {
          TIME: ({ timeMs }) => timeText(timeMs),
          MEMBER: ({ member }) => member.name,
          EVENT: describe,
        });
      }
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

function describe({ kind, shards, from, lostQuorum }: ClusterEvent): string {
  if (shards) return `took ${shards.length} of the shards${from ? ` from ${from.name}` : ''}`;
  return lostQuorum ? 'left, having lost its quorum' : kind;
}
