import { ed25519 } from '@noble/curves/ed25519.js';
import { base58 } from '@scure/base';

/** The public part of a key. */
export interface PublicJwk {
  kty: string;
  crv: string;
  x: string;
  y?: string | undefined;
}

/** The first byte of each curve's multicodec prefix. The second is 1. */
const PREFIXES: Record<string, number> = { X25519: 0xec, Ed25519: 0xed };
const KEY_BYTES = 32;
const LONGEST_TEXT = 64;

/** A key as `did:key` and `did:peer` spell it. */
export function toMultikey({ crv, x }: PublicJwk): string {
  return `z${base58.encode(Uint8Array.of(PREFIXES[crv]!, 1, ...Buffer.from(x, 'base64url')))}`;
}

/** The inverse of `toMultikey`, or undefined for a key on another curve. */
export function fromMultikey(text: string): PublicJwk | undefined {
  if (!text.startsWith('z') || text.length > LONGEST_TEXT) return undefined;
  const bytes = base58.decode(text.slice(1));
  const crv = Object.keys(PREFIXES).find((name) => PREFIXES[name] === bytes[0] && bytes[1] === 1);
  return crv && bytes.length === KEY_BYTES + 2 ? jwkOf(crv, bytes.subarray(2)) : undefined;
}

/** A key that a document gives as bare base58. */
export function fromBase58(crv: string, text: string): PublicJwk {
  return jwkOf(crv, base58.decode(text));
}

/** The X25519 key that `did:key` derives from an Ed25519 key. */
export function agreementKeyOf({ x }: PublicJwk): PublicJwk {
  return jwkOf('X25519', ed25519.utils.toMontgomery(Buffer.from(x, 'base64url')));
}

/** The private half of `agreementKeyOf`. */
export function agreementSecretOf(d: string): string {
  return Buffer.from(ed25519.utils.toMontgomerySecret(Buffer.from(d, 'base64url'))).toString('base64url');
}

function jwkOf(crv: string, bytes: Uint8Array): PublicJwk {
  return { kty: 'OKP', crv, x: Buffer.from(bytes).toString('base64url') };
}
