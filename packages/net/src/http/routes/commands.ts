import * as v from 'valibot';
import { checkOutsideSend } from '../outsiders.js';
import { type Route, route } from '../route.js';
import { about, address, event, receipt, state, whole } from '../schemas.js';

const LONGEST_ASK_MS = 300_000;

/** The routes that write. */
export const commandRoutes: Route[] = [
  route({
    operation: 'send',
    method: 'POST',
    path: '/v1/send',
    action: 'write',
    summary: 'Sends an event, and answers once it is durable.',
    input: v.strictObject({
      to: address,
      event,
      id: v.optional(about('An actor applies each id at most once, so a retry is safe.', v.string())),
    }),
    output: receipt,
    async answer({ to, event, id }, { node }) {
      await checkOutsideSend(node, to, event);
      return node.send(to, event, { id });
    },
  }),
  route({
    operation: 'ask',
    method: 'POST',
    path: '/v1/ask',
    action: 'write',
    summary: 'Sends an event to an actor, and answers with the data of its vt:reply.',
    input: v.strictObject({ to: address, event, timeoutMs: v.optional(whole(1, LONGEST_ASK_MS), 30_000) }),
    output: v.object({ data: v.optional(v.unknown()) }),
    async answer({ to, event, timeoutMs }, { node }) {
      await checkOutsideSend(node, to, event);
      // This refuses whatever is not an actor. `Node.ask` would also run a worker, past the chart that guards it.
      await node.journal(to, { limit: 0 });
      return { data: await node.ask(to, event, { timeoutMs }) };
    },
  }),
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
];
