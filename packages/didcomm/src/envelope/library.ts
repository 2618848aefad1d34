import library, { type DIDDoc, type DIDResolver, type IMessage, type SecretsResolver } from 'didcomm-node';
import { didOf } from '../common/did-url.js';
import type { Document, Key } from '../did/document.js';

// Every call of the envelope library. Its objects live in WebAssembly memory, and must be freed.

/** A plaintext DIDComm message. */
export interface Plaintext {
  id: string;
  type: string;
  body: unknown;
  from?: string;
  to?: string[];
  thid?: string;
  expires_time?: number;
  attachments?: { id?: string; lastmod_time?: number; data: { json?: unknown; base64?: string } }[];
  [header: string]: unknown;
}

/** What the layers around a message proved. */
export interface Proof {
  /** The keys that it was authenticated or signed with. */
  senderKeys: string[];
  isAuthcrypted: boolean;
  recipientKeys: string[];
}

export type Resolve = (did: string) => Promise<Document>;

/** Encrypts a message to every fitting key of a DID, with proof of the sender's key. */
export async function authcrypt(message: Plaintext, to: string, key: Key, resolve: Resolve): Promise<string> {
  const held = new library.Message({ typ: 'application/didcomm-plain+json', ...message } as IMessage);
  try {
    const [envelope] = await resolving(message.from_prior ? resolve : forEncrypting(resolve), (resolver) =>
      held.pack_encrypted(to, key.id, null, resolver, secretsOf([key]), { forward: false }),
    );
    return envelope;
  } finally {
    held.free();
  }
}

/** Puts an envelope into one `forward` message for each mediator. */
export function wrapForMediators(
  envelope: string,
  to: string,
  keys: string[],
  resolve: Resolve,
): Promise<string> {
  return resolving(forEncrypting(resolve), (resolver) =>
    library.Message.wrap_in_forward(envelope, {}, to, keys, 'A256cbcHs512EcdhEsA256kw', resolver),
  );
}

export async function unpack(
  envelope: string,
  keys: readonly Key[],
  resolve: Resolve,
): Promise<{ message: Plaintext; proof: Proof }> {
  const [held, metadata] = await resolving(resolve, (resolver) =>
    library.Message.unpack(envelope, resolver, secretsOf(keys), { unwrap_re_wrapping_forward: false }),
  );
  const message = held.as_value() as Plaintext;
  held.free();
  const { encrypted_from_kid: authenticator, sign_from: signer, encrypted_to_kids: recipients } = metadata;
  const senderKeys = [authenticator, signer].flatMap((id) => id || []);
  return {
    message,
    proof: { senderKeys, isAuthcrypted: Boolean(authenticator), recipientKeys: recipients ?? [] },
  };
}

/** The JWT in which a DID names its successor. */
export async function signRotation(old: Document, key: Key, next: string): Promise<string> {
  const held = new library.FromPrior({ iss: old.id, sub: next, iat: Math.floor(Date.now() / 1000) });
  try {
    const resolve = (): Promise<Document> => Promise.resolve(old);
    return (await resolving(resolve, (resolver) => held.pack(key.id, resolver, secretsOf([key]))))[0];
  } finally {
    held.free();
  }
}

/** Checks such a JWT. @throws unless the old DID has signed it. */
export async function verifyRotation(jwt: string, resolve: Resolve): Promise<{ old: string; next: string }> {
  const [held, keyId] = await resolving(resolve, (resolver) => library.FromPrior.unpack(jwt, resolver));
  const { iss, sub } = held.as_value();
  held.free();
  if (didOf(keyId) !== iss) throw new Error('a rotation is signed by another DID than the one that it ends');
  return { old: iss, next: sub };
}

/** The library parses a document anew for each message, so it gets no keys that it will not use. */
function forEncrypting(resolve: Resolve): Resolve {
  return async (did) => ({ ...(await resolve(did)), signingKeys: [] });
}

/** The library turns what a resolver throws into an error of its own, so the first one is kept here. */
async function resolving<Result>(
  resolve: Resolve,
  call: (resolver: DIDResolver) => Promise<Result>,
): Promise<Result> {
  let failure: unknown;
  const note = (error: unknown): null => ((failure ??= error), null);
  return call({ resolve: (did) => resolve(did).then(libraryDocument, note) }).catch((error: unknown) => {
    throw failure ?? error;
  });
}

function libraryDocument({ id, agreementKeys, signingKeys }: Document): DIDDoc {
  return {
    id,
    keyAgreement: agreementKeys.map((key) => key.id),
    authentication: signingKeys.map((key) => key.id),
    verificationMethod: [...agreementKeys, ...signingKeys].map((key) => {
      return { id: key.id, type: 'JsonWebKey2020', controller: id, publicKeyJwk: key.jwk };
    }),
    service: [],
  };
}

function secretsOf(keys: readonly Key[]): SecretsResolver {
  return {
    async get_secret(id) {
      const key = keys.find((each) => each.id === id);
      return key ? { id, type: 'JsonWebKey2020', privateKeyJwk: key.jwk } : null;
    },
    find_secrets: async (ids) => ids.filter((id) => keys.some((key) => key.id === id)),
  };
}
