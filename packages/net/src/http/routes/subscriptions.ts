import { ACTOR_STATUSES } from '@vertep/store';
import * as v from 'valibot';
import { type Route, route } from '../route.js';
import { about } from '../schemas.js';

const name = about('The name of the subscription.', v.pipe(v.string(), v.nonEmpty()));

const subscription = v.object({
  name: v.string(),
  type: v.optional(v.string()),
  unread: about('How many changes it has yet to read, counted up to 100,000.', v.number()),
  lagMs: about('The age of the oldest of those, or 0.', v.number()),
  node: v.optional(about('The node that runs it, if one does.', v.string())),
  attempts: about('How many times in a row its present batch has failed.', v.number()),
  lastError: v.optional(v.object({ message: v.string(), name: v.string(), time: v.number() })),
  nextAttemptAt: v.optional(v.number()),
});

const change = v.object({
  address: v.string(),
  position: v.number(),
  time: v.number(),
  event: v.optional(v.object({ name: v.string(), data: v.optional(v.unknown()) })),
  configuration: v.array(v.string()),
  status: v.picklist([...ACTOR_STATUSES, 'erased']),
  variables: v.record(v.string(), v.unknown()),
  data: v.optional(v.record(v.string(), v.unknown())),
});

/** The routes that list, read and drop subscriptions. */
export const subscriptionRoutes: Route[] = [
  route({
    operation: 'subscriptions',
    method: 'GET',
    path: '/v1/subscriptions',
    action: 'read',
    summary: 'Every subscription, with its lag and its last error.',
    input: v.strictObject({}),
    output: v.array(subscription),
    answer: (_, { node }) => node.subscriptions(),
  }),
  route({
    operation: 'pull',
    method: 'POST',
    path: '/v1/pull',
    action: 'write',
    summary: "A subscription's next changes. They come again until a later request gives their `ack`.",
    input: v.strictObject({
      name,
      type: v.optional(about('Only the actors of this type.', v.string())),
      from: v.optional(about('Where a new subscription begins.', v.picklist(['start', 'now']))),
      select: v.optional(about("Variables to give in each change's `data`.", v.array(v.string()))),
      batchSize: v.optional(about('The most changes to give. 1,000 by default.', v.number())),
      ack: v.optional(about('The `ack` of the last answer, once its changes are handled.', v.string())),
    }),
    output: v.object({ changes: v.array(change), ack: v.string(), hasMore: v.boolean() }),
    answer: ({ name: subscriptionName, ...options }, { node }) => node.pull(subscriptionName, options),
  }),
  route({
    operation: 'dropSubscription',
    method: 'POST',
    path: '/v1/drop-subscription',
    action: 'write',
    summary: 'Removes a subscription, so that it no longer holds retention back.',
    input: v.strictObject({ name }),
    output: v.object({ name: v.string() }),
    async answer(input, { node }) {
      await node.dropSubscription(input.name);
      return input;
    },
  }),
];
