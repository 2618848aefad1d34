import { chmodSync, copyFileSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createIdentity, federate, readIdentity, retireOldKeys, rotateKey } from '@vertep/didcomm';
import { createNode } from '@vertep/runtime';
import { MemoryStore } from '@vertep/store';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DESK, OPEN, byHand, party, post, rotate, scratch, start, startRelay, until } from './parties.js';

const secretsIn = (file) => readFileSync(file, 'utf8').match(/(?<="(?:d|secret)": ")[^"]+/g);

test('only its owner can read an identity, and it is never overwritten', async () => {
  const { file, did, url } = await party();
  await expect(createIdentity(file, { endpoint: url })).rejects.toMatchObject({ code: 'identity-exists' });
  expect((await readIdentity(file)).did).toBe(did);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  await rotateKey(file);
  expect([statSync(file).mode & 0o777, readdirSync(dirname(file))]).toEqual([0o600, ['identity.json']]);
  chmodSync(file, 0o644);
  await expect(readIdentity(file)).rejects.toThrow('chmod 600');
});

test('no key reaches a store, a log, an error or the public part of an identity', async () => {
  const [alice, bob] = [await party(), await party({ method: 'web' })];
  const folder = scratch();
  const storage = await TiramemsuBackend.open(folder);
  const [a, b] = [
    await start(alice, { [bob.did]: OPEN }, { storage }),
    await start(bob, { [alice.did]: OPEN }),
  ];
  await a.ask('1', bob.at('1'), 1);
  await b.tell('2', alice.at('2'), 'refused');
  await Promise.all([a.hears('1', 1), b.hears('2', 1)]);
  const shown = [
    JSON.stringify(await readIdentity(alice.file)),
    JSON.stringify(await readIdentity(bob.file)),
  ];
  const secrets = [...secretsIn(alice.file), ...secretsIn(bob.file)];
  writeFileSync(alice.file, readFileSync(alice.file, 'utf8').replace('"d": "', '"d": '));
  await until(() => expect(alice.logs.join()).toMatch('The keys in memory stay in use'));
  await a.stop();
  await storage.close();
  const stored = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1'));
  const everything = [...shown, ...stored, ...alice.logs, ...bob.logs].join();
  expect(everything).toContain(bob.did);
  expect(secrets).toHaveLength(5);
  for (const secret of secrets) expect(everything).not.toContain(secret.slice(0, 8));
});

test.each([
  [{ peers: undefined }, '`peers` of federate must be'],
  [{ peers: { 'shop.example': {} } }, 'shop.example is none'],
  [{ peers: { 'did:web:a.test': ['place'] } }, 'must be an object'],
  [{ peers: { 'did:web:a.test': { order: ['place'] } } }, 'urn:chart:order'],
  [{ peers: { 'did:web:a.test': { [DESK]: ['done.*'] } } }, 'can have none'],
  [{ peers: { 'did:ion:a': {} } }, 'no did:peer:2, did:key or did:web'],
  [{ peers: { 'did:key:z6Mk': {} } }, 'Cannot resolve did:key:z6Mk'],
  [{ peer: {} }, 'did you mean `peers`'],
  [{ identity: 'nowhere.json' }, 'vertep identity create'],
])('federate refuses %j', async (options, message) => {
  const node = createNode({ storage: new MemoryStore() });
  await expect(federate(node, { identity: (await party()).file, peers: {}, ...options })).rejects.toThrow(
    message,
  );
});

test.each(['peer', 'key', 'web'])(
  'what a did:%s sent before two rotations arrives, under one name and in order',
  async (method) => {
    const relay = await party();
    const [alice, bob] = [await party({ method }), await party({ endpoint: relay.did })];
    const hub = await startRelay(relay, [bob]);
    let a = await start(alice, { [bob.did]: OPEN });
    for (const n of [0, 1, 2]) {
      await a.tell('1', bob.at('1'), 'note.a', n);
      await until(async () => expect(await a.node.unsent(`${DESK}/1`)).toEqual([]));
      if (n === 2) break;
      await a.stop();
      await rotateKey(alice.file);
      a = await start(alice, { [bob.did]: OPEN }, { storage: a.storage });
    }
    const b = await start(bob, { [alice.did]: OPEN }, { endpoints: { [alice.did]: alice.url } });
    expect(await b.hears('1', 3)).toMatchObject(
      [0, 1, 2].map((data) => ({ data, origin: alice.at('1'), verifiedsender: alice.did })),
    );
    await until(async () => expect(await hub.held()).toEqual([]));

    await Promise.all([a.stop(), b.stop(), retireOldKeys(alice.file)]);
    a = await start(alice, { [bob.did]: OPEN }, { storage: a.storage });
    const again = await start(
      bob,
      { [alice.did]: OPEN },
      { storage: b.storage, endpoints: { [alice.did]: alice.url } },
    );
    await again.ask('2', alice.at('2'), 4);
    expect(await again.hears('2', 1)).toMatchObject([{ data: 8 }]);
    expect(bob.logs).toEqual([]);
  },
);

test('a node behind a relay rotates while it runs, with mail waiting and a request open', async () => {
  const relay = await party();
  const [alice, bob] = [await party(), await party({ endpoint: relay.did })];
  const hub = await startRelay(relay, [bob]);
  const a = await start(alice, { [bob.did]: OPEN });
  await a.tell('1', bob.at('1'), 'note.a', 0);
  await until(async () => expect(await hub.held()).toHaveLength(1));
  await rotateKey(bob.file);
  const b = await start(bob, { [alice.did]: OPEN });
  await b.ask('2', alice.at('2'), 'later');
  await until(async () => expect(await a.actors()).toHaveLength(2));

  const { did } = await rotateKey(bob.file);
  let sent = 1;
  while (b.federation.did !== did || sent < 5) {
    await a.tell('1', bob.at('1'), 'note.a', sent++);
    await b.hears('1', sent);
  }
  await a.node.send(`${DESK}/2`, { name: 'answer', data: 7 });
  expect(await b.hears('2', 1)).toMatchObject([{ name: 'vt:reply', data: 7 }]);
  expect((await b.heard('1')).map(({ data }) => data)).toEqual([...Array(sent).keys()]);
});

test('a peer whose store has lost a rotation learns it again', async () => {
  const [alice, bob] = [await party(), await party()];
  const { did } = await rotateKey(alice.file);
  const first = await start(bob, { [alice.did]: OPEN });
  const a = await start(alice, { [bob.did]: OPEN });
  await a.ask('1', bob.at('1'), 1);
  await a.hears('1', 1);
  await first.stop();
  const restored = await start(bob, { [alice.did]: OPEN });
  await a.tell('1', bob.at('1'), 'note.a');
  expect([a.federation.did, await restored.hears('1', 1)]).toMatchObject([
    did,
    [{ verifiedsender: alice.did }],
  ]);
});

test('a did:web that has retired the key which a peer remembers is still reached', async () => {
  const [alice, bob] = [await party(), await party({ method: 'web' })];
  const [a, b] = [await start(alice, { [bob.did]: {} }), await start(bob, { [alice.did]: OPEN })];
  await a.tell('1', bob.at('1'), 'note.a');
  await b.hears('1', 1);
  await Promise.all([b.stop(), rotateKey(bob.file).then(() => retireOldKeys(bob.file))]);
  const again = await start(bob, { [alice.did]: OPEN }, { storage: b.storage });
  await a.tell('1', bob.at('1'), 'note.b');
  await again.hears('1', 2);
});

test('once a rotation is known, the old key cannot rotate again, and an hour later it cannot send', async () => {
  const [alice, bob] = [await party(), await party()];
  await start(bob, { [alice.did]: OPEN });
  const copy = { file: join(scratch(), 'copy.json') };
  copyFileSync(alice.file, copy.file);
  const old = byHand(alice);
  const [real, rival] = [await rotate(alice), await rotate(copy)];
  expect(await post(bob, await byHand(alice).event(bob))).toBe('403 untrusted');
  expect(
    await post(bob, await byHand(copy).event(bob, {}, { from_prior: rival, earlier_rotations: 1 })),
  ).toBe('400 malformed');
  expect(await post(bob, await byHand(alice).event(bob, {}, { from_prior: real }))).toBe(202);
  expect(await post(bob, await byHand(copy).event(bob, {}, { from_prior: rival }))).toBe('403 untrusted');
  expect(await post(bob, await old.event(bob))).toBe(202);

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_700_000 });
  onTestFinished(() => vi.useRealTimers());
  expect(await post(bob, await old.event(bob))).toBe('403 untrusted');
  expect(await post(bob, await byHand(alice).event(bob))).toBe(202);
});
