import { expect, test } from 'vitest';
import { from } from 'rxjs';
import { NonRetryableError, fnActor, streamActor } from 'vertep';
import { RECORDER, at, chart, typeOf, world } from './world.js';

const never = () => new Promise(() => {});
const caller = (work) => `
  <datamodel><data id="result"/><data id="items" expr="[]"/></datamodel>
  <state id="working">
    ${work}
    <transition event="item"><script>items.push(_event.data)</script></transition>
    <transition event="done.invoke" target="ok"/>
    <transition event="error.execution" target="failed"/>
    <transition event="leave" target="left"/>
  </state>
  <state id="ok"><onentry><assign location="result" expr="_event.data"/></onentry></state>
  <state id="failed"><onentry><assign location="result" expr="_event.data.message"/></onentry></state>
  <state id="left"><transition event="again" target="working"/></state>`;
const job = (attributes = '') =>
  caller(`<invoke id="j" type="job" ${attributes}><param name="n" expr="20"/></invoke>`);
const REQUEST = caller(
  '<vt:request target="worker:pay" event="charge" timeout="1h" reply="ok" onerror="failed"><param name="n" expr="20"/></vt:request>',
);
const a = at('caller');

async function run(body, setUp, settings = {}) {
  const w = await world({ caller: body }, { setUp, ...settings });
  await w.node.spawn(a);
  await w.node.runUntilIdle();
  return w;
}

test('a function that is cut off runs again with the same key, and one result is journaled', async () => {
  const calls = [];
  const fn = fnActor(({ n }, context) => (calls.push(context) === 1 ? never() : n + 1));
  const w = await run(job(), (node) => node.registerActorKind('job', fn));
  await w.restart();
  await w.restart();
  expect(await w.node.state(a)).toMatchObject({ configuration: ['ok'], data: { result: 21 }, position: 2 });
  expect(calls.map(({ signal }) => signal.aborted)).toEqual([true, true]);
  expect(calls[1].idempotencyKey).toBe(calls[0].idempotencyKey);
});

test('leaving the state aborts a function, whose result then answers no later invocation', async () => {
  const calls = [];
  const fn = fnActor((_, context) => new Promise((resolve) => calls.push({ ...context, resolve })));
  const w = await run(job(), (node) => node.registerActorKind('job', fn));
  for (const name of ['leave', 'again']) await w.node.send(a, name);
  await w.node.runUntilIdle();
  expect(calls.map(({ signal }) => signal.aborted)).toEqual([true, false]);
  expect(calls[1].idempotencyKey).not.toBe(calls[0].idempotencyKey);
  calls.forEach(({ resolve }, index) => resolve(index));
  await w.node.runUntilIdle();
  expect((await w.data(a)).result).toBe(1);
});

test('restarts back off, count across a restart of the node, and end in error.execution', async () => {
  const times = [];
  let w;
  const fn = fnActor(() => {
    times.push(w?.clock.now() ?? 0);
    throw new Error('no luck');
  });
  w = await run(job('vt:restart="on-failure"'), (node) => node.registerActorKind('job', fn));
  await w.node.runFor(150);
  await w.restart();
  await w.node.runFor(10_000);
  expect(times).toEqual([0, 100, 300, 700]);
  expect((await w.data(a)).result).toMatch(/3 restarts.*no luck/);
});

test('vt:restart="always" starts a finished chart again, and old restarts leave the window', async () => {
  const child =
    '<scxml version="1.0"><state id="s"><onentry><send event="item" target="#_parent"/><send event="end" delay="1s"/></onentry><transition event="end" target="f"/></state><final id="f"/></scxml>';
  const w = await run(
    caller(
      `<invoke vt:restart="always" vt:restart-limit="1" vt:restart-window="1s" vt:restart-backoff="1s"><content>${child}</content></invoke>`,
    ),
    () => {},
  );
  await w.node.runFor(7000);
  expect(await w.node.state(a)).toMatchObject({ configuration: ['working'], data: { items: { length: 4 } } });
});

test('an invoked chart resumes with its timer, and no output is repeated or lost', async () => {
  const child = `<scxml version="1.0"><state id="s"><onentry><send event="one" target="${at('log')}"/><send event="end" delay="5s"/></onentry><transition event="end" target="f"><send event="two" target="${at('log')}"/></transition></state><final id="f"><donedata><content expr="7"/></donedata></final></scxml>`;
  const w = await world(
    { caller: caller(`<invoke id="c"><content>${child}</content></invoke>`), log: RECORDER },
    { snapshotInterval: 1 },
  );
  await w.node.spawn(a);
  await w.restart({}, { downMs: 1000 });
  expect(await w.in(`${a}/invoke/c`)).toEqual(['s']);
  await w.node.runFor(5000);
  expect([await w.inputs(at('log')), (await w.data(a)).result]).toEqual([['one', 'two'], 7]);
});

test('a stream is told how many of its items are journaled', async () => {
  async function* count(_, { journaled }) {
    for (let data = journaled; data < 4; data++) {
      if (data === 2 && journaled === 0) await never();
      yield { name: 'item', data };
    }
  }
  const w = await run(job(), (node) => node.registerActorKind('job', streamActor(count)));
  await w.restart();
  expect(await w.node.state(a)).toMatchObject({ configuration: ['ok'], data: { items: [0, 1, 2, 3] } });
});

test('an Observable is a stream too', async () => {
  const stream = streamActor(() => from([1, 2, 3].map((data) => ({ name: 'item', data }))));
  const w = await run(job(), (node) => node.registerActorKind('job', stream));
  expect(await w.node.state(a)).toMatchObject({ configuration: ['ok'], data: { items: [1, 2, 3] } });
});

test('an invoke type that nobody has registered waits, with a warning that names it', async () => {
  const w = await run(job(), () => {});
  expect(await w.node.jobs()).toMatchObject([{ worker: 'job', actor: a, status: 'waiting', attempts: 0 }]);
  expect(w.logs).toEqual([expect.stringMatching(/^warn: This node has no handler for job,/)]);
});

test('a chart that invokes a virtual actor is refused', async () => {
  const w = await world({ log: RECORDER });
  const invoker = chart(`<state id="s"><invoke src="${at('log')}"/></state>`);
  await expect(w.node.registerType(typeOf('bad'), invoker)).rejects.toMatchObject({
    code: 'invokes-virtual-actor',
  });
});

test('a worker job that is cut off runs again under the same id, and replay never runs it', async () => {
  const ids = [];
  const handler = ({ data }, { messageId }) => (ids.push(messageId) === 1 ? never() : data.n * 2);
  const w = await run(REQUEST, (node) => node.registerWorker('worker:pay', { poolSize: 1 }, handler));
  await w.restart();
  await w.restart();
  await w.node.send(a, 'anything');
  expect(ids).toEqual(Array(2).fill((await w.node.journal(a))[0].sends[0].messageId));
  expect((await w.data(a)).result).toBe(40);
});

test.each([
  ['an error at once', {}, () => new Error('declined'), [1], /declined/],
  ['the last of its retries', { retry: { maxAttempts: 3 } }, () => new Error('flaky'), [1, 2, 3], /flaky/],
  ['an error that is not to be retried', { retry: {} }, () => new NonRetryableError('stolen'), [1], /stolen/],
  ['its timeout', { timeoutMs: 100, retry: { maxAttempts: 2 } }, undefined, [1, 2], /timed out/],
])('the caller of a worker learns of %s', async (_, options, error, expected, message) => {
  const attempts = [];
  const handler = (__, { attempt }) => (attempts.push(attempt), error ? Promise.reject(error()) : never());
  const w = await run(REQUEST, (node) =>
    node.registerWorker('worker:pay', { poolSize: 1, ...options }, handler),
  );
  await w.node.runFor(1000);
  expect(attempts).toEqual(expected);
  expect(await w.node.state(a)).toMatchObject({
    configuration: ['failed'],
    data: { result: expect.stringMatching(message) },
  });
});

test('a pool runs no more jobs at once than its size', async () => {
  const running = [];
  const handler = () => new Promise((resolve) => running.push(resolve));
  const w = await world(
    { caller: REQUEST },
    { setUp: (node) => node.registerWorker('worker:pay', { poolSize: 2 }, handler) },
  );
  for (const key of 'abcde') await w.node.spawn(at('caller', key));
  for (const expected of [2, 2, 1]) {
    await w.node.runUntilIdle();
    expect(running).toHaveLength(expected);
    for (const resolve of running.splice(0)) resolve(1);
  }
  await w.node.runUntilIdle();
  expect(await w.node.find({ inState: 'ok' })).toHaveLength(5);
});

test('a restart resumes no more jobs than fit in memory, and the rest as room is made', async () => {
  const running = [];
  const handler = () => new Promise((resolve) => running.push(resolve));
  const setUp = (node) => node.registerWorker('worker:pay', { poolSize: 10_000 }, handler);
  const w = await world({ caller: REQUEST }, { setUp });
  await Promise.all(Array.from({ length: 3000 }, (_, key) => w.node.spawn(at('caller', `${key}`))));
  await w.node.runUntilIdle();
  running.length = 0;
  await w.restart({ limits: { activeActors: 600 } });
  while (running.length > 0) {
    expect(w.node.activeActors).toBeLessThan(1200);
    for (const resolve of running.splice(0)) resolve(1);
    await w.node.runFor(2000);
  }
  expect(await w.node.find({ inState: 'ok', limit: 5000 })).toHaveLength(3000);
});

test('a stream actor that returns no stream fails with advice', async () => {
  const setUp = (node) =>
    node.registerActorKind(
      'job',
      streamActor(() => ['item']),
    );
  const w = await world({ subject: '<state id="on"><invoke type="job"/></state>' }, { setUp });
  await w.node.spawn(at('subject'));
  await expect
    .poll(() => w.node.deadLetters(at('subject')))
    .toMatchObject([{ event: { data: { message: expect.stringMatching(/async iterable/) } } }]);
});

test('asking a worker that throws gives an AskFailedError, with what it threw as the cause', async () => {
  const cause = new Error('The card was declined.');
  const setUp = (node) => node.registerWorker('urn:payments', { poolSize: 1 }, () => Promise.reject(cause));
  const { node } = await world({}, { setUp });
  await expect(node.ask('urn:payments', 'charge')).rejects.toMatchObject({
    code: 'ask-failed',
    message: expect.stringContaining(cause.message),
    cause,
  });
});

test.each([
  [{ code: 409, message: 'The row is locked.' }, 'The row is locked.'],
  [Object.create(null), 'a value that has no text was thrown'],
])('a worker that throws %j still tells its caller', async (thrown, message) => {
  const setUp = (node) => node.registerWorker('urn:rows', { poolSize: 1 }, () => Promise.reject(thrown));
  const w = await world(
    { caller: '<state id="on"><vt:request target="urn:rows" event="put"/></state>' },
    { setUp },
  );
  await w.node.spawn(at('caller'));
  await expect
    .poll(() => w.node.deadLetters(at('caller')))
    .toMatchObject([{ event: { name: 'error.execution', data: { message } } }]);
});

test('invocations lists charts, functions and streams at any depth, now and in the past', async () => {
  const inner = '<scxml version="1.0"><state id="deep"><invoke id="feed" type="feed"/></state></scxml>';
  const body = caller(
    `<invoke><content>${inner}</content></invoke><invoke id="j" type="job" vt:restart="on-failure"/>`,
  );
  const feed = streamActor(async function* () {
    yield 'item';
    await never();
  });
  const w = await run(body, (node) => {
    node.registerActorKind('feed', feed);
    node.registerActorKind(
      'job',
      fnActor(() => Promise.reject(new Error('no luck'))),
    );
  });
  const child = `${a}/invoke/working.1`;
  const stream = {
    address: `${child}/invoke/feed`,
    parent: child,
    type: 'feed',
    status: 'running',
    items: 1,
  };
  await expect
    .poll(() => w.node.invocations(a))
    .toMatchObject([
      {
        address: child,
        parent: a,
        invokeId: 'working.1',
        stateId: 'working',
        type: undefined,
        chart: { states: [{ id: 'deep' }] },
        state: { configuration: ['deep'] },
      },
      stream,
      { invokeId: 'j', type: 'job', status: 'restarting', startedAt: 1, chart: undefined, state: undefined },
    ]);
  expect(await w.node.invocations(child)).toMatchObject([stream]);
  expect(await w.node.invocations(`${a}/invoke/absent`)).toEqual([]);

  await w.node.send(a, 'leave');
  expect(await w.node.invocations(a)).toEqual([]);
  expect(await w.node.invocations(a, { at: 0 })).toEqual([]);
  expect(await w.node.invocations(a, { at: 1 })).toMatchObject([{}, { items: 0 }, { status: 'running' }]);
  await expect(w.node.invocations(a, { at: 99 })).rejects.toMatchObject({ code: 'no-such-position' });
});
