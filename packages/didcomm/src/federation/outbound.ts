import { messageOf } from '@vertep/core';
import { type Envelope, UndeliverableError } from '@vertep/runtime';
import * as v from 'valibot';
import { didOf, isSelfContained } from '../common/did-url.js';
import { isFinal, isPassing, printable } from '../common/refusal.js';
import { Slots } from '../common/waiting.js';
import type { Documents } from '../did/documents.js';
import { type Route, routeTo } from '../did/route.js';
import type { Envelopes } from '../envelope/envelopes.js';
import { type Plaintext, wrapForMediators } from '../envelope/library.js';
import type { Parties } from '../envelope/parties.js';
import type { HttpClient } from '../http/client.js';
import type { Keyring } from '../identity/keyring.js';
import { writeEvent } from './event-message.js';

const POSTS_PER_PEER = 32;
/** A failed post keeps its slot this long, so that a backlog for a peer that is down is not encrypted over and over. */
const FAILED_SLOT_MS = 1000;
const POST = { maxBytes: 16 * 1024, timeoutMs: 30_000 };

const errorAnswer = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ error: v.object({ code: v.string(), message: v.string() }) }),
);

interface Ports {
  keyring: Keyring;
  documents: Documents;
  envelopes: Envelopes;
  parties: Parties;
  http: HttpClient;
  endpoints: Record<string, string>;
  maxMessageBytes: number;
  closing: AbortSignal;
}

/** Sends to peers. Each call resolves once the peer or its relay holds the message durably. */
export class Outbound {
  readonly #ports: Ports;
  readonly #slots = new Map<string, Slots>();
  /** By peer, the DID of ours that it last wrote to. */
  readonly #knownAs = new Map<string, string>();

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** A peer has written to this DID of ours. If that is the newest, it need not be told of earlier rotations. */
  reached(peer: string, did: string): void {
    this.#knownAs.set(peer, did);
  }

  async deliver(event: Envelope, signal: AbortSignal): Promise<void> {
    const { parties, keyring } = this.#ports;
    await parties.load();
    const peer = parties.nameOf(didOf(event.to));
    if (peer === undefined)
      throw new UndeliverableError(`Charts may not send to ${didOf(event.to)}. Add that DID to \`peers\`.`);
    let message;
    try {
      message = writeEvent(event, { peer, secret: keyring.secret });
    } catch (cause) {
      throw new UndeliverableError(`${event.to} is not a DID, a slash and an actor's address.`, { cause });
    }
    await this.send(peer, message, signal);
  }

  /** @throws UndeliverableError if no retry can help. */
  async send(peer: string, message: Plaintext, signal: AbortSignal): Promise<void> {
    const slots = this.#slots.get(peer) ?? new Slots(POSTS_PER_PEER);
    this.#slots.set(peer, slots);
    await slots.take();
    let hasFailed = false;
    try {
      signal.throwIfAborted();
      this.#ports.closing.throwIfAborted();
      await this.#post(peer, message);
    } catch (error) {
      hasFailed = !(error instanceof UndeliverableError || signal.aborted || this.#ports.closing.aborted);
      throw isFinal(error) ? new UndeliverableError(error.message, { cause: error }) : error;
    } finally {
      if (hasFailed) setTimeout(() => slots.give(), FAILED_SLOT_MS).unref();
      else slots.give();
    }
  }

  async #post(peer: string, message: Plaintext, isSecondTry: boolean = false): Promise<void> {
    const { documents, parties, endpoints, http } = this.#ports;
    const did = parties.didsOf(peer).at(-1)!;
    const route = await routeTo(documents, peer, did, endpoints[peer]);
    const { status, text } = await http.request(route.url, {
      ...POST,
      envelope: await this.#pack(peer, did, message, route),
    });
    const answer = v.safeParse(errorAnswer, text);
    const error = answer.success ? answer.output.error : undefined;
    if (status < 300 || error?.code === 'replayed') return;
    if (error?.code === 'unknown-key' && !isSecondTry) {
      // The key has been retired since we last looked.
      const fetched = [did, ...route.routingKeys.map(didOf)].filter((each) => !isSelfContained(each));
      await Promise.all([parties.load(0), ...fetched.map((each) => documents.resolve(each, Date.now()))]);
      return this.#post(peer, message, true);
    }
    const detail = error
      ? ` (${error.code}): ${error.message}`
      : status < 400
        ? ', and redirects are not followed.'
        : '.';
    const reason = printable(`${route.url.origin} answered ${status}${detail}`);
    // A peer's relay may hear of its new DID later than we do.
    const isEarly = error?.code === 'unknown-recipient' && route.routingKeys.length > 0 && did !== peer;
    throw isPassing(status) || isEarly ? new Error(reason) : new UndeliverableError(reason);
  }

  async #pack(peer: string, did: string, message: Plaintext, { routingKeys }: Route): Promise<string> {
    const { keyring, documents, envelopes, maxMessageBytes } = this.#ports;
    const tooLarge = (): Error =>
      new UndeliverableError(
        `Encrypted, the message takes more than ${maxMessageBytes} bytes (\`maxMessageBytes\`).`,
      );
    if (JSON.stringify(message.body).length > maxMessageBytes) throw tooLarge();
    // The last rotation goes along for good, since the peer may be restored from a backup that is older.
    const all = keyring.rotationHeaders;
    const headers = this.#knownAs.get(peer) === keyring.did ? { from_prior: all.from_prior } : all;
    const key = await keyring.sendingKey(documents);
    try {
      const envelope = await envelopes.pack({ ...message, ...headers }, did, key);
      if (envelope.length > maxMessageBytes) throw tooLarge();
      if (routingKeys.length === 0) return envelope;
      return await wrapForMediators(envelope, did, routingKeys, (each) => documents.resolve(each));
    } catch (cause) {
      // The library's errors are about the message or the peer's keys, and would come again.
      if (!(cause instanceof Error && cause.name.startsWith('DIDComm'))) throw cause;
      throw new UndeliverableError(printable(`Cannot encrypt to ${did}: ${messageOf(cause)}`), { cause });
    }
  }
}
