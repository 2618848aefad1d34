import { isLoopback } from '../common/did-url.js';
import type { HttpClient } from '../http/client.js';

const PREFIX = 'did:web:';
const LARGEST_DOCUMENT_BYTES = 64 * 1024;
const TIMEOUT_MS = 10_000;

export function isDidWeb(did: string): boolean {
  return did.startsWith(PREFIX);
}

/** The DID of a host, with a port and a path if it has them, such as `example.com:8443/shop`. */
export function didWebOf(domain: string): string {
  return PREFIX + domain.split('/').map(encodeURIComponent).join(':');
}

/** Where the document of a `did:web` is. That is on https, except on loopback. */
export function didWebUrl(did: string): URL {
  const [host = '', ...path] = did.slice(PREFIX.length).split(':');
  const authority = host.replace(/%3A/i, ':');
  if (!/^[\w.-]+(?::\d+)?$/.test(authority)) throw new Error('it names no host');
  const rest = `//${authority}/${path.join('/') || '.well-known'}/did.json`;
  return new URL(isLoopback(new URL(`https:${rest}`)) ? `http:${rest}` : `https:${rest}`);
}

export async function fetchDidWebDocument(http: HttpClient, did: string): Promise<unknown> {
  const url = didWebUrl(did);
  const { status, text } = await http.request(url, {
    maxBytes: LARGEST_DOCUMENT_BYTES,
    timeoutMs: TIMEOUT_MS,
  });
  if (status === 200) return JSON.parse(text);
  const redirect = status >= 300 && status < 400 ? ', and redirects are not followed' : '';
  throw new Error(`${url.href} answered ${status}${redirect}`);
}
