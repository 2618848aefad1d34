import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { VertepError, checkOptions, option } from '@vertep/core';
import { isDid } from '../common/did-url.js';
import { endpoint as endpointOption, invalidSetting } from '../common/settings.js';
import { didKeyDocument, didKeyOf } from '../did/did-key.js';
import { didPeerDocument, didPeerOf } from '../did/did-peer.js';
import { didWebOf, isDidWeb } from '../did/did-web.js';
import { readDocument } from '../did/document.js';
import { agreementKeyOf, agreementSecretOf, toMultikey } from '../did/multikey.js';
import { signRotation } from '../envelope/library.js';
import type { Identity, IdentityOptions } from '../common/options.js';
import {
  type PrivateKey,
  type StoredIdentity,
  changeIdentityFile,
  createIdentityFile,
  readIdentityFile,
} from './file.js';

/** With more keys than this, peers would refuse a document. */
const MOST_KEYS = 16;

const OPTIONS = {
  endpoint: option.required(endpointOption),
  method: option.oneOf(['peer', 'key', 'web']),
  domain: option.matching('a host, such as example.com', /^[\w.-]+(?::\d+)?(?:\/[\w.-]+)*$/),
};

/** A DID with a new key. */
interface Generation {
  did: string;
  key: PrivateKey;
  signingKey?: PrivateKey;
}

export async function createIdentity(file: string, options: IdentityOptions): Promise<Identity> {
  checkOptions('createIdentity', options, OPTIONS, invalidSetting);
  const { endpoint, domain, method = domain === undefined ? 'peer' : 'web' } = options;
  if (method === 'web' ? domain === undefined && isDid(endpoint) : domain !== undefined)
    throw invalidSetting('Only a did:web has a `domain`, and behind a relay it needs one.');
  const { did, key, signingKey } =
    method === 'web'
      ? newDidWeb(didWebOf(domain ?? new URL(endpoint).host))
      : method === 'key'
        ? newDidKey()
        : newDidPeer(endpoint);
  if (!isDid(did)) throw invalidSetting('The endpoint is too long to be part of a DID.');
  const secret = randomBytes(32).toString('base64url');
  const stored: StoredIdentity = { format: 1, did, endpoint, secret, keys: [key], signingKey, rotations: [] };
  await createIdentityFile(file, stored);
  return publicPartOf(stored);
}

export async function readIdentity(file: string): Promise<Identity> {
  return publicPartOf(await readIdentityFile(file));
}

export async function rotateKey(file: string): Promise<Identity> {
  return publicPartOf(await changeIdentityFile(file, rotated));
}

export async function retireOldKeys(file: string): Promise<Identity> {
  return publicPartOf(
    await changeIdentityFile(file, async (old) => ({ ...old, keys: old.keys.slice(0, 1) })),
  );
}

async function rotated(old: StoredIdentity): Promise<StoredIdentity> {
  if (old.keys.length >= MOST_KEYS)
    throw new VertepError(
      'too-many-keys',
      `An identity holds ${MOST_KEYS} keys. Run \`vertep identity retire\` first.`,
    );
  if (isDidWeb(old.did)) return { ...old, keys: [newDidWeb(old.did).key, ...old.keys] };
  const { did, key, signingKey } = old.did.startsWith('did:key:') ? newDidKey() : newDidPeer(old.endpoint);
  const rotation = await signRotation(readDocument(old.did, documentOf(old)), old.signingKey!, did);
  return { ...old, did, keys: [key, ...old.keys], signingKey, rotations: [...old.rotations, rotation] };
}

function publicPartOf(stored: StoredIdentity): Identity {
  return {
    did: stored.did,
    endpoint: stored.endpoint,
    keys: stored.keys.length,
    document: documentOf(stored),
  };
}

/** The public DID document. That of a `did:web` lists old keys too, for the messages that they have sent. */
export function documentOf({ did, endpoint, keys }: StoredIdentity): object {
  if (!isDidWeb(did)) return did.startsWith('did:key:') ? didKeyDocument(did) : didPeerDocument(did);
  return {
    '@context': ['https://www.w3.org/ns/did/v1', 'https://w3id.org/security/suites/jws-2020/v1'],
    id: did,
    verificationMethod: keys.map(({ id, jwk: { kty, crv, x } }) => {
      return { id, type: 'JsonWebKey2020', controller: did, publicKeyJwk: { kty, crv, x } };
    }),
    keyAgreement: keys.map(({ id }) => id),
    service: [
      {
        id: `${did}#didcomm`,
        type: 'DIDCommMessaging',
        serviceEndpoint: { uri: endpoint, accept: ['didcomm/v2'] },
      },
    ],
  };
}

function newDidPeer(uri: string): Generation {
  const [signing, agreement] = [newJwk('Ed25519'), newJwk('X25519')];
  const did = didPeerOf(signing, agreement, uri);
  return {
    did,
    signingKey: { id: `${did}#key-1`, jwk: signing },
    key: { id: `${did}#key-2`, jwk: agreement },
  };
}

function newDidKey(): Generation {
  const signing = newJwk('Ed25519');
  const agreement = {
    ...signing,
    crv: 'X25519' as const,
    x: agreementKeyOf(signing).x,
    d: agreementSecretOf(signing.d),
  };
  const did = didKeyOf(signing);
  return { did, signingKey: named(did, signing), key: named(did, agreement) };
}

function newDidWeb(did: string): Generation {
  return { did, key: named(did, newJwk('X25519')) };
}

function named(did: string, jwk: PrivateKey['jwk']): PrivateKey {
  return { id: `${did}#${toMultikey(jwk)}`, jwk };
}

function newJwk(crv: 'X25519' | 'Ed25519'): PrivateKey['jwk'] {
  const { privateKey } = crv === 'X25519' ? generateKeyPairSync('x25519') : generateKeyPairSync('ed25519');
  const { x, d } = privateKey.export({ format: 'jwk' });
  return { kty: 'OKP', crv, x: x!, d: d! };
}
