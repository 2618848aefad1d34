import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@vertep/core';
import { isDid, isSelfContained } from '../common/did-url.js';
import { Refusal } from '../common/refusal.js';
import { invalidSetting } from '../common/settings.js';
import type { HttpClient } from '../http/client.js';
import type { DidResolver } from '../common/options.js';
import { didKeyDocument } from './did-key.js';
import { didPeerDocument } from './did-peer.js';
import { fetchDidWebDocument, isDidWeb } from './did-web.js';
import { type Document, readDocument } from './document.js';

const KEEP_MS = 5 * 60_000;
/** No document is fetched more often than this, whatever keys a sender claims that it has. */
const FETCH_INTERVAL_MS = 1000;
const MOST_DOCUMENTS = 10_000;

interface Resolution {
  /** When the fetch began, or will begin. */
  atMs: number;
  document: Promise<Document>;
  hasFailed: boolean;
}

/** Resolves DIDs, and keeps their documents for a while. Whether a DID may be fetched is for the caller to say. */
export class Documents {
  readonly #http: HttpClient;
  readonly #resolver: DidResolver | undefined;
  readonly #resolutions = new Map<string, Resolution>();

  constructor(http: HttpClient, resolver?: DidResolver) {
    this.#http = http;
    this.#resolver = resolver;
  }

  /** Whether it has a way to resolve this DID. */
  supports(did: string): boolean {
    return isDid(did) && (isSelfContained(did) || isDidWeb(did) || this.#resolver !== undefined);
  }

  /**
   * @param sinceMs A fetched document must not be older than this time.
   * @throws Refusal, which is `busy` if a later try may succeed.
   */
  resolve(did: string, sinceMs: number = Date.now() - KEEP_MS): Promise<Document> {
    const known = this.#resolutions.get(did);
    if (known && isSelfContained(did)) return known.document;
    if (known && known.atMs >= (known.hasFailed ? Date.now() - FETCH_INTERVAL_MS : sinceMs))
      return known.document;
    const waitMs = known
      ? Math.min(Math.max(0, known.atMs + FETCH_INTERVAL_MS - Date.now()), FETCH_INTERVAL_MS)
      : 0;
    const resolution = { atMs: Date.now() + waitMs, document: this.#read(did, waitMs), hasFailed: false };
    resolution.document.catch(() => (resolution.hasFailed = true));
    this.#resolutions.set(did, resolution);
    if (this.#resolutions.size > MOST_DOCUMENTS)
      this.#resolutions.delete(this.#resolutions.keys().next().value!);
    return resolution.document;
  }

  async #read(did: string, afterMs: number): Promise<Document> {
    try {
      if (!this.supports(did)) throw new Error('it is no did:peer:2, did:key or did:web');
      if (afterMs > 0) await sleep(afterMs);
      return readDocument(did, await this.#documentOf(did));
    } catch (cause) {
      const code = this.supports(did) && !isSelfContained(did) ? 'busy' : 'malformed';
      throw new Refusal(code, `Cannot resolve ${did.slice(0, 200)}: ${messageOf(cause)}.`, { cause });
    }
  }

  async #documentOf(did: string): Promise<unknown> {
    if (isDidWeb(did)) return fetchDidWebDocument(this.#http, did);
    if (isSelfContained(did)) return did.startsWith('did:key:') ? didKeyDocument(did) : didPeerDocument(did);
    const { didDocument } = await this.#resolver!.resolve(did);
    if (!didDocument) throw new Error('the resolver has no document for it');
    return didDocument;
  }
}

/** Refuses a DID that an operator gave, if it can be seen without a fetch that no message could be exchanged with it. */
export async function checkResolvable(documents: Documents, dids: readonly string[]): Promise<void> {
  for (const did of dids) {
    if (documents.supports(did) && !isSelfContained(did)) continue;
    const { agreementKeys } = await documents.resolve(did).catch((cause: unknown) => {
      throw invalidSetting(messageOf(cause));
    });
    if (agreementKeys.length === 0) throw invalidSetting(`${did} has no X25519 key to encrypt to.`);
  }
}
