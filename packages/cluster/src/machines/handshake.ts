import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Identity } from '../common/identity.js';
import { type Hello, PROTOCOL_VERSION } from '../protocol/frames.js';

/** What this member brings to every handshake. */
export interface Credentials {
  storeId: string;
  self: Identity;
  /** The secret in its own row of the member table. */
  secret: string;
}

/**
 * How the two ends of a link prove that they read the same store. Each sends a hello with a fresh challenge, looks
 * up the other's secret in the member table, and answers with a keyed hash of both hellos. No secret is sent.
 */
export class Handshake {
  readonly hello: Hello;
  readonly #secret: string;
  readonly #isDialler: boolean;

  /** @param challenge Random, and never used before. */
  constructor({ storeId, self, secret }: Credentials, isDialler: boolean, challenge: string) {
    this.hello = { type: 'hello', protocol: PROTOCOL_VERSION, store: storeId, member: self, challenge };
    this.#secret = secret;
    this.#isDialler = isDialler;
  }

  /** Why the peer's hello rules a link out, if it does. */
  objectionTo({ protocol, store, member }: Hello): string | undefined {
    const [they, we] = [member.name, this.hello.member.name];
    if (protocol !== PROTOCOL_VERSION) {
      return `${they} speaks protocol ${protocol}, and ${we} protocol ${PROTOCOL_VERSION}. Run releases that match.`;
    }
    if (store === this.hello.store) return undefined;
    return `${they} is on another store (${store}) than ${we} (${this.hello.store}). Give all nodes the same store.`;
  }

  /** The proof to send, and a check of the peer's. They differ, so that neither can be sent back as the other. */
  proofs(theirs: Hello, theirSecret: string): { ours: string; accepts: (proof: string) => boolean } {
    const ends = [
      { hello: this.hello, secret: this.#secret },
      { hello: theirs, secret: theirSecret },
    ];
    if (!this.#isDialler) ends.reverse();
    const key = JSON.stringify(ends.map(({ secret }) => secret));
    const said = ends.map(({ hello: { member, challenge } }) => [
      member.id,
      member.name,
      member.address,
      challenge,
    ]);
    const proofBy = (isDialler: boolean): string =>
      createHmac('sha256', key)
        .update(JSON.stringify([isDialler, said]))
        .digest('hex');
    const expected = Buffer.from(proofBy(!this.#isDialler));
    return {
      ours: proofBy(this.#isDialler),
      accepts: (proof) => timingSafeEqual(Buffer.from(proof), expected),
    };
  }
}
