import * as v from 'valibot';
import { type Route, route } from '../route.js';
import { about, address } from '../schemas.js';

const TOMBSTONES_PER_PAGE = 10_000;

const hash = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/, 'A hash is 32 hexadecimal digits'));
const tombstones = v.array(v.strictObject({ hash, generation: v.optional(v.number()) }));

const usage = v.object({
  bytes: v.number(),
  freeBytes: v.optional(v.number()),
  parts: v.array(v.object({ name: v.string(), bytes: v.number() })),
  types: v.array(
    v.object({ type: v.string(), actors: v.number(), entries: v.number(), entryBytes: v.number() }),
  ),
});

/** The routes by which an operator erases actors, and looks after the store's size. */
export const deletionRoutes: Route[] = [
  route({
    operation: 'erase',
    method: 'POST',
    path: '/v1/erase',
    action: 'write',
    summary: 'Removes all that the store holds of an actor and its children.',
    input: v.strictObject({
      actor: address,
      reusable: v.optional(about('Lets a new actor have the address.', v.boolean())),
      dryRun: v.optional(v.boolean()),
    }),
    output: v.object({
      entries: v.number(),
      sentTo: about('The actors whose journals still hold what it sent.', v.array(v.string())),
    }),
    answer: ({ actor, ...options }, { node }) => node.erase(actor, options),
  }),
  route({
    operation: 'tombstones',
    method: 'GET',
    path: '/v1/tombstones',
    action: 'read',
    summary: 'A page of the tombstones of erased actors. An empty page is the last.',
    input: v.strictObject({ after: v.optional(about('The last hash of the page before.', hash)) }),
    output: tombstones,
    answer: ({ after }, { node }) => node.storage.deletion.tombstones(after, TOMBSTONES_PER_PAGE),
  }),
  route({
    operation: 'applyTombstones',
    method: 'POST',
    path: '/v1/apply-tombstones',
    action: 'write',
    summary: 'Erases again, in a restored backup, the actors that have these tombstones.',
    input: v.strictObject({ tombstones }),
    output: v.object({ erased: v.number() }),
    answer: (input, { node }) => node.applyTombstones(input.tombstones),
  }),
  route({
    operation: 'stats',
    method: 'GET',
    path: '/v1/stats',
    action: 'read',
    summary: "Where the store's bytes are. It reads the whole store.",
    input: v.strictObject({}),
    output: usage,
    answer: (_input, { node }) => node.storage.deletion.usage(),
  }),
  route({
    operation: 'compact',
    method: 'POST',
    path: '/v1/compact',
    action: 'write',
    summary: "Gives the store's free space back to the system. Writes wait meanwhile.",
    input: v.strictObject({}),
    output: usage,
    async answer(_input, { node }) {
      await node.storage.deletion.shrink();
      return node.storage.deletion.usage();
    },
  }),
];
