const DID = /^did:[a-z0-9]+:(?:[\w.:-]|%[\da-fA-F]{2})+$/;
const LONGEST_DID = 2048;

/** Whether text is a DID, with no path or fragment. */
export function isDid(text: unknown): text is string {
  return typeof text === 'string' && text.length <= LONGEST_DID && DID.test(text);
}

/** The DID that a DID URL begins with. */
export function didOf(url: string): string {
  const end = url.search(/[/?#]/);
  return end < 0 ? url : url.slice(0, end);
}

/** Whether a DID spells its own document out, so that resolving it fetches nothing. */
export function isSelfContained(did: string): boolean {
  return did.startsWith('did:peer:2.') || did.startsWith('did:key:');
}

/** Whether text can be where a party takes messages: an HTTP URL, or the DID of its relay. */
export function isEndpoint(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password } = new URL(text);
  return isDid(text) || (/^https?:$/.test(protocol) && username === '' && password === '');
}

/** Whether a URL can only mean this machine. */
export function isLoopback({ hostname }: URL): boolean {
  return /^(?:localhost|\[::1\]|127(?:\.\d+){3})$/.test(hostname);
}
