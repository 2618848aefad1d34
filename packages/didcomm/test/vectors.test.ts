import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Documents } from '../src/did/documents.js';
import { Envelopes } from '../src/envelope/envelopes.js';
import { unpack } from '../src/envelope/library.js';
import { HttpClient } from '../src/http/client.js';

const APPENDIX = new URL('../../../../shared/didcomm/spec/appendix.md', import.meta.url);
const hasVectors = existsSync(APPENDIX);
if (!hasVectors)
  console.warn('Skipping the DIDComm test vectors. They need the specification in ../shared/didcomm/spec.');

describe.skipIf(!hasVectors)('the test vectors of DIDComm v2.1', () => {
  const blocks = (hasVectors ? readFileSync(APPENDIX, 'utf8') : '').matchAll(/```json\n([^]*?)```/g);
  const [, secrets = [], alice, bob, printed, ...vectors] = Array.from(blocks, ([, json]) =>
    JSON.parse(json),
  );
  // The appendix prints the type with https, but its vectors were made with http.
  const plaintext = { ...printed, type: printed?.type.replace('https:', 'http:') };
  // The appendix spells this name with a space.
  const keys = secrets.map(({ 'kid ': id, ...jwk }) => ({ id, jwk }));
  const documents = new Documents(new HttpClient(), {
    resolve: async (did) => ({ didDocument: [alice, bob].find(({ id }) => id === did) }),
  });
  const envelopes = new Envelopes({ keys, refresh: async () => {} }, documents);
  const open = (vector) => envelopes.open(JSON.stringify(vector), () => true);
  const headerOf = (vector) =>
    JSON.parse(Buffer.from((vector.signatures?.[0] ?? vector).protected, 'base64url').toString());
  const vectorOf = (suite) =>
    vectors.find((vector) => {
      const { alg, enc, epk } = headerOf(vector);
      return (epk ? `${alg} ${epk.crv} ${enc}` : alg) === suite;
    });

  test('are the nine that are checked here', () => expect(vectors).toHaveLength(9));

  test.each([
    ['ECDH-1PU+A256KW X25519 A256CBC-HS512', 'did:example:alice'],
    ['ECDH-1PU+A256KW P-256 A256CBC-HS512', 'did:example:alice'],
    ['ECDH-ES+A256KW X25519 XC20P', undefined],
  ])('%s unpacks, with the sender %s', async (suite, from) => {
    expect(await open(vectorOf(suite))).toMatchObject({ message: plaintext, from });
  });

  test.each(['EdDSA', 'ES256', 'ES256K'])('%s verifies, but is refused without encryption', async (suite) => {
    const { message, proof } = await unpack(JSON.stringify(vectorOf(suite)), [], (did) =>
      documents.resolve(did),
    );
    expect([message, proof.senderKeys]).toMatchObject([
      plaintext,
      [vectorOf(suite).signatures[0].header.kid],
    ]);
    await expect(open(vectorOf(suite))).rejects.toMatchObject({ code: 'unauthenticated' });
  });

  test.each([
    'ECDH-ES+A256KW P-384 A256CBC-HS512',
    'ECDH-ES+A256KW P-521 A256GCM',
    'ECDH-ES+A256KW P-521 XC20P',
  ])('%s is not offered, and the refusal says so', (suite) =>
    expect(open(vectorOf(suite))).rejects.toThrow('a suite that is not offered'),
  );
});
