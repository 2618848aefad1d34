import { expect, test } from 'vitest';
import { LOG, QUICK, logAt, range, settled, testCluster, until } from './harness.js';

/** With this, whatever happens within a test did not wait for a poll. */
const NO_POLLS = { pollIntervalMs: 3_600_000 };

/** A member `a` that runs all actors, and a member `w` that runs only the worker. */
async function withWorkerNode(worker, options = {}) {
  const cluster = testCluster();
  const a = await cluster.add('a', { nodeOptions: NO_POLLS, ...options });
  const w = await cluster.add('w', { worker, nodeOptions: { ...NO_POLLS, actors: false }, ...options });
  await until(() => expect([a.statuses().w, w.statuses().a]).toEqual(['healthy', 'healthy']));
  return { cluster, a, w };
}

test.each([
  ['work', 42],
  ['invoke', 8],
])('on %s, the job runs where its worker is, and the actor stays', async (event, result) => {
  const cluster = testCluster();
  const [a, b] = [await cluster.add('a'), await cluster.add('b', { able: true })];
  await settled(a, b);
  const actor = a.own();
  await a.node.send(actor, event);
  await until(async () => expect(await a.items(actor)).toEqual([result]));
  expect(a.cluster.ownerOf(actor)).toBe(a.cluster.id);
});

test('a job waits while no node has its worker, and goes on when one joins', async () => {
  const cluster = testCluster();
  const [a, old] = [await cluster.add('a'), await cluster.add('old', { able: true })];
  await settled(a, old);
  await old.stop();
  await a.node.send(logAt(1), 'work');
  await until(async () => expect(await a.node.jobs()).toMatchObject([{ status: 'waiting', attempts: 0 }]));
  await cluster.add('new', { able: true });
  await until(async () => expect(await a.items(logAt(1))).toEqual([42]));
});

test('when one of two members lacks a worker, each job runs once, with no poll and no move', async () => {
  const cluster = testCluster();
  const calls = [];
  const worker = ({ data }, { messageId }) => (calls.push(messageId), data * 2);
  const b = await cluster.add('b', { worker, nodeOptions: NO_POLLS });
  const a = await cluster.add('a', { nodeOptions: NO_POLLS });
  await settled(a, b);
  const actors = range(300).map(logAt);
  const owners = actors.map((actor) => a.cluster.ownerOf(actor));
  await Promise.all(actors.map((actor) => a.node.send(actor, 'work')));
  await until(async () => expect(await a.node.jobs()).toEqual([]));
  expect(await Promise.all(actors.map(a.items))).toEqual(actors.map(() => [42]));
  expect([calls.length, new Set(calls).size]).toEqual([300, 300]);
  expect(actors.map((actor) => a.cluster.ownerOf(actor))).toEqual(owners);
});

test('a member with no actors owns no shard, takes no spawn, and returns results over its link', async () => {
  const { a, w } = await withWorkerNode(({ data }) => data * 2, { spawnable: [LOG] });
  expect(await w.node.send(logAt(1), 'work')).toMatchObject({ outcome: 'journaled' });
  await until(async () => expect(await a.items(logAt(1))).toEqual([42]));
  expect(w.cluster.members().map(({ shards }) => shards)).toEqual([64, 0]);
  expect(w.node.activeActors).toBe(0);
  await expect(a.node.spawn(logAt(2), { on: 'w' })).rejects.toThrow(/w runs jobs and no actors/);
  await a.stop();
  expect(await w.node.send(logAt(1), 'work')).toMatchObject({ outcome: 'queued' });
});

test('a cancel on one member aborts the job on another', async () => {
  let resolve;
  const started = new Promise((given) => (resolve = given));
  const { a } = await withWorkerNode(
    (_, { signal }) => new Promise((end) => (resolve(signal), (signal.onabort = end))),
  );
  await a.node.send(logAt(1), 'work');
  const signal = await started;
  await a.node.cancelJob((await a.node.jobs())[0].id);
  await until(() => expect(signal.aborted).toBe(true));
});

test('emissions reach a listener on any member, in order, and are not journaled', async () => {
  const { cluster, a, w } = await withWorkerNode((_, { emit }) => (range(2000).forEach(emit), 'done'));
  const late = await cluster.add('late', { nodeOptions: { actors: false } });
  const heard = [a, w, late].map(({ node }) => {
    const emissions = [];
    node.emitted(logAt(1)).subscribe((emission) => emissions.push(emission));
    return emissions;
  });
  await until(() => expect(late.statuses().w).toBe('healthy'));
  await late.node.send(logAt(1), 'work');
  await until(() => expect(heard.map(({ length }) => length)).toEqual([2000, 2000, 2000]));
  const { job } = heard[0][0];
  for (const emissions of heard)
    expect(emissions).toEqual(range(2000).map((data) => ({ job, attempt: 1, data })));
  await until(async () => expect(await a.items(logAt(1))).toEqual(['done']));
  expect(await a.node.journal(logAt(1))).toHaveLength(2);
});

test('a link that breaks and comes back loses and repeats no emission', async () => {
  let context;
  const worker = (_, given) => new Promise((end) => (context = { emit: given.emit, end }));
  const { cluster, a, w } = await withWorkerNode(worker, { timings: { ...QUICK, failAfterMs: 60_000 } });
  const heard = [];
  a.node.emitted(logAt(1)).subscribe(({ data }) => heard.push(data));
  await a.node.send(logAt(1), 'work');
  await until(() => context.emit(1));
  await until(() => expect(heard).toEqual([1]));
  cluster.cut('a', 'w');
  context.emit(2);
  await until(() => expect(w.logs.join()).toMatch(/link to a ended/));
  context.emit(3);
  cluster.heal();
  await until(() => expect(heard).toEqual([1, 2, 3]));
  context.end();
});

test('a listener that cannot be kept up with is told, and the job goes on', async () => {
  const chunk = 'x'.repeat(1_000_000);
  const { a } = await withWorkerNode((_, { emit }) => (range(20).forEach(() => emit(chunk)), 'done'));
  const listening = a.node.emitted(logAt(1)).forEach(() => {});
  await Promise.all([
    a.node.send(logAt(1), 'work'),
    expect(listening).rejects.toMatchObject({ code: 'emissions-lost' }),
  ]);
  await until(async () => expect(await a.items(logAt(1))).toEqual(['done']));
});

test('a member that drains as it leaves still delivers the output and result of its job', async () => {
  let context;
  const { a, w } = await withWorkerNode((_, { emit }) => new Promise((end) => (context = { emit, end })));
  const heard = [];
  a.node.emitted(logAt(1)).subscribe(({ data }) => heard.push(data));
  await a.node.send(logAt(1), 'work');
  await until(() => context.emit('before'));
  const left = w.cluster.leave({ drainMs: 30_000 });
  await a.node.send(logAt(2), 'work');
  context.emit('during');
  context.end('done');
  await left;
  expect([heard, await a.items(logAt(1))]).toEqual([['before', 'during'], ['done']]);
  expect(await a.node.jobs()).toMatchObject([{ actor: logAt(2), status: 'waiting' }]);
});

test('the waiting job of an actor that is down never starts', async () => {
  const cluster = testCluster();
  const [a, b] = await cluster.form(['a', 'b'], { spawnable: [LOG] });
  await (await cluster.add('old', { able: true })).stop();
  await a.node.spawn(logAt(1), { on: 'b', resume: false });
  await a.node.send(logAt(1), 'work');
  await until(async () => expect(await a.node.jobs()).toHaveLength(1));
  await b.stop();
  await until(() => expect(a.logs.join()).toMatch(/The actor is down/));
  const calls = [];
  await cluster.add('new', { worker: (_, { messageId }) => void calls.push(messageId) });
  await a.node.send(logAt(2), 'work');
  await until(async () => expect(await a.items(logAt(2))).toHaveLength(1));
  expect(calls).toEqual([expect.stringContaining(logAt(2))]);
});
