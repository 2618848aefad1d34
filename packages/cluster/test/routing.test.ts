import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { encodeValue } from '@vertep/core';
import { StoreMailboxes, TiramemsuBackend } from 'vertep';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SocketLink } from '../src/network/socket-link.js';
import { QUICK, logAt, range, settled, testCluster, until } from './harness.js';

const add = (data) => ({ name: 'add', data });

test('send, ask, state and watch work from a node that does not run the actor', async () => {
  const [a, b] = await testCluster().form(['a', 'b']);
  const actor = b.own();
  const positions = [];
  const watch = a.node.watch(actor, { from: 1 }).subscribe(({ position }) => positions.push(position));
  expect(await a.node.send(actor, add('x'), { id: 'once' })).toMatchObject({
    outcome: 'journaled',
    position: 1,
  });
  expect(await a.node.send(actor, add('x'), { id: 'once' })).toMatchObject({ outcome: 'duplicate' });
  expect(await a.node.ask(actor, 'get')).toBe(1);
  expect(await a.items(actor)).toEqual(['x']);
  await until(() => expect(positions).toEqual([1, 2]));
  watch.unsubscribe();
  expect([a.node.activeActors, b.node.activeActors]).toEqual([0, 1]);
});

test("a receipt from another node shows the turn's errors", async () => {
  const [a, b] = await testCluster().form(['a', 'b']);
  const { errors } = await b.node.send(b.own(), 'relay');
  expect(errors).toMatchObject([{ state: 'open', handled: true }]);
  expect((await a.node.send(b.own(), 'relay')).errors).toEqual(errors);
});

test('a large payload and odd text cross a link unchanged', async () => {
  const [a, b] = await testCluster().form(['a', 'b']);
  const items = ['\0\ud800"', 'é'.repeat(1_000_000), new Map([[1n, undefined]])];
  await Promise.all(items.map((item) => a.node.send(b.own(), add(item))));
  expect(await a.items(b.own())).toEqual(items);
});

test('messages that the owner does not answer hold back no later one for good', async () => {
  const [a, b] = await testCluster().form(['a', 'b'], { timings: { ...QUICK, suspectAfterMs: 600_000 } });
  const sent = vi.spyOn(SocketLink.prototype, 'send');
  onTestFinished(() => sent.mockRestore());
  b.stallStore();
  const receipts = [];
  for (const nth of range(18)) {
    receipts.push(a.node.send(b.own(nth), add(nth), { id: `m-${nth}` }));
    await until(() => expect(sent.mock.calls.join()).toContain(`"m-${nth}"`));
  }
  b.resumeStore();
  expect((await Promise.all(receipts)).map(({ outcome }) => outcome)).toEqual(
    range(18).map(() => 'journaled'),
  );
});

test('a join takes shards only for the newcomer, and a leave moves only its own', async () => {
  const cluster = testCluster();
  const [a, b] = await cluster.form(['a', 'b']);
  const before = a.cluster.shards();
  const c = await cluster.add('c');
  await settled(a, b, c);
  const moved = a.cluster.shards().filter(({ shard, epoch }) => epoch !== before[shard].epoch);
  expect(new Set(moved.map(({ owner }) => owner))).toEqual(new Set([c.cluster.id]));
  await c.stop();
  await settled(a, b);
  expect(a.cluster.shards().map(({ owner }) => owner)).toEqual(before.map(({ owner }) => owner));
  expect(await c.cluster.closed).toMatchObject({ reason: 'left' });
  await until(() => expect(a.statuses()).toEqual({ a: 'healthy', b: 'healthy' }));
});

test('order per sender and receiver holds while actors move, from outside and between actors', async () => {
  const cluster = testCluster();
  const [a] = await cluster.form(['a']);
  const keys = range(12);
  const receipts = [];
  let count = 0;
  const sending = setInterval(() => {
    for (const key of keys) {
      receipts.push(a.node.send(logAt(key), add(count)));
      receipts.push(
        a.node.send(logAt(`from ${key}`), { name: 'relay', data: { to: logAt(`to ${key}`), item: count } }),
      );
    }
    count++;
  }, 5);
  for (const round of range(3)) {
    const [b, c] = [await cluster.add(`b${round}`), await cluster.add(`c${round}`)];
    await settled(a, b, c);
    await Promise.all([b.stop(), c.stop()]);
  }
  clearInterval(sending);
  await Promise.all(receipts);
  for (const key of keys) {
    await until(async () => expect(await a.items(logAt(key))).toEqual(range(count)));
    await until(async () => expect(await a.items(logAt(`to ${key}`))).toEqual(range(count)));
  }
});

test('a timer fires once on the node that inherits its actor', async () => {
  const [a, b] = await testCluster().form(['a', 'b']);
  const actor = b.own();
  await a.node.send(actor, 'later');
  await b.stop();
  await until(async () => expect(await a.items(actor)).toEqual(['later']));
});

test('nodes that reach the store but not each other deliver through it, in order, and answer asks', async () => {
  const cluster = testCluster();
  const [a, b] = await cluster.form(['a', 'b']);
  const actor = b.own();
  await a.node.send(actor, add(0));
  cluster.cut('a', 'b');
  const receipts = await Promise.all([1, 2].map((item) => a.node.send(actor, add(item))));
  expect(receipts.map(({ outcome }) => outcome)).toEqual(['queued', 'queued']);
  expect(await a.node.ask(actor, 'get')).toBe(3);
  await until(() => expect(a.statuses().b).toBe('failed'));
  expect(a.cluster.ownerOf(actor)).toBe(b.cluster.id);

  cluster.heal();
  let count = 3;
  while ((await a.node.send(actor, add(count++))).outcome === 'queued')
    await new Promise((r) => setTimeout(r, 5));
  expect(await a.items(actor)).toEqual(range(count));
  await settled(a, b);
});

test('an owner that loses the store is replaced, and what it commits late is fenced', async () => {
  const [a, b] = await testCluster().form(['a', 'b']);
  const actor = b.own();
  await a.node.send(actor, add(0));
  b.stallStore();
  await Promise.all([1, 2].map((item) => a.node.send(actor, add(item))));
  expect(a.cluster.ownerOf(actor)).toBe(a.cluster.id);
  b.resumeStore();
  await settled(a, b);
  await a.node.send(actor, add(3));
  expect(await b.items(actor)).toEqual(range(4));
});

test('a node that only dials out receives messages', async () => {
  const cluster = testCluster();
  const a = await cluster.add('a');
  const b = await cluster.add('b', { listen: undefined, seeds: [a.cluster.address] });
  await settled(a, b);
  expect(await a.node.send(b.own(), add(1))).toMatchObject({ outcome: 'journaled' });
  expect(b.node.activeActors).toBe(1);
});

test('a node that is closed without leaving gives its shards up', async () => {
  const [a, b] = await testCluster().form(['a', 'b']);
  const actor = b.own();
  await b.node.close();
  expect(await a.node.send(actor, add(1))).toMatchObject({ outcome: 'journaled' });
  await b.cluster.closed;
});

test('nodes share a tiramemsu directory', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'vertep-cluster-'));
  const stores = await Promise.all([0, 1].map(() => TiramemsuBackend.open(directory)));
  onTestFinished(async () => {
    await Promise.all(stores.map((store) => store.close()));
    rmSync(directory, { recursive: true });
  });
  const cluster = testCluster();
  const a = await cluster.add('a', { storage: stores[0] });
  const b = await cluster.add('b', { storage: stores[1], seeds: [a.cluster.address] });
  await settled(a, b);
  const actor = b.own();
  await a.node.send(actor, add(1));
  await b.stop();
  await a.node.send(actor, add(2));
  expect(await a.items(actor)).toEqual([1, 2]);
});

test('mail that is being stored while its actor moves away is not overtaken', async () => {
  const cluster = testCluster();
  let land;
  const held = new Promise((resolve) => (land = resolve));
  const storage = new Proxy(cluster.store, {
    get(store, name) {
      if (name === 'commit') return (writes) => held.then(() => store.commit(writes));
      return typeof store[name] === 'function' ? store[name].bind(store) : store[name];
    },
  });
  const nodeOptions = { mailboxes: new StoreMailboxes(), pollIntervalMs: 600_000 };
  const a = await cluster.add('a', { storage, nodeOptions });
  const stored = Promise.all(range(60).map((key) => a.node.send(logAt(key), add('first'))));
  const b = await cluster.add('b', { nodeOptions: { pollIntervalMs: 600_000 } });
  await settled(a, b);
  const actor = b.own();
  // The new owner loads the actor and looks for stored mail before there is any.
  await a.node.send(actor, add('meanwhile'));
  land();
  await stored;
  await a.node.send(actor, add('second'));
  expect(await b.items(actor)).toEqual(['meanwhile', 'first', 'second']);
});

test("when a chart's forwarded message fails, none of its later ones is applied first", async () => {
  const cluster = testCluster();
  const a = await cluster.add('a');
  const b = await cluster.add('b', { nodeOptions: { limits: { waitingMessages: 5 } } });
  await settled(a, b);
  const to = b.own();
  const deliver = (item) =>
    a.node.receive({
      to,
      message: { messageId: `m${item}`, name: 'add', origin: a.own(), payload: encodeValue(item) },
    });
  // The first goes alone, the next 1,000 are a batch that overfills the inbox, and the rest wait behind it.
  const results = await Promise.allSettled(range(1100).map(deliver));
  const applied = results.findIndex(({ status }) => status === 'rejected');
  expect(results.at(-1).reason.code).toBe('held-back');
  expect(await a.items(to)).toEqual(range(applied));
});
