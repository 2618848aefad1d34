import { randomUUID } from 'node:crypto';
import { PICKUP } from '../common/message-types.js';
import type { Plaintext } from '../envelope/library.js';
import type { Held, Mailboxes } from './mailboxes.js';

export const MESSAGES_PER_DELIVERY = 100;
/** A delivery is encrypted in one piece, while nothing else runs. */
const BYTES_PER_DELIVERY = 512 * 1024;

/** As many of the first messages as one delivery holds. That is at least one, however large. */
export function firstBatch(messages: Iterable<Held>, limit: number): Held[] {
  const nowMs = Date.now();
  const batch: Held[] = [];
  let bytes = 0;
  for (const held of messages) {
    if (held.expiresAtMs <= nowMs) continue;
    bytes += held.bytes;
    if (batch.length >= Math.min(limit, MESSAGES_PER_DELIVERY)) break;
    if (batch.length > 0 && bytes > BYTES_PER_DELIVERY) break;
    batch.push(held);
  }
  return batch;
}

/** The message that carries a batch. Undefined if nothing of it is left. */
export async function deliveryOf(
  mailboxes: Mailboxes,
  batch: Held[],
  body: object,
): Promise<Plaintext | undefined> {
  const envelopes = await Promise.all(batch.map((held) => mailboxes.envelopeOf(held)));
  const attachments = batch.flatMap(({ id, arrivedAtMs }, index) => {
    const envelope = envelopes[index];
    if (envelope === undefined) return [];
    const data = { base64: Buffer.from(envelope).toString('base64url') };
    return { id, lastmod_time: Math.floor(arrivedAtMs / 1000), data };
  });
  return attachments.length > 0
    ? { id: randomUUID(), type: `${PICKUP}delivery`, body, attachments }
    : undefined;
}
