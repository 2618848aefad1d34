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
