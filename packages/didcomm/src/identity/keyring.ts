import { messageOf } from '@vertep/core';
import type { Logger } from '@vertep/runtime';
import { didOf } from '../common/did-url.js';
import { Lanes } from '../common/waiting.js';
import { didWebUrl, isDidWeb } from '../did/did-web.js';
import type { Documents } from '../did/documents.js';
import { type PrivateKey, type StoredIdentity, readIdentityFile } from './file.js';
import { documentOf } from './identity.js';

const POLL_MS = 1000;
/** A header carries the newest so many. A peer that has missed more must be given the DID again. */
const MOST_ROTATIONS = 32;

/** The headers that tell a party of our earlier DIDs. DIDComm's `from_prior` has room for the last change alone. */
export interface RotationHeaders {
  from_prior?: string;
  earlier_rotations?: string[];
}

/** The keys of a running node or relay. It follows their file, so that a rotation needs no restart. */
export class Keyring {
  readonly #file: string;
  readonly #logger: Logger;
  readonly #timer: NodeJS.Timeout;
  readonly #reads = new Lanes();
  #identity: StoredIdentity;
  #problem: string | undefined;
  /** Called when the DID has changed. */
  onRotation: () => void = () => {};

  static async open(file: string, logger: Logger): Promise<Keyring> {
    return new Keyring(file, await readIdentityFile(file), logger);
  }

  private constructor(file: string, identity: StoredIdentity, logger: Logger) {
    this.#file = file;
    this.#identity = identity;
    this.#logger = logger;
    this.#timer = setInterval(() => void this.refresh(), POLL_MS).unref();
  }

  get did(): string {
    return this.#identity.did;
  }

  /** Its DID, and the earlier ones whose keys are not retired. */
  get dids(): string[] {
    return [...new Set(this.keys.map(({ id }) => didOf(id)))];
  }

  get endpoint(): string {
    return this.#identity.endpoint;
  }

  get secret(): string {
    return this.#identity.secret;
  }

  get keys(): readonly PrivateKey[] {
    return this.#identity.keys;
  }

  get rotationHeaders(): RotationHeaders {
    const rotations = this.#identity.rotations.slice(-MOST_ROTATIONS);
    const last = rotations.pop();
    return {
      ...(last && { from_prior: last }),
      ...(rotations.length > 0 && { earlier_rotations: rotations }),
    };
  }

  /** The id of the key to send with. A `did:web` uses a new key only once others can find it. */
  async sendingKey(documents: Documents): Promise<string> {
    const { did, keys } = this;
    if (!isDidWeb(did) || keys.length === 1) return keys[0]!.id;
    const { agreementKeys } = await documents.resolve(did);
    return (keys.find(({ id }) => agreementKeys.some((key) => key.id === id)) ?? keys[0]!).id;
  }

  /** The document of a `did:web`, if this is the path that it belongs at. */
  documentAt(path: string): object | undefined {
    return isDidWeb(this.did) && didWebUrl(this.did).pathname === path
      ? documentOf(this.#identity)
      : undefined;
  }

  /** Reads the file again. If that fails, it goes on with the keys that it has. */
  refresh(): Promise<void> {
    return this.#reads.run('', async () => {
      const { did, secret } = this.#identity;
      try {
        const identity = await readIdentityFile(this.#file);
        if (identity.secret !== secret) throw new Error(`${this.#file} now holds another identity.`);
        this.#identity = identity;
        this.#problem = undefined;
      } catch (error) {
        if (this.#problem !== messageOf(error))
          this.#logger.error(`The keys in memory stay in use: ${(this.#problem = messageOf(error))}`);
      }
      if (this.did !== did) this.onRotation();
    });
  }

  close(): void {
    clearInterval(this.#timer);
  }
}
