import { randomUUID } from 'node:crypto';
import {
  DEFAULT_LIMITS,
  LimitError,
  VertepError,
  encodeValue,
  type Limits,
  checkOptions,
  option,
} from '@vertep/core';
import type { Message, StoredMail } from '@vertep/store';
import { quoteSchema } from '../connection/database.js';
import { keyOf, messageKeyOf, toText } from '../connection/text.js';

/** A `pg` client or pool, or anything else that runs a statement in the same way. */
export interface SqlClient {
  query(sql: string, parameters: unknown[]): Promise<{ rows: unknown[] }>;
}

/** Settings of `enqueue`. */
export interface EnqueueOptions {
  /** The message id. A message whose id the actor already knows is dropped. Random by default. */
  id?: string | undefined;
  /** The backend's schema. `vertep` by default. */
  schema?: string | undefined;
  limits?: Partial<Limits> | undefined;
}

/** What `enqueue` did, provided that the transaction commits. */
export interface EnqueueReceipt {
  messageId: string;
  outcome: 'queued' | 'duplicate';
}

/**
 * Puts a message in an actor's stored mailbox as part of the caller's own transaction: it is delivered if, and
 * only if, that commits. It locks nothing that the actor's turns need. The driver's errors pass through.
 *
 * @example
 * await client.query('BEGIN');
 * await client.query('UPDATE orders SET paid = true WHERE id = $1', [42]);
 * await enqueue(client, order, { name: 'pay', data: { amount: 30 } }, { id: 'payment-7' });
 * await client.query('COMMIT');
 */
export async function enqueue(
  client: SqlClient,
  to: string,
  event: string | { name: string; data?: unknown },
  options: EnqueueOptions = {},
): Promise<EnqueueReceipt> {
  if (typeof to !== 'string' || !/^[a-z][a-z\d+.-]*:\S*\/[^\s/]+$/i.test(to)) {
    throw new VertepError('invalid-address', `${to} is not an actor's address. Use Address.virtualActor.`);
  }
  checkOptions('enqueue', options, { id: option.anything, schema: option.text, limits: option.anything });
  const schema = quoteSchema(options.schema);
  const message = messageOf(event, options.id ?? randomUUID(), { ...DEFAULT_LIMITS, ...options.limits });
  const mail: StoredMail = { message, arrivedAtMs: Date.now() };
  const { messageId } = message;
  const { rows } = await client.query(`SELECT 1 WHERE ${schema}.enqueue_mail($1, $2, $3, $4, $5, $6, $7)`, [
    schema,
    keyOf(to),
    messageKeyOf(to, messageId),
    mail.arrivedAtMs,
    ...[to, messageId, JSON.stringify(mail)].map(toText),
  ]);
  return { messageId, outcome: rows.length > 0 ? 'queued' : 'duplicate' };
}

function messageOf(
  event: string | { name: string; data?: unknown },
  messageId: string,
  limits: Limits,
): Message {
  const { name, data } = typeof event === 'string' ? { name: event, data: undefined } : (event ?? {});
  if (typeof name !== 'string' || !/^\S+$/.test(name)) {
    throw new VertepError(
      'invalid-event',
      'An event needs a name without spaces: `name`, or `{ name, data }`.',
    );
  }
  if (typeof messageId !== 'string' || messageId === '') {
    throw new VertepError('invalid-event', 'A message id must be a string that is not empty.');
  }
  // Such an id could make an actor take a send, a timer or a result of the runtime's for a duplicate.
  if (/\/entry\/\d+\/|^urn:vertep:/.test(messageId)) {
    throw new VertepError(
      'invalid-event',
      `The message id ${messageId} has a form that is kept for the runtime's own ids.`,
    );
  }
  if (Buffer.byteLength(messageId) > limits.keyBytes) {
    throw new LimitError('keyBytes', `The message id has over ${limits.keyBytes} bytes. Use a shorter one.`);
  }
  return { messageId, name, payload: data === undefined ? undefined : encodeValue(data, limits) };
}
