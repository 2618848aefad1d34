import { randomUUID } from 'node:crypto';
import { on, once } from 'node:events';
import { messageOf } from '@vertep/core';
import type { Logger } from '@vertep/runtime';
import * as v from 'valibot';
import { WebSocket } from 'ws';
import { MEDIATION, PICKUP, PROBLEM_REPORT } from '../common/message-types.js';
import { printable } from '../common/refusal.js';
import { LARGEST_MESSAGE_BYTES } from '../common/settings.js';
import { shaped } from '../common/shaped.js';
import { backOff } from '../common/waiting.js';
import type { Documents } from '../did/documents.js';
import { routeTo } from '../did/route.js';
import type { Envelopes } from '../envelope/envelopes.js';
import type { Plaintext } from '../envelope/library.js';
import { keepAlive } from '../http/keep-alive.js';
import type { Keyring } from '../identity/keyring.js';
import type { Relayed } from './relayed.js';

/** Each receipt is an envelope, so receipts are gathered for this long. */
const RECEIPT_DELAY_MS = 200;
const IDS_PER_RECEIPT = 2000;
const REQUEST_LIFE_SECONDS = 600;
/** More than a Vertep relay sends before it waits for receipts. */
const MOST_HELD = { count: 10_000, bytes: 256 * 1024 * 1024 };

const delivery = v.array(
  v.object({
    id: v.string(),
    lastmod_time: v.optional(v.number()),
    data: v.object({ base64: v.optional(v.string()), json: v.optional(v.unknown()) }),
  }),
);
const status = v.object({ message_count: v.number() });

interface Ports {
  keyring: Keyring;
  documents: Documents;
  envelopes: Envelopes;
  relayed: Relayed;
  endpoints: Record<string, string>;
  logger: Logger;
  closing: AbortSignal;
}

/** Keeps a WebSocket open to this node's relay, takes what comes over it, and says what is safe to drop. */
export class Pickup {
  readonly #ports: Ports;
  readonly #relay: string;
  #socket: WebSocket | undefined;
  #failures = 0;
  #hasWarned = false;
  /** How many of the messages that waited when we connected are yet to come. A relay need not push those. */
  #backlog = Infinity;
  /** The messages that are being taken in. They outlast a connection, since the next one brings them again. */
  readonly #held = new Set<string>();
  #heldBytes = 0;
  readonly #taken = new Set<string>();
  #receiptTimer: NodeJS.Timeout | undefined;
  /** Resolves once it has stopped, after `closing`. */
  readonly stopped: Promise<void>;

  constructor(relay: string, ports: Ports) {
    this.#relay = relay;
    this.#ports = ports;
    ports.closing.addEventListener('abort', () => void this.#leave());
    this.stopped = this.#run();
  }

  /** Connects anew, which tells the relay of a new DID. */
  reconnect(): void {
    this.#socket?.close(1000);
  }

  async #run(): Promise<void> {
    const { logger, closing } = this.#ports;
    while (!closing.aborted) {
      try {
        await this.#converse();
      } catch (error) {
        if (!closing.aborted && !this.#hasWarned)
          logger.warn(
            printable(`The link to the relay is down, and will be tried again: ${messageOf(error)}`),
          );
        this.#hasWarned = true;
      }
      this.#socket?.terminate();
      this.#socket = undefined;
      await backOff(this.#failures++, closing);
    }
  }

  async #converse(): Promise<void> {
    const { keyring, documents, envelopes, endpoints, closing } = this.#ports;
    const relay = this.#relay;
    const { url } = await routeTo(documents, relay, relay, endpoints[relay]);
    if (closing.aborted) return;
    const socket = new WebSocket(url, { handshakeTimeout: 10_000, maxPayload: 3 * LARGEST_MESSAGE_BYTES });
    // The loop below gets each error, but one may come after it has ended.
    this.#socket = socket.on('error', () => {});
    let farewell: string | undefined;
    socket.on(
      'close',
      (code, reason) => (farewell = code === 1000 ? undefined : `closed with ${code} ${String(reason)}`),
    );
    await once(socket, 'open');
    keepAlive(socket);
    this.#backlog = Infinity;
    const frames = on(socket, 'message', { close: ['close'], highWaterMark: 4 }) as AsyncIterable<[Buffer]>;
    await this.#say(`${MEDIATION}mediate-request`, {}, keyring.rotationHeaders);
    for await (const [frame] of frames) {
      const { message, from } = await envelopes.open(String(frame), (did) => did === relay);
      if (from !== relay) throw new Error('an answer came from another DID than the relay’s');
      await this.#hear(message);
    }
    if (farewell) throw new Error(farewell);
  }

  async #hear({ type, body, attachments }: Plaintext): Promise<void> {
    const { keyring, logger } = this.#ports;
    switch (type) {
      case `${MEDIATION}mediate-deny`:
        throw new Error(`it does not serve ${keyring.did}. Give it that DID as a --client.`);
      case `${MEDIATION}mediate-grant`: {
        const updates = keyring.dids.map((did) => ({ recipient_did: did, action: 'add' }));
        await this.#say(`${MEDIATION}recipient-update`, { updates });
        return this.#say(`${PICKUP}live-delivery-change`, { live_delivery: true });
      }
      case `${PICKUP}status`: {
        if (this.#hasWarned) logger.info('The link to the relay is up.');
        [this.#failures, this.#hasWarned] = [0, false];
        const waiting = shaped('The status', status, body).message_count;
        this.#backlog = Math.min(this.#backlog, waiting);
        if (this.#backlog > 0 && this.#held.size === 0)
          await this.#say(`${PICKUP}delivery-request`, { limit: 100 });
        return;
      }
      case `${PICKUP}delivery`:
        return shaped('The delivery', delivery, attachments).forEach((attachment) => this.#take(attachment));
      case PROBLEM_REPORT:
        throw new Error(`it reports ${JSON.stringify(body)}`);
    }
  }

  #take({ id, data, lastmod_time: seconds }: v.InferOutput<typeof delivery>[number]): void {
    if (this.#held.has(id) || this.#taken.has(id)) return;
    if (this.#held.size >= MOST_HELD.count || this.#heldBytes >= MOST_HELD.bytes)
      throw new Error('it sends more than this node can take in');
    const envelope =
      data.base64 === undefined
        ? JSON.stringify(data.json ?? null)
        : Buffer.from(data.base64, 'base64').toString();
    this.#backlog--;
    this.#held.add(id);
    this.#heldBytes += envelope.length;
    const taken = (): void => {
      this.#held.delete(id);
      this.#heldBytes -= envelope.length;
      this.#taken.add(id);
      this.#receiptTimer ??= setTimeout(() => void this.#sendReceipts(), RECEIPT_DELAY_MS).unref();
    };
    const { relayed, logger, closing } = this.#ports;
    relayed
      .take(envelope, seconds === undefined ? Date.now() : seconds * 1000)
      .then(taken, (error: unknown) => {
        if (!closing.aborted)
          logger.error(printable(`A DIDComm message stays at the relay: ${messageOf(error)}`));
      });
  }

  /** If a receipt is lost, the relay brings the message again, and its actor drops it. */
  async #sendReceipts(): Promise<void> {
    clearTimeout(this.#receiptTimer);
    this.#receiptTimer = undefined;
    const ids = [...this.#taken];
    this.#taken.clear();
    try {
      while (ids.length > 0)
        await this.#say(`${PICKUP}messages-received`, { message_id_list: ids.splice(0, IDS_PER_RECEIPT) });
    } catch (error) {
      this.#ports.logger.warn(`The relay could not be told what has arrived: ${messageOf(error)}`);
      this.reconnect();
    }
  }

  async #say(type: string, body: object, headers: object = {}): Promise<void> {
    const { keyring, documents, envelopes } = this.#ports;
    const socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN) return;
    const expires = Math.floor(Date.now() / 1000) + REQUEST_LIFE_SECONDS;
    const message = { id: randomUUID(), type, body, return_route: 'all', expires_time: expires, ...headers };
    socket.send(await envelopes.pack(message, this.#relay, await keyring.sendingKey(documents)));
  }

  async #leave(): Promise<void> {
    await this.#sendReceipts();
    const socket = this.#socket;
    socket?.close(1000);
    setTimeout(() => socket?.terminate(), 1000).unref();
  }
}
