import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import library, { type DIDDoc, type DIDResolver, type SecretsResolver } from 'didcomm-node';

interface Keys {
  did: string;
  keys: [{ id: string; jwk: { kty: string; crv: string; x: string } }];
}

/**
 * One message through the envelope library alone, with no HTTP, no store and no checks. It uses the keys in these
 * identity files. With a relay, the message is also wrapped in a forward, and unwrapped.
 */
export function libraryAlone(sender: string, receiver: string, relay?: string): () => Promise<void> {
  const parties = [sender, receiver, relay ?? []]
    .flat()
    .map((file) => JSON.parse(readFileSync(file, 'utf8')) as Keys);
  const [from, to, mediator] = parties.map(({ did }) => did) as [string, string, string?];
  const documents = new Map(parties.map((party) => [party.did, documentOf(party)]));
  const keys = new Map(
    parties.map(({ keys: [{ id, jwk }] }) => [id, { id, type: 'JsonWebKey2020', privateKeyJwk: jwk }]),
  );
  const resolver: DIDResolver = { resolve: async (did) => documents.get(did) ?? null };
  const secrets: SecretsResolver = {
    get_secret: async (id) => keys.get(id) ?? null,
    find_secrets: async (ids) => ids,
  };
  const unpack = async (envelope: string) => {
    const [message] = await library.Message.unpack(envelope, resolver, secrets, {
      unwrap_re_wrapping_forward: false,
    });
    const value = message.as_value();
    message.free();
    return value;
  };
  const body = { to: 'urn:bench:counter/1', name: 'add', data: '{"by":1}' };

  return async () => {
    const id = randomUUID();
    const message = new library.Message({
      id,
      typ: 'application/didcomm-plain+json',
      type: 'urn:bench:event',
      from,
      to: [to],
      body,
    });
    let [envelope] = await message.pack_encrypted(to, from, null, resolver, secrets, { forward: false });
    message.free();
    if (mediator) {
      const forward = await library.Message.wrap_in_forward(
        envelope,
        {},
        to,
        [mediator],
        'A256cbcHs512EcdhEsA256kw',
        resolver,
      );
      envelope = JSON.stringify(((await unpack(forward)).attachments![0]!.data as { json: unknown }).json);
    }
    if ((await unpack(envelope)).id !== id) throw new Error('The library gave another message back.');
  };
}

function documentOf({ did, keys: [{ id, jwk }] }: Keys): DIDDoc {
  const key = {
    id,
    type: 'JsonWebKey2020',
    controller: did,
    publicKeyJwk: { kty: jwk.kty, crv: jwk.crv, x: jwk.x },
  };
  return { id: did, keyAgreement: [id], authentication: [], verificationMethod: [key], service: [] };
}
