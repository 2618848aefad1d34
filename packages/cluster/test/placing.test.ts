import { MemoryStore, createNode } from 'vertep';
import { expect, test } from 'vitest';
import { LOG, QUICK, logAt, logChart, settled, testCluster, until } from './harness.js';

const add = (data) => ({ name: 'add', data });
const spawnable = { spawnable: [LOG] };

test('a spawn runs on the member named, and messages sent meanwhile wait for it', async () => {
  const [a, b] = await testCluster().form(['a', 'b'], spawnable);
  const actor = a.own();
  await Promise.all([
    a.node.spawn(actor, { on: 'b', data: { label: 'placed' } }),
    a.node.send(actor, add(1)),
  ]);
  expect((await a.node.state(actor)).data).toEqual({ items: [1], label: 'placed' });
  expect([a.cluster.ownerOf(actor), a.node.activeActors]).toEqual([b.cluster.id, 0]);

  await a.node.spawn(actor, { on: a.cluster.id, data: { label: 'again' } });
  expect([a.cluster.ownerOf(actor), (await a.node.state(actor)).data.label]).toEqual([
    b.cluster.id,
    'placed',
  ]);
});

test("the owner of a placed actor's shard does not run it, even before it hears of the spawn", async () => {
  const cluster = testCluster();
  const [a, b] = await cluster.form(['a', 'b'], spawnable);
  const actor = a.own();
  cluster.cut('a', 'b');
  await b.node.spawn(actor, { on: 'b' });
  expect(await a.node.send(actor, add(1))).toMatchObject({ outcome: 'queued' });
  await until(async () => expect(await b.items(actor)).toEqual([1]));
});

test('a spawn with no member, or on the node itself, also goes ahead of the next message', async () => {
  const [a, b] = await testCluster().form(['a', 'b']);
  for (const [actor, on] of [
    [b.own(0), undefined],
    [b.own(1), 'a'],
  ]) {
    await Promise.all([a.node.spawn(actor, { on, data: { label: 'first' } }), a.node.send(actor, add(1))]);
    expect((await b.node.state(actor)).data).toEqual({ items: [1], label: 'first' });
  }
});

test('a type that the target does not list, or an unknown member, is refused and nothing is made', async () => {
  const [a] = await testCluster().form(['alpha', 'bravo']);
  await expect(a.node.spawn(logAt(1), { on: 'bravo' })).rejects.toMatchObject({ code: 'not-spawnable' });
  await expect(a.node.spawn(logAt(1), { on: 'brave' })).rejects.toThrow(/no member brave.*bravo/);
  expect((await a.node.state(logAt(1))).status).toBe('new');
});

test('a spawn on a member that cannot be dialled names the member', async () => {
  const cluster = testCluster();
  const [a] = await cluster.form(['a'], spawnable);
  cluster.cut('a', 'b');
  await cluster.add('b', spawnable);
  await expect(a.node.spawn(logAt(1), { on: 'b' })).rejects.toMatchObject({
    code: 'member-unreachable',
    message: expect.stringContaining('no link to b'),
  });
});

test('a node that has just joined can spawn on a member that only dials out', async () => {
  const cluster = testCluster();
  const timings = { ...QUICK, heartbeatMs: 500, suspectAfterMs: 20_000 };
  const b = await cluster.add('b', { ...spawnable, timings, listen: undefined });
  const a = await cluster.add('a', { timings });
  await a.node.spawn(logAt(1), { on: 'b' });
  expect(a.cluster.ownerOf(logAt(1))).toBe(b.cluster.id);
});

test('a node that stops while it looks at a placed actor does not warn that its store is closed', async () => {
  const store = new MemoryStore();
  const { deletion } = store;
  const extent = deletion.extent.bind(deletion);
  const [a] = await testCluster(store).form(['a']);
  await a.node.spawn(logAt(1), { on: 'a' });
  const failRead = await new Promise((resolve) => {
    deletion.extent = () => new Promise((_, reject) => ((deletion.extent = extent), resolve(reject)));
  });
  await a.stop();
  failRead(new Error('The store is closed.'));
  await new Promise((resolve) => setImmediate(resolve));
  expect(a.logs.filter((line) => line.includes('could not be read'))).toEqual([]);
});

test('with no cluster, a spawn that names a member runs here', async () => {
  const node = createNode({ storage: new MemoryStore() });
  await node.registerType(LOG, logChart);
  await node.start();
  await node.spawn(logAt(1), { on: 'b' });
  expect((await node.state(logAt(1))).status).toBe('running');
  await node.close();
});

test('when its node is lost, a placed actor resumes on a survivor', async () => {
  const [a, b] = await testCluster().form(['a', 'b'], spawnable);
  await a.node.spawn(logAt(1), { on: 'b' });
  await a.node.send(logAt(1), add(1));
  b.stallStore();
  await a.node.send(logAt(1), add(2));
  expect([await a.items(logAt(1)), a.cluster.ownerOf(logAt(1))]).toEqual([[1, 2], a.cluster.id]);
});

test('an actor that opted out stays down, even if its node returns, and its spawner is told once', async () => {
  const [a, b] = await testCluster().form(['a', 'b'], spawnable);
  const [actor, spawner] = [logAt('child'), logAt('parent')];
  await a.node.spawn(actor, { on: 'b', resume: false, spawner });
  b.stallStore();
  await until(async () => expect(await a.items(spawner)).toEqual([{ actor, member: 'b' }]));
  b.resumeStore();
  await settled(a, b);
  for (const { node } of [a, b]) await expect(node.send(actor, add(1))).rejects.toThrow(/is down/);
  await a.stop();
  await settled(b);
  await b.node.send(spawner, { name: 'relay', data: { to: actor, item: 1 } });
  await until(async () =>
    expect(await b.items(spawner)).toEqual([{ actor, member: 'b' }, 'error.communication']),
  );
});

test('a placed actor that finishes gives up its lease', async () => {
  const [a] = await testCluster().form(['a', 'b'], spawnable);
  const actor = a.own();
  await a.node.spawn(actor, { on: 'b' });
  await a.node.send(actor, 'finish');
  await until(() => expect(a.cluster.ownerOf(actor)).toBe(a.cluster.id));
});

test('an actor that version 0.1.0 moved for a worker goes back to its shard', async () => {
  const cluster = testCluster();
  const { store } = cluster;
  const card = JSON.stringify({ name: 'old', address: null, abilities: ['urn:worker'] });
  await store.leases.renew({ id: 'old', card }, 300);
  const note = JSON.stringify({ kind: 'adopted', ability: 'urn:worker' });
  expect(await store.leases.acquire('old', [{ scope: logAt(1), note }])).toHaveLength(1);
  const [a] = await cluster.form(['a']);
  await a.node.send(logAt(1), add(1));
  await until(async () => expect(await a.items(logAt(1))).toEqual([1]));
  const { leases } = await store.leases.view(0);
  expect(leases.filter(({ scope, holder }) => scope === logAt(1) && holder)).toEqual([]);
});
