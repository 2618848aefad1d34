import * as v from 'valibot';
import { didOf } from '../common/did-url.js';
import { type PublicJwk, fromBase58, fromMultikey } from './multikey.js';

export interface Key {
  id: string;
  jwk: PublicJwk;
}

/** Where a party takes messages: a URL, or the DID of its mediator. */
export interface Service {
  uri: string;
  routingKeys: string[];
}

/** What DIDComm needs of a DID document. Keys of a kind that the envelope library lacks are left out. */
export interface Document {
  id: string;
  agreementKeys: Key[];
  signingKeys: Key[];
  services: Service[];
}

const MOST_ITEMS = 32;
const list = <Item extends v.GenericSchema>(item: Item) =>
  v.optional(v.pipe(v.array(item), v.maxLength(MOST_ITEMS)), []);

const method = v.object({
  id: v.string(),
  type: v.string(),
  publicKeyJwk: v.optional(v.record(v.string(), v.unknown())),
  publicKeyMultibase: v.optional(v.string()),
  publicKeyBase58: v.optional(v.pipe(v.string(), v.maxLength(1024))),
});
const document = v.object({
  id: v.string(),
  verificationMethod: list(method),
  keyAgreement: list(v.union([v.string(), method])),
  authentication: list(v.union([v.string(), method])),
  service: list(v.looseObject({ type: v.unknown(), serviceEndpoint: v.unknown() })),
});
const service = v.object({
  uri: v.string(),
  accept: v.optional(v.array(v.string())),
  routingKeys: v.optional(v.pipe(v.array(v.string()), v.maxLength(4)), []),
});
const coordinate = v.pipe(v.string(), v.regex(/^[\w-]{43}$/));
const jwk = v.variant('kty', [
  v.object({ kty: v.literal('OKP'), crv: v.string(), x: coordinate }),
  v.object({ kty: v.literal('EC'), crv: v.string(), x: coordinate, y: coordinate }),
]);

/** Reads the document that was resolved for a DID. @throws if it is malformed, or another DID's. */
export function readDocument(did: string, json: unknown): Document {
  const parsed = v.safeParse(document, json);
  if (!parsed.success)
    throw new Error(`its document has no valid \`${v.getDotPath(parsed.issues[0]) ?? 'id'}\``);
  const { id, verificationMethod, keyAgreement, authentication, service: services } = parsed.output;
  if (id !== did) throw new Error('its document is that of another DID');
  const absolute = (reference: string): string => (reference.startsWith('#') ? did + reference : reference);
  const keysOf = (items: typeof keyAgreement, curves: string[]): Key[] =>
    items.flatMap((item) => {
      const found =
        typeof item === 'string'
          ? verificationMethod.find(({ id }) => absolute(id) === absolute(item))
          : item;
      if (!found || didOf(absolute(found.id)) !== did) return [];
      const key = v.safeParse(jwk, jwkOf(found));
      return key.success && curves.includes(key.output.crv)
        ? { id: absolute(found.id), jwk: key.output }
        : [];
    });
  return {
    id,
    agreementKeys: keysOf(keyAgreement, ['X25519', 'P-256']),
    signingKeys: keysOf(authentication, ['Ed25519', 'P-256', 'secp256k1']),
    services: services.filter(({ type }) => type === 'DIDCommMessaging').flatMap(servicesOf),
  };
}

function jwkOf({
  type,
  publicKeyJwk,
  publicKeyMultibase,
  publicKeyBase58,
}: v.InferOutput<typeof method>): unknown {
  if (publicKeyMultibase !== undefined) return fromMultikey(publicKeyMultibase);
  const curve = /^(?:X25519|Ed25519)/.exec(type)?.[0];
  return curve && publicKeyBase58 !== undefined ? fromBase58(curve, publicKeyBase58) : publicKeyJwk;
}

/** DIDComm 2.0 gave the URI as text, with its details beside it. */
function servicesOf({ serviceEndpoint, ...beside }: Record<string, unknown>): Service[] {
  return [serviceEndpoint].flat().flatMap((item) => {
    const parsed = v.safeParse(service, typeof item === 'string' ? { ...beside, uri: item } : item);
    return parsed.success && (parsed.output.accept?.includes('didcomm/v2') ?? true) ? parsed.output : [];
  });
}
