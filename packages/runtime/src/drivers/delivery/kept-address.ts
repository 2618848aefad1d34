import { decodeSegment, encodeSegment } from '../../common/address.js';

export const KEPT_PREFIX = 'urn:vertep:ask:kept/';

/** The address that answers an `ask` with an id. It is the same on every node, and after a restart. */
export function keptAddress(actor: string, id: string): string {
  return `${KEPT_PREFIX}${encodeSegment(actor)}/${encodeSegment(id)}`;
}

export function isKeptAddress(address: string): boolean {
  return address.startsWith(KEPT_PREFIX);
}

/** The inverse of `keptAddress`. */
export function partsOf(address: string): [actor: string, id: string] {
  return address.slice(KEPT_PREFIX.length).split('/').map(decodeSegment) as [string, string];
}
