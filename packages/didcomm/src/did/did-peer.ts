import { type PublicJwk, toMultikey } from './multikey.js';

/** The short forms that a service has within a DID. */
const LONG_NAMES = new Map([
  ['t', 'type'],
  ['s', 'serviceEndpoint'],
  ['r', 'routingKeys'],
  ['a', 'accept'],
]);

/** A `did:peer:2` whose `#key-1` signs and whose `#key-2` agrees on keys. */
export function didPeerOf(signing: PublicJwk, agreement: PublicJwk, uri: string): string {
  const service = Buffer.from(JSON.stringify({ t: 'dm', s: { uri, a: ['didcomm/v2'] } }));
  return `did:peer:2.V${toMultikey(signing)}.E${toMultikey(agreement)}.S${service.toString('base64url')}`;
}

/** The document of a `did:peer:2`. Each part of the DID begins with a letter that says what it is for. */
export function didPeerDocument(did: string): object {
  const parts = did.split('.').slice(1);
  const keys = parts
    .filter((part) => !part.startsWith('S'))
    .map((part, index) => ({ purpose: part[0], id: `#key-${index + 1}`, publicKeyMultibase: part.slice(1) }));
  const idsFor = (letter: string): string[] =>
    keys.filter(({ purpose }) => purpose === letter).map(({ id }) => id);
  return {
    id: did,
    verificationMethod: keys.map(({ id, publicKeyMultibase }) => {
      return { id, type: 'Multikey', controller: did, publicKeyMultibase };
    }),
    authentication: idsFor('V'),
    keyAgreement: idsFor('E'),
    service: parts
      .filter((part) => part.startsWith('S'))
      .flatMap((part) => JSON.parse(Buffer.from(part.slice(1), 'base64url').toString(), expand) as object)
      .map((service, index) => ({ id: index === 0 ? '#service' : `#service-${index}`, ...service })),
  };
}

function expand(key: string, value: unknown): unknown {
  if ((key === 't' || key === 'type') && value === 'dm') return 'DIDCommMessaging';
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [LONG_NAMES.get(name) ?? name, item]),
  );
}
