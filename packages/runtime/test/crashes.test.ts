import { describe, expect, test } from 'vitest';
import { FencedError, ReplayDivergenceError, SimulatedCrashError, StorageError } from 'vertep';
import { COUNTER, RECORDER, at, stores, world, wrap } from './world.js';

const sender = (attributes) =>
  `<state id="on"><transition event="go"><send event="hello" ${attributes}/></transition></state>`;
const TIMER = `<state id="on">
  <transition event="arm"><send event="ring" delayexpr="_event.data"/></transition>
  <transition event="ring"><send event="rang" target="${at('log')}"><content expr="_sessionid"/></send></transition>
</state>`;

describe.each(Object.keys(stores))('on %s', (store) => {
  const counter = at('counter');

  test('a crash before the append leaves no trace of the message', async () => {
    const w = await world({ counter: COUNTER }, { store });
    await w.restart({ crashAt: 'before-append' });
    await expect(w.node.send(counter, 'add', { id: 'm' })).rejects.toThrow(SimulatedCrashError);
    await w.restart();
    expect(await w.node.state(counter)).toMatchObject({ status: 'new', position: 0 });
    expect(await w.node.send(counter, 'add', { id: 'm' })).toEqual({
      messageId: 'm',
      outcome: 'journaled',
      position: 1,
      configuration: ['on'],
    });
  });

  test('after a crash between append and acknowledgement, the redelivery is a duplicate', async () => {
    const w = await world({ counter: COUNTER }, { store });
    await w.restart({ crashAt: 'after-append' });
    await expect(w.node.send(counter, 'add', { id: 'm' })).rejects.toThrow(SimulatedCrashError);
    await w.restart();
    expect(await w.node.send(counter, 'add', { id: 'm' })).toMatchObject({
      outcome: 'duplicate',
      position: 1,
    });
    expect(await w.data(counter)).toEqual({ count: 1 });
  });

  test('sends that were never dispatched go out after a restart, unprompted', async () => {
    const w = await world(
      { sender: sender(`target="${at('log')}"`), log: RECORDER },
      { store, snapshotInterval: 1 },
    );
    await w.restart({ crashAt: 'after-ack' });
    await w.node.send(at('sender'), 'go');
    expect(await w.inputs(at('log'))).toEqual([]);
    await w.restart();
    expect(await w.inputs(at('log'))).toEqual(['hello']);
    expect(await w.node.unsent(at('sender'))).toEqual([]);
  });

  test.each(['before-append', 'after-append'])(
    'a crash %s of the receiver delivers a send once',
    async (point) => {
      const w = await world({ sender: sender(`target="${at('log')}"`), log: RECORDER }, { store });
      await w.restart({ crashAt: { point, after: 2 } });
      await w.node.send(at('sender'), 'go');
      await w.node.runUntilIdle();
      expect(w.node.status).toBe('crashed');
      await w.restart();
      expect(await w.inputs(at('log'))).toEqual(['hello']);
    },
  );

  test('a send that the transport refuses is retried under the same id', async () => {
    const ids = [];
    const deliver = async ({ message }) => {
      if (ids.push(message.messageId) < 3) throw new Error('busy');
    };
    const setUp = (node) => node.registerTransport({ types: ['post'], deliver });
    const w = await world({ sender: sender('type="post" target="post:box"') }, { store, setUp });
    await w.node.send(at('sender'), 'go');
    await w.node.runFor(60_000);
    expect(ids).toEqual(Array(3).fill((await w.node.journal(at('sender')))[0].sends[0].messageId));
  });

  test('two activations of one actor extend one history', async () => {
    const w = await world({ counter: COUNTER }, { store });
    const nodes = [w.node, await w.open()];
    const sends = Array.from({ length: 20 }, (_, i) =>
      nodes.map((node) => node.send(counter, 'add', { id: `m${i}` })),
    );
    const outcomes = (await Promise.all(sends.flat())).map(({ outcome }) => outcome);
    expect(outcomes.filter((outcome) => outcome === 'journaled')).toHaveLength(20);
    for (const node of nodes)
      expect(await node.state(counter)).toMatchObject({ position: 20, data: { count: 20 } });
  });

  test('a digest that replay does not reach stops the actor', async () => {
    const w = await world({ counter: COUNTER }, { store });
    await w.node.send(counter, 'add');
    const [entry] = await w.storage.read(counter, 1, 1);
    const forged = { ...entry, position: 2, input: { messageId: 'x', name: 'add' } };
    await w.storage.commit([{ actor: counter, expected: 1, entries: [forged], changes: [undefined] }]);
    await w.restart();
    await expect(w.node.send(counter, 'add')).rejects.toThrow(ReplayDivergenceError);
    expect(await w.storage.head(counter)).toBe(2);
    expect((await w.node.verify()).divergences).toMatchObject([{ address: counter, position: 2 }]);
  });

  test('timers that fell due while the node was down fire in due order', async () => {
    const w = await world({ timer: TIMER, log: RECORDER }, { store });
    for (const [key, delay] of [
      ['a', '3s'],
      ['b', '1s'],
      ['c', '2s'],
      ['b', '4s'],
    ]) {
      await w.node.send(at('timer', key), { name: 'arm', data: delay });
    }
    expect((await w.node.pendingTimers()).map(({ dueAtMs }) => dueAtMs)).toEqual([1000, 2000, 3000, 4000]);
    await w.restart({}, { downMs: 10_000 });
    expect((await w.data(at('log'))).seen.map(({ data }) => data.at(-1))).toEqual(['b', 'c', 'a', 'b']);
  });

  test('a commit that succeeds but reports an error applies the message once', async () => {
    const w = await world({ counter: COUNTER }, { store });
    let lies = 1;
    const commit = async (writes) => {
      const result = await w.storage.commit(writes);
      if (lies-- > 0) throw new StorageError('The connection was lost.');
      return result;
    };
    await w.restart({ storage: wrap(w.storage, { commit }) });
    expect(await w.node.send(counter, 'add')).toMatchObject({ outcome: 'journaled', position: 1 });
    expect(await w.data(counter)).toEqual({ count: 1 });
  });

  test('a node with an old fencing token cannot append', async () => {
    const w = await world({ counter: COUNTER }, { store, fencing: { scope: 'urn:shard:0', epoch: 1 } });
    const old = w.node;
    await old.send(counter, 'add');
    await (await w.open({ fencing: { scope: 'urn:shard:0', epoch: 2 } })).send(at('counter', 'b'), 'add');
    await expect(old.send(counter, 'add')).rejects.toThrow(FencedError);
    expect(await w.data(counter)).toEqual({ count: 1 });
  });
});

test('while storage keeps failing, senders are told, and it works again afterwards', async () => {
  const w = await world({ counter: COUNTER });
  let full = true;
  const commit = (writes) =>
    full ? Promise.reject(new StorageError('The disk is full.')) : w.storage.commit(writes);
  await w.restart({ storage: wrap(w.storage, { commit }) });
  const refused = w.node.send(at('counter'), 'add').catch((error) => error);
  await w.node.runFor(5000);
  expect((await refused).message).toContain('disk is full');
  full = false;
  expect(await w.node.send(at('counter'), 'add')).toMatchObject({ outcome: 'journaled', position: 1 });
  expect(await w.reasons(at('counter'))).toEqual([]);
});

test('nothing shows a turn before its commit', async () => {
  const body = `<state id="on"><transition event="go" target="off"><log expr="'went'"/><send event="hello" target="${at('log')}"/></transition></state><state id="off"/>`;
  const w = await world({ sender: body, log: RECORDER });
  let open;
  const gate = new Promise((resolve) => (open = resolve));
  await w.restart({
    storage: wrap(w.storage, { commit: (writes) => gate.then(() => w.storage.commit(writes)) }),
  });
  const shown = [];
  w.node.watch(at('sender')).subscribe((state) => shown.push(state.position));
  const receipts = [1, 2].map(() =>
    w.node.send(at('sender'), 'go', { id: 'm' }).then(({ outcome }) => shown.push(outcome)),
  );
  for (let i = 0; i < 20; i++) await new Promise(setImmediate);
  expect([shown, w.logs, await w.in(at('sender')), w.node.activeActors]).toEqual([[], [], [], 1]);
  open();
  await Promise.all(receipts);
  await w.node.runUntilIdle();
  expect(shown.map(String).sort((a, b) => a.localeCompare(b))).toEqual(['1', 'duplicate', 'journaled']);
  expect(w.logs).toEqual(['info: went']);
  await w.restart();
  await w.node.send(at('sender'), 'other');
  expect(w.logs).toEqual(['info: went']);
});
