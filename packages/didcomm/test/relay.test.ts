import { PostgresBackend } from '@vertep/postgres';
import { MemoryStore } from '@vertep/store';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasPostgres, startPostgres } from '../../verification/src/programs/postgres.js';
import { DESK, OPEN, byHand, party, post, scratch, start, startRelay, until } from './parties.js';

const MEDIATION = 'https://didcomm.org/coordinate-mediation/3.0/';
const PICKUP = 'https://didcomm.org/messagepickup/3.0/';

async function cast(options) {
  const [alice, relay] = [await party(), await party()];
  const [bob, carol] = [await party({ endpoint: relay.did }), await party({ endpoint: relay.did })];
  const hub = await startRelay(relay, [bob, carol], options);
  const hand = byHand(alice);
  const forward = async (to, envelope) =>
    post(relay, await hand.forward(envelope ?? (await hand.event(bob)), to, relay));
  /** One exchange with the relay, over HTTP. */
  const call = async (who, type, body = {}) => {
    const answer = await post(
      relay,
      await byHand(who).pack(relay, { id: 'call', type, body, return_route: 'all' }),
    );
    return answer.startsWith('{') ? byHand(who).open(answer) : answer;
  };
  return { alice, bob, carol, relay, hub, hand, forward, call };
}

const STORES = {
  memory: async () => new MemoryStore(),
  tiramemsu: () => TiramemsuBackend.open(scratch(), { shards: 2 }),
  async PostgreSQL() {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    return PostgresBackend.open(server.url);
  },
};

describe.each(Object.keys(STORES))('on %s', (name) => {
  test.skipIf(name === 'PostgreSQL' && !hasPostgres())(
    'a relay takes over what another held, unread, and keeps nothing that has arrived',
    async () => {
      const storage = await STORES[name]();
      onTestFinished(() => storage.close());
      const { alice, bob, relay, hub } = await cast({ storage });
      const a = await start(alice, { [bob.did]: {} });
      for (let n = 0; n < 5; n++) await a.tell('1', bob.at('1'), 'note.a', `secret ${n}`);
      await until(async () => expect(await a.node.unsent(`${DESK}/1`)).toEqual([]));
      const held = await hub.held();
      expect(held).toHaveLength(5);
      for (const envelope of held)
        await expect(byHand(relay).open(envelope)).rejects.toMatchObject({ code: 'unknown-key' });

      const next = await startRelay({ ...relay, listen: { port: 0 } }, [bob], { storage });
      expect(await hub.closed).toBe('replaced');
      const b = await start(bob, { [alice.did]: OPEN }, { endpoints: { [relay.did]: next.url } });
      expect((await b.hears('1', 5)).map(({ data }) => data)).toEqual(
        [0, 1, 2, 3, 4].map((n) => `secret ${n}`),
      );
      await until(async () => expect(await next.held()).toEqual([]));
    },
  );
});

test('it keeps a message until the recipient has journaled it, and others go past one that waits', async () => {
  const { alice, bob, hub } = await cast();
  const storage = new MemoryStore();
  const commit = storage.commit.bind(storage);
  let refusals = 0;
  storage.commit = (writes) =>
    refusals >= 0 && writes.some(({ actor }) => actor === `${DESK}/1`)
      ? Promise.reject(new Error(`disk full ${++refusals}`))
      : commit(writes);
  const [a, b] = [
    await start(alice, { [bob.did]: {} }),
    await start(bob, { [alice.did]: OPEN }, { storage }),
  ];
  for (const n of [0, 1]) await a.tell('1', bob.at('1'), 'note.a', n);
  await until(async () => expect([refusals > 0, (await hub.held()).length]).toEqual([true, 2]));
  await a.tell('1', bob.at('2'), 'note.a');
  await b.hears('2', 1);
  await until(async () => expect(await hub.held()).toHaveLength(2));
  refusals = -1;
  expect(await b.hears('1', 2)).toMatchObject([{ data: 0 }, { data: 1 }]);
  await until(async () => expect(await hub.held()).toEqual([]));
});

test('commits that fail, before or after they are stored, lose nothing and leave nothing behind', async () => {
  const storage = new MemoryStore();
  const { alice, bob, hub } = await cast({ storage, maxMessages: 4 });
  const commit = storage.commit.bind(storage);
  const calls = { put: 0, remove: 0 };
  storage.commit = async (writes) => {
    const call = calls[writes[0].jobs.at(-1).kind]++;
    const result = call === 0 ? undefined : await commit(writes);
    if (call < 3) throw new Error('the connection is lost');
    return result;
  };
  const [a, b] = [await start(alice, { [bob.did]: {} }), await start(bob, { [alice.did]: OPEN })];
  for (let n = 0; n < 12; n++) await a.tell('1', bob.at('1'), 'note.a', n);
  expect((await b.hears('1', 12)).map(({ data }) => data)).toEqual([...Array(12).keys()]);
  await until(async () => expect([await hub.held(), calls.remove > 3]).toEqual([[], true]));
});

test('a full mailbox makes senders wait, and takes no room from another client', async () => {
  const { alice, bob, carol, hub, forward } = await cast({ maxMessages: 2 });
  const a = await start(alice, { [bob.did]: {} });
  for (let n = 0; n < 4; n++) await a.tell('1', bob.at('1'), 'note.a', n);
  await until(() => expect(alice.logs.join()).toMatch('quota-exceeded'));
  expect([await forward(bob), await forward(carol), (await hub.held()).length]).toEqual([
    '507 quota-exceeded',
    202,
    3,
  ]);
  const b = await start(bob, { [alice.did]: OPEN });
  expect((await b.hears('1', 4)).map(({ data }) => data)).toEqual([0, 1, 2, 3]);
});

test('it counts bytes too, and removes what has expired', async () => {
  const { bob, relay, hub, forward } = await cast({ maxBytes: 5000, expireAfter: '1s' });
  expect([await forward(bob), await forward(bob)]).toEqual([202, '507 quota-exceeded']);
  await until(() =>
    expect(relay.logs).toContain(`Messages for ${bob.did} expired before they were picked up: 1.`),
  );
  await until(async () => expect(await hub.held()).toEqual([]));
  expect(await forward(bob)).toBe(202);
});

test('it holds nothing for a stranger, nothing in the clear, nothing too large, and nothing twice', async () => {
  const { alice, bob, hub, hand, forward } = await cast({ maxMessageBytes: 10_000 });
  expect(await forward(alice)).toBe('404 unknown-recipient');
  expect(await forward(bob, '{"id":"1"}')).toBe('403 unauthenticated');
  expect(await forward(bob, await hand.event(bob, { data: 'x'.repeat(8000) }))).toBe('413 oversized');
  const envelope = await hand.event(bob);
  expect(await Promise.all([forward(bob, envelope), forward(bob, envelope)])).toEqual([202, 202]);
  expect(await hub.held()).toHaveLength(1);
});

test('Coordinate Mediation grants its clients alone, and keeps the DIDs that they add', async () => {
  const { alice, bob, carol, relay, hub, forward, call } = await cast();
  expect(await call(alice, `${MEDIATION}mediate-request`)).toMatchObject({
    type: `${MEDIATION}mediate-deny`,
  });
  expect(await call(alice, `${PICKUP}status-request`)).toBe('403 untrusted');
  expect(await call(bob, `${MEDIATION}mediate-request`)).toMatchObject({
    thid: 'call',
    body: { routing_did: [relay.did] },
  });
  const update = async (who, action, ...parties) => {
    const updates = parties.map(({ did }) => ({ recipient_did: did, action }));
    return (await call(who, `${MEDIATION}recipient-update`, { updates })).body.updated.map(
      ({ result }) => result,
    );
  };
  expect(await update(bob, 'add', alice, alice, carol)).toEqual(['success', 'no_change', 'client_error']);
  expect(await update(carol, 'remove', alice)).toEqual(['client_error']);

  await hub.close();
  await startRelay(relay, [bob, carol], { storage: hub.storage });
  expect(
    (await call(bob, `${MEDIATION}recipient-query`, { paginate: { limit: 5, offset: 1 } })).body,
  ).toEqual({
    dids: [{ recipient_did: alice.did }],
    pagination: { count: 1, offset: 1, remaining: 0 },
  });
  expect([await forward(alice), await forward(bob)]).toEqual([202, 202]);
  expect((await call(bob, `${PICKUP}status-request`, { recipient_did: alice.did })).body).toMatchObject({
    message_count: 1,
  });
  expect([await update(bob, 'remove', alice), await forward(alice)]).toEqual([
    ['success'],
    '404 unknown-recipient',
  ]);
});

test('Message Pickup works by polling, and a client reaches only its own mailbox', async () => {
  const { bob, carol, hand, forward, call } = await cast();
  for (const name of ['a', 'b', 'c']) await forward(bob, await hand.event(bob, { name }));
  expect(await call(carol, `${PICKUP}delivery-request`, { limit: 5, recipient_did: bob.did })).toMatchObject({
    type: `${PICKUP}status`,
    body: { message_count: 0 },
  });
  const { attachments } = await call(bob, `${PICKUP}delivery-request`, { limit: 2 });
  const opened = await Promise.all(
    attachments.map(({ data }) => byHand(bob).open(Buffer.from(data.base64, 'base64').toString())),
  );
  expect(opened.map(({ body }) => body.name)).toEqual(['a', 'b']);
  const receipt = { message_id_list: attachments.map(({ id }) => id) };
  await call(carol, `${PICKUP}messages-received`, receipt);
  expect((await call(bob, `${PICKUP}status-request`)).body).toMatchObject({
    message_count: 3,
    live_delivery: false,
  });
  expect((await call(bob, `${PICKUP}messages-received`, receipt)).body.message_count).toBe(1);
  expect(await call(bob, `${PICKUP}live-delivery-change`, { live_delivery: true })).toMatchObject({
    pthid: 'call',
    body: { code: 'e.m.live-mode-not-supported' },
  });
});

test('a node says so if its relay does not serve it', async () => {
  const { relay } = await cast();
  const dave = await party({ endpoint: relay.did });
  await start(dave, {});
  await until(() => expect(dave.logs.join()).toMatch('Give it that DID as a --client'));
});
