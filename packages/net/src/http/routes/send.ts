import * as v from 'valibot';
import { HttpError, reportFailure } from '../errors.js';
import { idempotencyKeyOf } from '../idempotency-key.js';
import type { Incoming } from '../incoming.js';
import { checkOutsideSend } from '../reserved.js';
import { type Route, route } from '../route.js';
import { about, address, event, failure, receipt, whole } from '../schemas.js';

const LONGEST_ASK_MS = 300_000;
const MOST_SENDS_IN_A_BATCH = 1000;
const ID_HEADER = 'Idempotency-Key';

const send = v.strictObject({
  to: address,
  event,
  id: v.optional(about('An actor applies each id at most once, so a retry is safe.', v.string())),
});

/** The routes that give actors events. */
export const sendRoutes: Route[] = [
  route({
    operation: 'send',
    method: 'POST',
    path: '/v1/send',
    action: 'write',
    summary: 'Sends an event, and answers once it is durable.',
    input: send,
    headers: { [ID_HEADER]: 'Another way to give `id`.' },
    output: receipt,
    isPlain: true,
    answer({ to, event, id }, { node }, request) {
      const deliver = (): Promise<unknown> => node.send(to, event, { id: messageIdOf(request, id) });
      return checkOutsideSend(node, to, event)?.then(deliver) ?? deliver();
    },
  }),
  route({
    operation: 'sendBatch',
    method: 'POST',
    path: '/v1/send-batch',
    action: 'write',
    summary: 'Sends many events in order, and answers with a receipt or a failure for each.',
    input: v.strictObject({
      sends: v.pipe(v.array(send), v.minLength(1), v.maxLength(MOST_SENDS_IN_A_BATCH)),
    }),
    output: v.array(v.union([receipt, failure])),
    isPlain: true,
    accesses: ({ sends }) =>
      Array.from(new Set(sends.map(({ to }) => to)), (to) => ({
        operation: 'send',
        action: 'write',
        actors: [to],
      })),
    async answer({ sends }, { node, settings }, request) {
      if (request.header('idempotency-key') !== undefined)
        throw invalid(`A batch takes no ${ID_HEADER}. Give each send an \`id\`.`);
      const checks = await Promise.allSettled(
        sends.map(async ({ to, event }) => checkOutsideSend(node, to, event)),
      );
      const failed = (thrown: unknown): object => ({ error: reportFailure(thrown, settings).error });
      // With no wait between them, the sends to each actor keep their order.
      return Promise.all(
        sends.map(async ({ to, event, id }, index) => {
          const check = checks[index]!;
          return check.status === 'rejected'
            ? failed(check.reason)
            : node.send(to, event, { id }).catch(failed);
        }),
      );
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
];

/** The id in the header or in the body. */
function messageIdOf(request: Incoming, inBody: string | undefined): string | undefined {
  const inHeader = idempotencyKeyOf(request);
  if (inHeader === undefined) return inBody;
  if (inBody !== undefined && inBody !== inHeader)
    throw invalid(`${ID_HEADER} and \`id\` differ. Give one of them.`);
  return inHeader;
}

function invalid(message: string): HttpError {
  return new HttpError(400, 'invalid-request', message);
}
