import { randomUUID } from 'node:crypto';
import * as v from 'valibot';
import { didOf } from '../common/did-url.js';
import { FORWARD, MEDIATION, PICKUP, PROBLEM_REPORT } from '../common/message-types.js';
import { Refusal } from '../common/refusal.js';
import { shaped } from '../common/shaped.js';
import { type Envelopes, type Opened, checkExpiry } from '../envelope/envelopes.js';
import { headerOf } from '../envelope/header.js';
import type { Plaintext } from '../envelope/library.js';
import type { Parties } from '../envelope/parties.js';
import { oversized } from '../http/gate.js';
import { deliveryOf, firstBatch } from './delivery.js';
import type { Mailboxes } from './mailboxes.js';
import type { Recipients } from './recipients.js';

/** JSON has no Infinity. */
const NEVER_MS = Number.MAX_SAFE_INTEGER;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const upTo = <Item extends v.GenericSchema>(most: number, item: Item) =>
  v.pipe(v.array(item), v.maxLength(most));
const forward = v.object({
  body: v.object({ next: v.string() }),
  attachments: upTo(
    100,
    v.object({ data: v.union([v.object({ base64: v.string() }), v.object({ json: v.looseObject({}) })]) }),
  ),
});
const updates = v.object({
  updates: upTo(100, v.object({ recipient_did: v.string(), action: v.picklist(['add', 'remove']) })),
});
const query = v.object({ paginate: v.optional(v.object({ limit: count, offset: count })) });
const filter = v.object({ recipient_did: v.optional(v.string()) });
const deliveryRequest = v.object({ ...filter.entries, limit: count });
const receipt = v.object({ message_id_list: upTo(10_000, v.string()) });
const liveChange = v.object({ live_delivery: v.boolean() });

/** A connection that stays open, over which a client's messages can be pushed. */
export interface Connection {
  readonly isLive: boolean;
  /** A client has proved itself over it. */
  heardFromClient(): void;
  goLive(client: string, pack: (message: Plaintext) => Promise<string>): void;
  stopLive(): void;
}

interface Ports {
  envelopes: Envelopes;
  parties: Parties;
  recipients: Recipients;
  mailboxes: Mailboxes;
  maxMessageBytes: number;
  expiryMs: number;
  /** A client's mailbox has changed. */
  changed(client: string): void;
}

/** The relay's side of Routing 2.0, Coordinate Mediation 3.0 and Message Pickup 3.0. */
export class Mediator {
  readonly #ports: Ports;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** @returns The envelope to answer with, over the same connection. @throws Refusal */
  async take(envelope: string, connection?: Connection): Promise<string | undefined> {
    const { envelopes, parties } = this.#ports;
    const opened = await envelopes.open(envelope, parties.isNamed);
    const { message, from, key } = opened;
    checkExpiry(message);
    if (message.type === FORWARD) return this.#hold(message).then(() => undefined);
    // The answer comes from the key that the client wrote to, which it therefore knows.
    const pack = (answer: Plaintext): Promise<string> => envelopes.pack(answer, from!, key);
    const client = await parties.senderOf(opened).catch((error: unknown) => {
      const isDenied = error instanceof Refusal && error.code === 'untrusted';
      if (!isDenied || message.type !== `${MEDIATION}mediate-request`) throw error;
    });
    if (client !== undefined) connection?.heardFromClient();
    const answer = client
      ? await this.#answer(client, opened, connection, pack)
      : plain(`${MEDIATION}mediate-deny`, {});
    return pack({
      ...answer,
      [answer.type === PROBLEM_REPORT ? 'pthid' : 'thid']: message.thid ?? message.id,
    });
  }

  async #hold(message: Plaintext): Promise<void> {
    const { recipients, mailboxes, maxMessageBytes, expiryMs } = this.#ports;
    const { body, attachments } = shaped('The forward', forward, message);
    const to = didOf(body.next);
    const client = recipients.clientOf(to);
    if (client === undefined)
      throw new Refusal('unknown-recipient', `This relay holds no messages for ${to}.`);
    const envelopes = attachments.map(({ data }) =>
      'json' in data ? JSON.stringify(data.json) : Buffer.from(data.base64, 'base64').toString(),
    );
    for (const envelope of envelopes) {
      if (envelope.length > maxMessageBytes) throw oversized(maxMessageBytes);
      // It holds only what is encrypted.
      headerOf(envelope);
    }
    const expiresAtMs = Math.min(Date.now() + expiryMs, (message.expires_time ?? Infinity) * 1000, NEVER_MS);
    for (const envelope of envelopes) {
      await mailboxes.put(client, to, envelope, expiresAtMs);
      this.#ports.changed(client);
    }
  }

  async #answer(
    client: string,
    { message: { type, body }, key }: Opened,
    connection: Connection | undefined,
    pack: (message: Plaintext) => Promise<string>,
  ): Promise<Plaintext> {
    const { recipients, mailboxes } = this.#ports;
    const read = <Output>(schema: v.GenericSchema<unknown, Output>): Output =>
      shaped('The body', schema, body);
    switch (type) {
      case `${MEDIATION}mediate-request`:
        return plain(`${MEDIATION}mediate-grant`, { routing_did: [didOf(key)] });
      case `${MEDIATION}recipient-update`: {
        const updated = [];
        for (const update of read(updates).updates)
          updated.push({
            ...update,
            result: await recipients.update(client, update.recipient_did, update.action),
          });
        return plain(`${MEDIATION}recipient-update-response`, { updated });
      }
      case `${MEDIATION}recipient-query`:
        return plain(`${MEDIATION}recipient`, pageOf(recipients.didsOf(client), read(query).paginate));
      case `${PICKUP}status-request`:
        return this.#status(client, connection, read(filter).recipient_did);
      case `${PICKUP}delivery-request`: {
        const { limit, recipient_did } = read(deliveryRequest);
        const batch = firstBatch(mailboxes.waiting(client, recipient_did), limit);
        return (
          (await deliveryOf(mailboxes, batch, { recipient_did })) ??
          this.#status(client, connection, recipient_did)
        );
      }
      case `${PICKUP}messages-received`:
        await mailboxes.remove(client, read(receipt).message_id_list);
        this.#ports.changed(client);
        return this.#status(client, connection);
      case `${PICKUP}live-delivery-change`:
        if (!read(liveChange).live_delivery) connection?.stopLive();
        else if (connection) connection.goLive(client, pack);
        else
          return plain(PROBLEM_REPORT, {
            code: 'e.m.live-mode-not-supported',
            comment: 'Connect by WebSocket.',
          });
        return this.#status(client, connection);
      default:
        throw new Refusal('malformed', `A relay takes no message of the type ${type.slice(0, 200)}.`);
    }
  }

  #status(client: string, connection: Connection | undefined, to?: string): Plaintext {
    const { count, bytes, oldest } = this.#ports.mailboxes.summary(client, to);
    return plain(`${PICKUP}status`, {
      recipient_did: to,
      message_count: count,
      total_bytes: bytes,
      oldest_received_time: oldest && Math.floor(oldest.arrivedAtMs / 1000),
      longest_waited_seconds: oldest && Math.max(0, Math.floor((Date.now() - oldest.arrivedAtMs) / 1000)),
      live_delivery: connection?.isLive ?? false,
    });
  }
}

function plain(type: string, body: object): Plaintext {
  return { id: randomUUID(), type, body };
}

function pageOf(all: string[], paginate: { limit: number; offset: number } | undefined): object {
  const { limit = all.length, offset = 0 } = paginate ?? {};
  const dids = all.slice(offset, offset + limit).map((did) => ({ recipient_did: did }));
  const remaining = Math.max(0, all.length - offset - dids.length);
  return { dids, pagination: paginate && { count: dids.length, offset, remaining } };
}
