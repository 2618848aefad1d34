import * as v from 'valibot';
import { type Route, route } from '../route.js';
import { address, receipt, state, whole } from '../schemas.js';

/** The routes that mend or copy an actor. */
export const commandRoutes: Route[] = [
  route({
    operation: 'redrive',
    method: 'POST',
    path: '/v1/redrive',
    action: 'write',
    summary: 'Retires a dead letter, and offers its message again.',
    input: v.strictObject({ actor: address, messageId: v.string() }),
    output: receipt,
    answer: ({ actor, messageId }, { node }) => node.redrive(actor, messageId),
  }),
  route({
    operation: 'fork',
    method: 'POST',
    path: '/v1/fork',
    action: 'write',
    summary: 'Starts a new actor from the state that another had after an entry, and answers with its state.',
    input: v.strictObject({ source: address, position: whole(1), target: address }),
    output: state,
    async answer({ source, position, target }, { node }) {
      await node.fork(source, position, target);
      return node.state(target);
    },
  }),
  route({
    operation: 'repair',
    method: 'POST',
    path: '/v1/repair',
    action: 'write',
    summary: 'Lets an actor whose replay diverges run on, and answers with what differs.',
    input: v.strictObject({ actor: address, dryRun: v.optional(v.boolean()) }),
    output: v.object({
      repaired: v.boolean(),
      differences: v.array(v.object({ position: v.number(), message: v.string() })),
    }),
    answer: ({ actor, dryRun }, { node }) => node.repair(actor, { dryRun }),
  }),
];
