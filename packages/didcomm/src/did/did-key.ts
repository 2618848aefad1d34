import { type PublicJwk, agreementKeyOf, fromMultikey, toMultikey } from './multikey.js';

const PREFIX = 'did:key:';

export function didKeyOf(key: PublicJwk): string {
  return PREFIX + toMultikey(key);
}

/** The document of a `did:key`. It names no endpoint. */
export function didKeyDocument(did: string): object {
  const key = fromMultikey(did.slice(PREFIX.length));
  if (!key) throw new Error('its key is neither Ed25519 nor X25519');
  const methodOf = (jwk: PublicJwk): object => {
    const publicKeyMultibase = toMultikey(jwk);
    return { id: `${did}#${publicKeyMultibase}`, type: 'Multikey', controller: did, publicKeyMultibase };
  };
  return key.crv === 'X25519'
    ? { id: did, keyAgreement: [methodOf(key)] }
    : { id: did, authentication: [methodOf(key)], keyAgreement: [methodOf(agreementKeyOf(key))] };
}
