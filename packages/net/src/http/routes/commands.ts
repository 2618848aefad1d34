import * as v from 'valibot';
import { HttpError } from '../errors.js';
import { checkOutsideSend } from '../reserved.js';
import { type Route, route } from '../route.js';
import { about, address, event, receipt, state, whole } from '../schemas.js';

const LONGEST_ASK_MS = 300_000;
const ID_HEADER = 'Idempotency-Key';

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
    headers: { [ID_HEADER]: 'Another way to give `id`.' },
    output: receipt,
    async answer({ to, event, id }, { node }, request) {
      await checkOutsideSend(node, to, event);
      return node.send(to, event, { id: messageIdOf(request, id) });
    },
  }),
  route({
    operation: 'ask',
    method: 'POST',
    path: '/v1/ask',
    action: 'write',
    summary: 'Sends an event to an actor, and answers with the data of its vt:reply.',
    input: v.strictObject({
      to: address,
      event,
      id: v.optional(about("With the same id, a retry gets the first call's reply.", v.string())),
      timeoutMs: v.optional(whole(1, LONGEST_ASK_MS), 30_000),
    }),
    headers: { [ID_HEADER]: 'Another way to give `id`.' },
    output: v.object({ data: v.optional(v.unknown()) }),
    async answer({ to, event, id, timeoutMs }, { node }, request) {
      await checkOutsideSend(node, to, event);
      // This refuses whatever is not an actor. `Node.ask` would also run a worker, past the chart that guards it.
      await node.journal(to, { limit: 0 });
      return { data: await node.ask(to, event, { id: messageIdOf(request, id), timeoutMs }) };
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

/** The id in the header or in the body. The header's may be in quotes, as its specification writes it. */
function messageIdOf({ headers }: Request, inBody: string | undefined): string | undefined {
  const inHeader = headers.get(ID_HEADER)?.replace(/^"([^"\\]*)"$/, '$1');
  if (inHeader === undefined) return inBody;
  if (!/^[ -~]+$/.test(inHeader))
    throw invalid(`${ID_HEADER} must be printable ASCII, and not empty. Give any other id as \`id\`.`);
  if (inBody !== undefined && inBody !== inHeader)
    throw invalid(`${ID_HEADER} and \`id\` differ. Give one of them.`);
  return inHeader;
}

function invalid(message: string): HttpError {
  return new HttpError(400, 'invalid-request', message);
}
