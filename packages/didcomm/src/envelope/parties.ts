import { messageOf } from '@vertep/core';
import type { Storage } from '@vertep/store';
import * as v from 'valibot';
import { shaped } from '../common/shaped.js';
import { isSelfContained } from '../common/did-url.js';
import { Refusal } from '../common/refusal.js';
import { Rows, digestOf } from '../common/rows.js';
import { Lanes } from '../common/waiting.js';
import type { Document } from '../did/document.js';
import type { Documents } from '../did/documents.js';
import { type Opened, untrusted } from './envelopes.js';
import { verifyRotation } from './library.js';

/** How long after the news of a rotation the old key may still send: its owner's other processes follow later. */
const GRACE_MS = 60 * 60_000;
/** How soon one member of a cluster learns of a rotation that another has heard of. */
const RELOAD_MS = 10_000;

const headers = v.object({
  from_prior: v.optional(v.string()),
  earlier_rotations: v.optional(v.pipe(v.array(v.string()), v.maxLength(32)), []),
});

interface Rotation {
  old: string;
  next: string;
  learnedAtMs: number;
}

/**
 * The trusted parties. Each keeps the DID that the operator gave as its name, through all the changes of DID that it
 * proves. So its addresses, its grants and the ids of its messages outlast its keys.
 */
export class Parties {
  readonly #names: ReadonlySet<string>;
  readonly #documents: Documents;
  readonly #rows: Rows<Rotation>;
  readonly #loads = new Lanes();
  /** By the DID that each ends. */
  #rotations = new Map<string, Rotation>();
  #nameByDid = new Map<string, string>();
  #loadedAtMs = -Infinity;

  constructor(names: Iterable<string>, storage: Storage, documents: Documents) {
    this.#names = new Set(names);
    this.#documents = documents;
    this.#rows = new Rows(storage, 'urn:vertep:didcomm:rotations');
  }

  /** Whether the operator gave this DID. */
  readonly isNamed = (did: string): boolean => this.#names.has(did);

  /** The name of the party that has or had a DID. */
  nameOf(did: string): string | undefined {
    return this.#names.has(did) ? did : this.#nameByDid.get(did);
  }

  /** Every DID that a party is known to have had, oldest first. */
  didsOf(name: string): string[] {
    const dids = [name];
    for (let next; (next = this.#rotations.get(dids.at(-1)!)?.next) && !dids.includes(next);) dids.push(next);
    return dids;
  }

  /** Reads the rotations again, unless they were read within so long. */
  async load(withinMs: number = RELOAD_MS): Promise<void> {
    const sinceMs = performance.now() - withinMs;
    if (this.#loadedAtMs > sinceMs) return;
    await this.#loads.run('', async () => {
      if (this.#loadedAtMs > sinceMs) return;
      const startMs = performance.now();
      this.#rotations = new Map((await this.#rows.list()).map(({ value }) => [value.old, value]));
      this.#nameByDid = new Map(
        [...this.#names].flatMap((name) => this.didsOf(name).map((did) => [did, name])),
      );
      this.#loadedAtMs = startMs;
    });
  }

  /**
   * The name of a message's sender. If the message proves a rotation, that is stored first.
   * @param arrivedAtMs When it reached this party or its relay.
   * @throws Refusal
   */
  async senderOf(opened: Opened, arrivedAtMs: number = Date.now()): Promise<string> {
    const { from } = opened;
    if (from === undefined)
      throw new Refusal('unauthenticated', 'The message does not prove its sender. Send it with authcrypt.');
    await this.load(this.nameOf(from) === undefined ? 0 : RELOAD_MS);
    if (this.nameOf(from) === undefined) await this.#follow(opened, from);
    const name = this.nameOf(from);
    if (name === undefined) throw untrusted(from);
    if (arrivedAtMs > (this.#rotations.get(from)?.learnedAtMs ?? Infinity) + GRACE_MS)
      throw new Refusal('untrusted', `${from} has rotated its key, and the old one may send no more.`);
    return name;
  }

  /** Goes back from the sender through the rotations that it shows, and stores them if they start at a party's present DID. */
  async #follow({ message }: Opened, from: string): Promise<void> {
    const { from_prior: last, earlier_rotations: earlier } = shaped('The message', headers, message);
    const resolve = async (did: string): Promise<Document> => {
      if (isSelfContained(did) || this.isNamed(did)) return this.#documents.resolve(did);
      throw untrusted(from);
    };
    const chain: Rotation[] = [];
    for (const jwt of last === undefined ? [] : [last, ...earlier.reverse()]) {
      const { old, next } = await verifyRotation(jwt, resolve).catch((cause: unknown) => {
        if (cause instanceof Refusal) throw cause;
        throw new Refusal('forged-sender', `The message's rotation is not valid: ${messageOf(cause)}`, {
          cause,
        });
      });
      if (next !== (chain.at(-1)?.old ?? from)) return;
      chain.push({ old, next, learnedAtMs: Date.now() });
      if (this.nameOf(old) === undefined) continue;
      // A DID ends once. Of two rotations that end the same one, the store keeps the first.
      if (this.#rotations.has(old)) return;
      await this.#rows.commit(chain.map((value) => this.#rows.put({ id: digestOf(value.old), value })));
      return this.load(0);
    }
  }
}
