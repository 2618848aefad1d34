import { readIdentity } from '@vertep/didcomm';
import { describe, expect, test } from 'vitest';
import { authcrypt, wrapForMediators } from '../src/envelope/library.js';
import {
  DESK,
  EVENT,
  OPEN,
  byHand,
  mockServer,
  party,
  post,
  rotate,
  start,
  startRelay,
  until,
} from './parties.js';

const flip = (text) => (text[0] === 'A' ? 'B' : 'A') + text.slice(1);
const changed = (envelope, field, change) => {
  const json = JSON.parse(envelope);
  return JSON.stringify({ ...json, [field]: change(json[field]) });
};

/** Each gives an envelope for Bob, who trusts Alice and Carol, and not Mallory. */
const BAD = [
  [
    'tampered',
    '400 unreadable',
    async ({ alice, bob }) => changed(await byHand(alice).event(bob), 'ciphertext', flip),
  ],
  [
    'expired',
    '400 expired',
    ({ alice, bob }) => byHand(alice).event(bob, {}, { expires_time: 1_500_000_000 }),
  ],
  [
    'oversized',
    '413 oversized',
    ({ alice, bob }) => byHand(alice).event(bob, { data: `"${'x'.repeat(60_000)}"` }),
  ],
  ['from a stranger', '403 untrusted', ({ mallory, bob }) => byHand(mallory).event(bob)],
  [
    'in another’s name',
    '403 forged-sender',
    ({ alice, carol, bob }) => {
      const { key, resolve } = byHand(carol);
      const message = {
        id: '1',
        type: EVENT,
        from: carol.did,
        to: [bob.did],
        body: { to: `${DESK}/1`, name: 'note.a' },
      };
      // The library would not write this, so it is shown Carol's key under Alice's DID.
      const agreementKeys = [{ id: `${alice.did}#key-9`, jwk: { ...key.jwk, d: undefined } }];
      const lie = async (did) =>
        did === alice.did ? { ...(await resolve(did)), agreementKeys } : resolve(did);
      return authcrypt({ ...message, from: alice.did }, bob.did, { ...key, id: agreementKeys[0].id }, lie);
    },
  ],
  [
    'anonymous',
    '403 unauthenticated',
    ({ alice, bob }) => wrapForMediators('{}', bob.did, [bob.did], byHand(alice).resolve),
  ],
  ['for another party', '400 unknown-key', ({ alice, carol }) => byHand(alice).event(carol)],
  [
    'with an event that is not granted',
    '403 forbidden',
    ({ alice, bob }) => byHand(alice).event(bob, { name: 'price.set' }),
  ],
  [
    'to a type that is not granted',
    '403 forbidden',
    ({ alice, bob }) => byHand(alice).event(bob, { to: 'urn:test:safe/1' }),
  ],
  [
    'to an invoked chart',
    '403 forbidden',
    ({ alice, bob }) => byHand(alice).event(bob, { to: `${DESK}/1/invoke/a` }),
  ],
  [
    'with an event of the runtime',
    '403 forbidden',
    ({ carol, bob }) => byHand(carol).event(bob, { name: 'done.invoke.a' }),
  ],
  [
    'with an answer that nobody asked for',
    '403 forbidden',
    ({ carol, bob }) => byHand(carol).event(bob, { name: 'vt:reply', to: `${DESK}/1/request/1.0` }),
  ],
  [
    'nested too deeply',
    '413 oversized',
    ({ alice, bob }) => byHand(alice).event(bob, { data: '['.repeat(9000) + ']'.repeat(9000) }),
  ],
  [
    'with data that is no JSON',
    '400 invalid-event',
    ({ alice, bob }) => byHand(alice).event(bob, { data: '{' }),
  ],
];

async function cast(relay) {
  const [alice, carol, mallory] = [await party(), await party(), await party()];
  const bob = await party(relay ? { endpoint: relay.did } : {});
  const hub = relay && (await startRelay(relay, [bob]));
  const b = await start(
    bob,
    { [alice.did]: OPEN, [carol.did]: { [DESK]: ['*'] } },
    { maxMessageBytes: 50_000 },
  );
  return { alice, bob, carol, mallory, b, hub };
}

describe.each(BAD)('a message that is %s', (_, refusal, make) => {
  test('gets its refusal, and changes nothing', async () => {
    const parties = await cast();
    expect(await post(parties.bob, await make(parties))).toBe(refusal);
    expect(await parties.b.actors()).toEqual([]);
  });

  test('is refused after the relay too, which drops it and brings the next', async () => {
    const relay = await party();
    const parties = await cast(relay);
    const { alice, bob, carol, b, hub } = parties;
    // They are up, so that they can be told.
    for (const who of [alice, carol]) await start(who, { [bob.did]: {} });
    const hand = byHand(alice);
    for (const envelope of [await make(parties), await hand.event(bob, { to: `${DESK}/2` })])
      expect(await post(relay, await hand.forward(envelope, bob, relay))).toBe(202);
    await b.hears('2', 1);
    await until(async () => expect(await hub.held()).toEqual([]));
    expect(bob.logs[0]).toMatch(`refused (${refusal.slice(4)})`);
    expect(await b.actors()).toEqual([[`${DESK}/2`, 1]]);
  });
});

test('a replayed message is refused, also after a restart, and another peer cannot use up its id', async () => {
  const { alice, bob, carol, b } = await cast();
  const envelope = await byHand(alice).event(bob, {}, { id: 'same' });
  expect(await post(bob, await byHand(carol).event(bob, {}, { id: 'same' }))).toBe(202);
  expect([await post(bob, envelope), await post(bob, envelope)]).toEqual([202, '409 replayed']);
  await b.stop();
  const again = await start(bob, { [alice.did]: OPEN }, { storage: b.storage });
  expect(await post(bob, envelope)).toBe('409 replayed');
  expect((await again.heard('1')).map(({ verifiedsender }) => verifiedsender)).toEqual([
    carol.did,
    alice.did,
  ]);
});

test('only the peer that was asked can answer a request, or refuse it', async () => {
  const inbox = await mockServer((_, response) => response.writeHead(202).end());
  const [alice, bob, carol] = [await party({ endpoint: inbox.url }), await party(), await party()];
  const b = await start(bob, { [alice.did]: {}, [carol.did]: { [DESK]: ['*'] } });
  await b.ask('1', alice.at('1'), 1);
  await until(() => expect(inbox.requests).toHaveLength(1));
  const { id, body } = await byHand(alice).open(inbox.requests[0].body);
  const answer = { name: 'vt:reply', to: body.from, answers: body.request };
  const report = {
    type: 'https://didcomm.org/report-problem/2.0/problem-report',
    pthid: id,
    body: { code: 'e.m.x', refused: body },
  };
  expect(await post(bob, await byHand(carol).event(bob, answer))).toBe('403 forbidden');
  expect(await post(bob, await byHand(carol).pack(bob, report))).toBe('403 forbidden');
  expect(await post(bob, await byHand(alice).event(bob, { ...answer, to: `${DESK}/2` }))).toBe(
    '403 forbidden',
  );
  expect(await post(bob, await byHand(alice).event(bob, { ...answer, name: 'tell' }))).toBe('403 forbidden');
  expect(await post(bob, await byHand(alice).event(bob, answer))).toBe(202);
  expect(await b.heard('1')).toMatchObject([{ name: 'vt:reply', verifiedsender: alice.did }]);
});

test('a peer that was asked once cannot answer the same actor’s request to another', async () => {
  const inbox = await mockServer((_, response) => response.writeHead(202).end());
  const [alice, carol] = [await party({ endpoint: inbox.url }), await party({ endpoint: inbox.url })];
  const bob = await party();
  const b = await start(bob, { [alice.did]: {}, [carol.did]: {} });
  const requests = [];
  for (const [index, who] of [alice, carol].entries()) {
    await b.ask('1', who.at('1'), 1);
    await until(() => expect(inbox.requests).toHaveLength(index + 1));
    requests.push((await byHand(who).open(inbox.requests[index].body)).body.request);
  }
  const answer = { name: 'vt:reply', to: requests[1].split(';')[0], answers: requests[0] };
  const outcome = await post(bob, await byHand(alice).event(bob, answer));
  expect([outcome, await b.heard('1')]).toEqual(['403 forbidden', []]);
  expect(await post(bob, await byHand(carol).event(bob, { ...answer, answers: requests[1] }))).toBe(202);
  expect(await b.heard('1')).toMatchObject([{ verifiedsender: carol.did }]);
});

test('what is no envelope is refused unread', async () => {
  const { bob } = await cast();
  expect(await post(bob, '{}', 'text/plain')).toBe('415 wrong-media-type');
  expect(await post(bob, JSON.stringify({ id: '1', type: EVENT, body: {} }))).toBe('403 unauthenticated');
  for (const body of ['', 'null', '['.repeat(40_000), '{"ciphertext":1}'])
    expect(await post(bob, body)).toBe('400 malformed');
  const ofOldDraft = changed(await byHand(bob).event(bob), 'protected', () =>
    btoa('{"alg":"ECDH-1PU+A256KW"}'),
  );
  expect([await post(bob, ofOldDraft), bob.logs.at(-1)]).toEqual([
    '400 unreadable',
    expect.stringContaining('no `apv`'),
  ]);
  expect(await post(bob, new Blob(['x'.repeat(200_000)]).stream())).toBe('413 oversized');
});

test('no field of an envelope can be changed, and none of the changes stops the node', async () => {
  const [alice, bob] = [await party(), await party()];
  const b = await start(bob, { [alice.did]: OPEN }, { ratePerSecond: 1e6 });
  const hand = byHand(alice);
  const authentic = await hand.event(bob);
  const changes = [
    flip,
    () => '',
    () => 'AA',
    (text) => text.slice(4),
    (text) => `AAAA${text}`,
    (text) => text.repeat(20),
    () => '!',
    () => 1,
  ];
  const encode = (json) => Buffer.from(JSON.stringify(json)).toString('base64url');
  for (const envelope of [authentic, await wrapForMediators('{}', bob.did, [bob.did], hand.resolve)]) {
    const header = JSON.parse(Buffer.from(JSON.parse(envelope).protected, 'base64url').toString());
    const headers = [
      ...changes.flatMap((change) => ['alg', 'enc', 'apv'].map((name) => ({ [name]: change(header[name]) }))),
      ...changes.map((change) => ({ epk: { ...header.epk, x: change(header.epk.x) } })),
      ...changes.map((change) => ({
        epk: { kty: 'EC', crv: 'P-256', x: change(header.epk.x), y: header.epk.x },
      })),
      ...['XC20P', 'A256GCM'].map((enc) => ({ enc })),
      { epk: { ...header.epk, x: 'A'.repeat(43) } },
    ];
    const variants = [
      ...changes.flatMap((change) =>
        ['protected', 'iv', 'ciphertext', 'tag'].map((name) => changed(envelope, name, change)),
      ),
      ...changes.map((change) =>
        changed(envelope, 'recipients', ([one]) => [{ ...one, encrypted_key: change(one.encrypted_key) }]),
      ),
      ...headers.map((part) => changed(envelope, 'protected', () => encode({ ...header, ...part }))),
    ];
    for (const variant of variants) expect(await post(bob, variant)).toMatch(/^400 /);
  }
  expect(await b.actors()).toEqual([]);
  expect(await post(bob, authentic)).toBe(202);
});

test('a caller whose messages are refused is soon turned away unread', async () => {
  const [bob, mallory] = [await party(), await party()];
  await start(bob, {}, { ratePerSecond: 1 });
  const envelope = await byHand(mallory).event(bob);
  expect([await post(bob, envelope), await post(bob, envelope)]).toEqual([
    '403 untrusted',
    '429 rate-limited',
  ]);
});

test.each([
  [true, 400],
  [false, 429],
])('with behindProxy %s, a second caller through one proxy gets %i', async (behindProxy, status) => {
  const bob = await party();
  await start(bob, {}, { ratePerSecond: 1, behindProxy });
  const postFrom = async (addresses) => {
    const headers = { 'content-type': 'application/didcomm-encrypted+json', 'x-forwarded-for': addresses };
    return (await fetch(bob.url, { method: 'POST', headers, body: 'x' })).status;
  };
  expect([await postFrom('::a'), await postFrom('::b, ::a'), await postFrom('::b')]).toEqual([
    400,
    429,
    status,
  ]);
});

describe('did:web', () => {
  /** A party whose document is on a mock server. */
  async function hosted(options) {
    const host = await mockServer(async (_, response) =>
      response.end(JSON.stringify((await readIdentity(who.file)).document)),
    );
    const who = await party({ domain: `127.0.0.1:${host.port}`, ...options });
    return { who, host };
  }

  test('nothing is fetched for a sender that is not trusted, however it names itself', async () => {
    const { who: mallory, host } = await hosted();
    const [stranger, bob] = [await party(), await party()];
    await start(bob, { [(await party()).did]: OPEN });
    expect(await post(bob, await byHand(mallory).event(bob))).toBe('403 untrusted');
    const part = (json) => Buffer.from(JSON.stringify(json)).toString('base64url');
    const jwt = `${part({ typ: 'JWT', alg: 'EdDSA', kid: `${mallory.did}#a` })}.${part({ iss: mallory.did, sub: stranger.did })}.AA`;
    const rotated = { from_prior: await rotate(stranger), earlier_rotations: [jwt] };
    expect(await post(bob, await byHand(stranger).event(bob, {}, rotated))).toBe('403 untrusted');
    expect(host.requests).toEqual([]);
  });

  test('a trusted sender’s document is fetched once', async () => {
    const { who: alice, host } = await hosted();
    const bob = await party();
    await start(bob, { [alice.did]: OPEN });
    for (let count = 0; count < 3; count++) expect(await post(bob, await byHand(alice).event(bob))).toBe(202);
    expect(host.requests).toEqual([{ url: '/.well-known/did.json', body: '' }]);
  });

  test('no redirect is followed, for a document or for a message', async () => {
    const target = await mockServer();
    const mover = await mockServer((_, response) => response.writeHead(307, { location: target.url }).end());
    const [web, peer, bob] = [
      await party({ domain: `127.0.0.1:${mover.port}` }),
      await party({ endpoint: mover.url }),
      await party(),
    ];
    const b = await start(bob, { [web.did]: OPEN, [peer.did]: OPEN });
    expect(await post(bob, await byHand(web).event(bob))).toBe('503 busy');
    expect(bob.logs[0]).toMatch('redirects are not followed');
    await b.tell('1', peer.at('1'), 'note.a');
    expect((await b.hears('1', 1))[0].data.message).toMatch('redirects are not followed');
    expect([mover.requests.length, target.requests.length]).toEqual([2, 0]);
  });

  test('a document from elsewhere cannot aim the node at a plain HTTP address', async () => {
    const inside = await mockServer();
    const { document } = await readIdentity(
      (await party({ domain: 'shop.test', endpoint: inside.url })).file,
    );
    const didDocument = JSON.parse(JSON.stringify(document).replaceAll('did:web:', 'did:example:'));
    const b = await start(
      await party(),
      { [didDocument.id]: {} },
      { resolver: { resolve: async () => ({ didDocument }) } },
    );
    await b.tell('1', `${didDocument.id}/${DESK}/1`, 'note.a');
    expect((await b.hears('1', 1))[0].data.message).toMatch('is not https');
    expect(inside.requests).toEqual([]);
  });
});
