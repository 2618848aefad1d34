import { readRoster } from '@vertep/store';
import * as v from 'valibot';
import { type Route, route } from '../route.js';
import { about } from '../schemas.js';

const reading = { method: 'GET', action: 'read', input: v.strictObject({}) } as const;
const optionalText = v.optional(v.string());
const named = { id: v.string(), name: v.string() };
const shards = v.array(v.object({ shard: v.number(), owner: optionalText, epoch: v.optional(v.number()) }));

/** `RosterMember`. */
export const rosterMember = v.object({
  ...named,
  address: optionalText,
  status: v.picklist(['joining', 'up', 'left', 'failed']),
  seenAs: v.optional(about('Its status in /v1/members, which is how it looks from this node.', v.string())),
  shards: v.number(),
  placedActors: v.number(),
  silentMs: v.number(),
});

const event = v.object({
  id: v.string(),
  kind: v.picklist(['joined', 'left', 'failed', 'returned', 'took-shards']),
  timeMs: v.number(),
  member: v.object({ ...named, address: optionalText }),
  lostQuorum: v.optional(v.literal(true)),
  shards: v.optional(v.array(v.number())),
  from: v.optional(v.object(named)),
});

/** The routes that describe the cluster. */
export const clusterRoutes: Route[] = [
  route({
    ...reading,
    operation: 'members',
    path: '/v1/members',
    summary: 'The members of the cluster. Empty without one.',
    output: v.array(
      v.object({ id: v.string(), name: optionalText, address: optionalText, status: v.string() }),
    ),
    // Gossip goes on while the store is down, and would call members healthy that can run no actor.
    answer: (_, { settings, checkStore }) => checkStore().then(() => settings.members?.() ?? []),
  }),
  route({
    ...reading,
    operation: 'shards',
    path: '/v1/shards',
    summary: 'The shards of the cluster, each with the member that owns it. Empty without one.',
    output: shards,
    answer: (_, { settings, checkStore }) => checkStore().then(() => settings.shards?.() ?? []),
  }),
  route({
    ...reading,
    operation: 'cluster',
    path: '/v1/cluster',
    summary: 'The cluster as its store knows it: members, those that left or failed, shards, and history.',
    output: v.object({ nowMs: v.number(), members: v.array(rosterMember), shards, history: v.array(event) }),
    async answer(_, { node, settings, checkStore }) {
      await checkStore();
      const roster = await readRoster(node.storage);
      const seen = new Map((await settings.members?.())?.map(({ id, status }) => [id, status]));
      return {
        ...roster,
        members: roster.members.map((member) => ({ ...member, seenAs: seen.get(member.id) })),
      };
    },
  }),
];
