import { messageOf } from '@vertep/core';
import { didOf, isSelfContained } from '../common/did-url.js';
import { Refusal } from '../common/refusal.js';
import type { Document, Key } from '../did/document.js';
import type { Documents } from '../did/documents.js';
import { headerOf } from './header.js';
import { type Plaintext, authcrypt, unpack } from './library.js';

/** How far the sender's clock may be behind ours. */
const CLOCK_SKEW_MS = 60_000;

/** Our own private keys. */
export interface OwnKeys {
  readonly keys: readonly Key[];
  refresh(): Promise<void>;
}

/** A decrypted message. */
export interface Opened {
  message: Plaintext;
  /** The DID whose key vouches for it. Undefined if it is anonymous. */
  from: string | undefined;
  /** The key of ours that it was encrypted to. */
  key: string;
}

/** Encrypts and decrypts for one identity. */
export class Envelopes {
  readonly #own: OwnKeys;
  readonly #documents: Documents;

  constructor(own: OwnKeys, documents: Documents) {
    this.#own = own;
    this.#documents = documents;
  }

  /** @param keyId The key of ours that proves who sent it. */
  pack(message: Plaintext, to: string, keyId: string): Promise<string> {
    const key = this.#own.keys.find(({ id }) => id === keyId);
    if (!key) return Promise.reject(new Error('the key to send with has just been retired'));
    const from = didOf(keyId);
    const { kty, crv, x } = key.jwk;
    // Our own document may not be published yet, and all that the library wants of it is this key.
    const own: Document = {
      id: from,
      agreementKeys: [{ id: keyId, jwk: { kty, crv, x } }],
      signingKeys: [],
      services: [],
    };
    const resolve = async (did: string): Promise<Document> =>
      did === from ? own : this.#documents.resolve(did);
    return authcrypt({ ...message, from, to: [to] }, to, key, resolve);
  }

  /**
   * Decrypts a message, and checks that its `from` owns the key that vouches for it.
   * @param mayFetch Whether a DID is trusted enough that its document may be fetched.
   * @param sinceMs When this process first saw the message.
   * @throws Refusal
   */
  async open(
    envelope: string,
    mayFetch: (did: string) => boolean,
    sinceMs: number = Date.now(),
  ): Promise<Opened> {
    const { senderKey, recipientKeys } = headerOf(envelope);
    const resolve = async (did: string, since?: number): Promise<Document> => {
      if (isSelfContained(did) || mayFetch(did)) return this.#documents.resolve(did, since);
      throw untrusted(did);
    };
    if (senderKey !== undefined) {
      const hasKey = ({ agreementKeys }: Document): boolean =>
        agreementKeys.some(({ id }) => id === senderKey);
      const did = didOf(senderKey);
      // The sender may have published the key since its document was fetched.
      if (!hasKey(await resolve(did)) && !hasKey(await resolve(did, sinceMs)))
        throw new Refusal('forged-sender', `The document of ${did} lacks the key that the message names.`);
    }
    const key = await this.#ownKeyAmong(recipientKeys);
    const { message, proof } = await unpack(envelope, this.#own.keys, resolve).catch((cause: unknown) => {
      throw cause instanceof Refusal ? cause : unreadable(cause);
    });

    const [owner] = proof.senderKeys.map(didOf);
    if (proof.senderKeys.some((id) => didOf(id) !== message.from))
      throw new Refusal(
        'forged-sender',
        `The message's \`from\` is not ${owner}, whose key it was sent with.`,
      );
    // A signature alone would let whoever got the message pass it on to us as the signer's.
    const mustName = message.to !== undefined || (owner !== undefined && !proof.isAuthcrypted);
    if (mustName && !message.to?.some((to) => this.#own.keys.some(({ id }) => didOf(id) === didOf(to))))
      throw new Refusal('unknown-recipient', "The message's `to` does not name this party.");
    return { message, from: owner, key };
  }

  async #ownKeyAmong(ids: string[]): Promise<string> {
    const find = (): string | undefined => this.#own.keys.find(({ id }) => ids.includes(id))?.id;
    // Another process with the same file may have begun to use a new key.
    if (find() === undefined) await this.#own.refresh();
    const id = find();
    if (id === undefined)
      throw new Refusal('unknown-key', 'The message is encrypted to no key that this party has.');
    return id;
  }
}

export function untrusted(did: string): Refusal {
  return new Refusal('untrusted', `The receiver does not trust ${did}.`);
}

/** @throws Refusal if the message's sender has withdrawn it by now. */
export function checkExpiry({ expires_time: seconds }: Plaintext): void {
  if (seconds !== undefined && seconds * 1000 < Date.now() - CLOCK_SKEW_MS)
    throw new Refusal('expired', `The message expired at ${new Date(seconds * 1000).toISOString()}.`);
}

/** The library's own words stay in the cause: they would tell a forger which check had failed. */
function unreadable(cause: unknown): Refusal {
  const message = messageOf(cause).startsWith('Unsupported')
    ? 'The message uses a suite that is not offered. Use ECDH-1PU+A256KW with X25519 and A256CBC-HS512.'
    : 'The message cannot be decrypted. It was changed on its way, or is not a DIDComm v2.1 envelope.';
  return new Refusal('unreadable', message, { cause });
}
