import { randomUUID } from 'node:crypto';
import { type Limits, checkOptions, limitsOf, option } from '@vertep/core';
import {
  ErasedError,
  type Message,
  type StoredMail,
  addressRefusal,
  checkId,
  checkLength,
  decodeSegment,
  isAbsoluteIri,
  messageOfEvent,
  splitId,
} from '@vertep/store';
import { quoteSchema } from '../connection/database.js';
import { fromText, keyOf, messageKeyOf, toText } from '../connection/text.js';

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
 * It refuses what `send` refuses, except that an event that fails its validator becomes a dead letter.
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
  checkOptions('enqueue', options, { id: option.anything, schema: option.text, limits: option.anything });
  const schema = quoteSchema(options.schema);
  const limits = limitsOf(options.limits);
  const messageId = options.id ?? randomUUID();
  checkId(messageId, limits);
  // Validators are functions of the node, so the one that takes the turn runs them.
  const message: Message = { ...messageOfEvent(event, messageId, limits), unchecked: true };
  await checkAddress(client, schema, to, limits);
  const mail: StoredMail = { message, arrivedAtMs: Date.now() };
  const [stem, number] = splitId(messageId);
  const { rows } = await client.query(
    `SELECT ${schema}.enqueue_mail($1, $2, $3, $4, $5, $6, $7, $8, $9)::text AS new`,
    [
      schema,
      keyOf(to),
      messageKeyOf(to, messageId),
      mail.arrivedAtMs,
      ...[to, messageId, JSON.stringify(mail)].map(toText),
      keyOf(stem),
      number,
    ],
  );
  const [isNew] = Object.values(rows[0] as object) as (string | null)[];
  if (isNew === null) throw new ErasedError();
  return { messageId, outcome: isNew === 'true' ? 'queued' : 'duplicate' };
}

/** Refuses what is not an actor of a stored type. Before any node has run there is none, and mail waits for its type. */
async function checkAddress(client: SqlClient, schema: string, to: string, limits: Limits): Promise<void> {
  if (!isAbsoluteIri(to)) throw addressRefusal(to, []);
  const slash = to.lastIndexOf('/');
  const [type, key] = [to.slice(0, slash), decodeSegment(to.slice(slash + 1))];
  if (slash < 0 || key === undefined) throw addressRefusal(to, [type]);
  checkLength('key', key, limits.keyBytes);
  const { rows } = await client.query(`SELECT type FROM ${schema}.chart_types`, []);
  const types = (rows as { type: string }[]).map((row) => fromText(row.type));
  if (types.length > 0 && !types.includes(type)) throw addressRefusal(to, types);
}
