import { describe, expect, test, vi } from 'vitest';
import { NonRetryableError, Shell, StorageError, createNode, fnActor, streamActor } from 'vertep';
import { at, chart, stores, typeOf, world, wrap } from './world.js';

const WORKER = 'urn:worker:pay';
const caller = at('caller');

/** Sends a job for each `go`, and keeps what comes back. */
const SENDER = `<datamodel><data id="heard" expr="[]"/></datamodel>
  <state id="on">
    <transition event="go"><send event="job" target="${WORKER}"><content expr="_event.data"/></send></transition>
    <transition event="vt:reply error.execution"><script>heard.push(_event.data)</script></transition>
  </state>`;

const requester = (attributes = 'onerror="failed"') => `
  <state id="asking">
    <vt:request target="${WORKER}" event="job" reply="ok" ${attributes}/>
    <transition event="leave" target="left"/>
  </state>
  <state id="ok"/><state id="failed"/><state id="left"/>`;

const go = (data = null) => ({ name: 'go', data });
const never = () => new Promise(() => {});
const heard = async (w, address = caller) => (await w.data(address)).heard;
const withWorker = (options, handler) => (node) => node.registerWorker(WORKER, options, handler);

/** A node on the world's store that has only what `setUp` gives it. Killing it cuts it off from the store for good. */
async function otherNode(w, setUp, settings = {}) {
  let isAlive = true;
  const unlessDead =
    (call) =>
    (...args) =>
      isAlive ? call(...args) : Promise.reject(new StorageError('The process is gone.'));
  const cut = (target, names) =>
    Object.fromEntries(names.map((name) => [name, unlessDead(target[name].bind(target))]));
  const jobs = wrap(w.storage.jobs, cut(w.storage.jobs, ['change', 'due', 'held']));
  const storage = wrap(w.storage, { ...cut(w.storage, ['commit']), jobs });
  const shell = {
    ...Shell.real(),
    now: () => w.clock.now(),
    setTimer: (...args) => w.clock.setTimer(...args),
    clock: w.clock,
  };
  const node = createNode({ storage, shell, logger: { warn() {} }, ...settings });
  setUp(node);
  await node.start();
  await node.runUntilIdle();
  const kill = () => ((isAlive = false), node.close());
  return { node, kill };
}

describe.each(Object.keys(stores))('on %s', (store) => {
  test('attempts and the backoff survive a restart', async () => {
    const attempts = [];
    const handler = (_event, { attempt }) => {
      attempts.push(attempt);
      throw new Error(`try ${attempt}`);
    };
    const setUp = withWorker(
      { poolSize: 2, retry: { maxAttempts: 3, backoffMs: 60_000, maxBackoffMs: 60_000 } },
      handler,
    );
    const w = await world({ caller: SENDER }, { store, setUp });
    await w.node.send(caller, go());
    await w.node.runUntilIdle();
    await w.restart();
    const [job] = await w.node.jobs();
    expect(job).toMatchObject({
      worker: WORKER,
      actor: caller,
      status: 'waiting',
      attempts: 1,
      lastError: { message: 'try 1' },
    });
    expect(job.nextAttemptAt).toBeGreaterThanOrEqual(45_000);
    await w.node.runFor(44_000);
    expect(attempts).toEqual([1]);
    await w.node.runFor(80_000);
    expect([attempts, await heard(w), await w.node.jobs()]).toEqual([
      [1, 2, 3],
      [{ message: 'try 3', name: 'Error' }],
      [],
    ]);
  });

  test('a job waits for a node that has its handler, and that node need run no actors', async () => {
    const w = await world({ caller: SENDER }, { store });
    await (await otherNode(w, withWorker({ poolSize: 2 }, never))).node.close();
    await w.node.send(caller, go(20));
    await w.node.runFor(60_000);
    expect(await w.node.jobs({ status: 'waiting' })).toHaveLength(1);
    expect(w.logs).toEqual([expect.stringContaining(`no handler for ${WORKER}`)]);
    const { node } = await otherNode(
      w,
      withWorker({ poolSize: 2 }, ({ data }) => data + 1),
      { actors: false },
    );
    await w.node.runUntilIdle();
    expect([await heard(w), node.activeActors, await w.node.jobs()]).toEqual([[21], 0, []]);
    await node.close();
  });

  test('a failure that the chart did not handle stays listed, and a retry answers the request', async () => {
    let isDown = true;
    const setUp = withWorker({ poolSize: 2 }, () => (isDown ? Promise.reject(new Error('down')) : 'paid'));
    const w = await world({ caller: requester('') }, { store, setUp });
    await w.node.spawn(caller);
    await w.node.runUntilIdle();
    await w.restart();
    const [job] = await w.node.jobs({ status: 'failed' });
    expect(job).toMatchObject({ attempts: 1, lastError: { message: 'down' } });
    isDown = false;
    expect(await w.node.deadLetters(caller)).toHaveLength(1);
    await w.node.retryJob(job.id);
    await w.node.runUntilIdle();
    expect(await w.node.deadLetters(caller)).toEqual([]);
    expect([await w.in(caller), await w.node.jobs()]).toEqual([['ok'], []]);
    await expect(w.node.retryJob(job.id)).rejects.toMatchObject({ code: 'no-such-job' });
  });

  test("one key's backlog keeps to its limit, and starves no other", async () => {
    const started = [];
    const running = [];
    const handler = ({ data }) => new Promise((resolve) => (started.push(data), running.push(resolve)));
    const setUp = withWorker({ poolSize: 2, concurrency: { limit: 2, key: ({ data }) => data } }, handler);
    const w = await world({ caller: SENDER }, { store, setUp });
    await Promise.all([...Array(300).fill('big'), 'small'].map((key) => w.node.send(caller, go(key))));
    for (let round = 0; round < 4; round++) {
      await w.node.runUntilIdle();
      expect(running).toHaveLength(2);
      running.shift()();
    }
    expect(started).toContain('small');
  });

  test('a send from outside is a durable job, once for each id', async () => {
    const w = await world({}, { store, setUp: withWorker({ poolSize: 2 }, never) });
    expect(await w.node.send(WORKER, go(1), { id: 'a' })).toEqual({ messageId: 'a', outcome: 'queued' });
    await w.node.close();
    const calls = [];
    const { node } = await otherNode(
      w,
      withWorker({ poolSize: 2 }, ({ data }, { messageId }) => calls.push([data, messageId])),
    );
    expect((await node.send(WORKER, go(2), { id: 'a' })).outcome).toBe('duplicate');
    await node.runUntilIdle();
    expect([calls, await node.jobs()]).toEqual([[[1, 'a']], []]);
    await node.close();
  });
});

describe('a job that kills its node', () => {
  /** Starts nodes until none dies. Each dies as soon as it calls the handler of the job `bad`. */
  async function crashLoop(options) {
    const w = await world({ caller: SENDER });
    await (await otherNode(w, withWorker(options, never))).node.close();
    for (const data of ['good 1', 'bad', 'good 2']) await w.node.send(caller, go(data));
    await w.node.runUntilIdle();
    await w.node.close();
    const badAttempts = [];
    for (let dies = true; dies;) {
      dies = false;
      const handler = async ({ data }, { attempt }) => {
        dies ||= data === 'bad' && badAttempts.push(attempt) > 0;
        await new Promise((resolve) => setImmediate(resolve));
        return dies ? never() : data;
      };
      w.clock.advance(7000);
      const { node, kill } = await otherNode(w, withWorker(options, handler));
      for (let round = 0; round < 10 && !dies; round++) await node.runUntilIdle();
      await (dies ? kill() : node.close());
    }
    await w.open();
    return { badAttempts, heard: await heard(w) };
  }
  const crashed = expect.objectContaining({ code: 'crashed' });

  test('has its attempts counted, then fails, and the next runs', async () => {
    const result = await crashLoop({ poolSize: 1, retry: { maxAttempts: 3 } });
    expect(result).toEqual({ badAttempts: [1, 2, 3], heard: ['good 1', crashed, 'good 2'] });
  });

  test('has a small allowance with no retry policy, and spends nobody else’s', async () => {
    const result = await crashLoop({ poolSize: 8 });
    expect(result.badAttempts).toEqual([1, 2, 3, 4]);
    expect(result.heard).toHaveLength(3);
    expect(result.heard).toEqual(expect.arrayContaining(['good 1', 'good 2', crashed]));
  });
});

test.each([
  ['its state is left', '', (w) => w.node.send(caller, 'leave')],
  ['it times out', 'timeout="500ms" ontimeout="left"', (w) => w.node.runFor(500)],
])('the job of a request is cancelled when %s', async (_how, attributes, close) => {
  const signals = [];
  for (const outcome of [never, () => Promise.reject(new Error('again'))]) {
    const handler = (_event, { signal }) => (signals.push(signal), outcome());
    const setUp = withWorker({ poolSize: 2, retry: { backoffMs: 1000 } }, handler);
    const w = await world({ caller: requester(attributes) }, { setUp });
    await w.node.spawn(caller);
    await w.node.runUntilIdle();
    await close(w);
    await w.node.runFor(86_400_000);
    expect([await w.in(caller), await w.node.jobs(), await w.node.deadLetters(caller)]).toEqual([
      ['left'],
      [],
      [],
    ]);
  }
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
});

test('a handler that never returns times out by default, and frees its slot', async () => {
  const w = await world(
    { caller: SENDER },
    { setUp: withWorker({ poolSize: 1 }, ({ data }) => data ?? never()) },
  );
  for (const data of [null, 'next']) await w.node.send(caller, go(data));
  await w.node.runFor(600_000);
  expect(await heard(w)).toEqual([expect.objectContaining({ code: 'worker-timeout' }), 'next']);
});

test('two nodes on one store run a long job once', async () => {
  let calls = 0;
  const w = await world({ caller: SENDER });
  const handler = () => new Promise((resolve) => (calls++, w.clock.setTimer(60_000, () => resolve('done'))));
  for (const node of [w.node, await w.open()]) node.registerWorker(WORKER, { poolSize: 2 }, handler);
  await w.node.send(caller, go());
  await w.node.runFor(70_000);
  expect([calls, await heard(w)]).toEqual([1, ['done']]);
});

test('a runner that has lost its lease aborts the signal, and its result is refused', async () => {
  let first, finish;
  const w = await world(
    { caller: SENDER },
    {
      setUp: withWorker(
        { poolSize: 2 },
        (_event, { signal }) => ((first = signal), new Promise((resolve) => (finish = resolve))),
      ),
    },
  );
  await w.node.send(caller, go());
  await w.node.runUntilIdle();
  const [job] = await w.storage.jobs.list({ limit: 1 });
  await w.storage.jobs.change([
    {
      id: job.id,
      actor: caller,
      ifClaims: job.claims,
      to: { ...job, claims: job.claims + 1, dueAtMs: 60_000 },
    },
  ]);
  await w.node.runFor(3000);
  finish('late');
  await w.node.runUntilIdle();
  expect([first.aborted, await heard(w)]).toEqual([true, []]);
});

test("a sender's jobs keep their order across a retry, when the pool has one slot", async () => {
  const calls = [];
  const handler = ({ data }, { attempt }) => {
    calls.push(data);
    if (data === 'a1' && attempt === 1) throw new Error('once');
  };
  const w = await world({ caller: SENDER }, { setUp: withWorker({ poolSize: 1, retry: {} }, handler) });
  await Promise.all(['a1', 'a2', 'a3', 'b1'].map((data) => w.node.send(at('caller', data[0]), go(data))));
  await w.node.runFor(1000);
  expect(calls).toEqual(['a1', 'b1', 'a1', 'a2', 'a3']);
});

test('a rate limit holds across nodes, in any span', async () => {
  const times = [];
  const w = await world({ caller: SENDER });
  const options = { poolSize: 50, rateLimit: { limit: 10, perMs: 1000 } };
  for (const node of [w.node, await w.open()])
    node.registerWorker(WORKER, options, () => void times.push(w.clock.now()));
  await Promise.all(Array.from({ length: 45 }, () => w.node.send(caller, go())));
  await w.node.runFor(4000);
  expect(times).toHaveLength(45);
  expect(times.filter((time, index) => times[index + 10] - time < 1000)).toEqual([]);
});

test('an error says when to retry, or that nothing will help', async () => {
  const times = [];
  const w = await world({ caller: SENDER });
  w.node.registerWorker(WORKER, { poolSize: 2, retry: { maxAttempts: 9 } }, (_event, { attempt }) => {
    times.push(w.clock.now());
    throw attempt === 1
      ? Object.assign(new Error('busy'), { retryAfterMs: 90_000 })
      : new NonRetryableError('no');
  });
  await w.node.send(caller, go());
  await w.node.runFor(200_000);
  expect(times).toEqual([0, 90_000]);
});

test.each([
  [
    Object.assign(new TypeError('declined'), { code: 'card', data: { left: 2 } }),
    { message: 'declined', name: 'TypeError', code: 'card', data: { left: 2 } },
  ],
  [{ status: 429 }, { message: 'status: 429', name: 'Error', data: { status: 429 } }],
  [
    new AggregateError([new Error('a'), new Error('b')]),
    {
      message: 'a; b',
      name: 'AggregateError',
      data: {
        errors: [
          { message: 'a', name: 'Error' },
          { message: 'b', name: 'Error' },
        ],
      },
    },
  ],
  [
    Object.assign(new Error('no postgres://app:s3cr@t@db/x'), {
      data: { url: 'https://x.test/?a=1&token=abc' },
    }),
    { message: 'no postgres://app:***@db/x', name: 'Error', data: { url: 'https://x.test/?a=1&token=***' } },
  ],
  ['text', { message: 'text', name: 'Error' }],
  [
    new TypeError('fetch failed', { cause: Object.assign(new Error('connect'), { code: 'ECONNREFUSED' }) }),
    { message: 'fetch failed', name: 'TypeError', code: 'ECONNREFUSED' },
  ],
  [
    new Response('', { status: 503 }),
    { message: 'The response has status 503.', name: 'Error', data: { status: 503 } },
  ],
  [
    new Error('no postgres://app:k9/Zq+w@db/x, http://x.test:8080/@me or http://[::1]:80/@me'),
    { message: 'no postgres://app:***@db/x, http://x.test:8080/@me or http://[::1]:80/@me', name: 'Error' },
  ],
  [
    new Error(`${' '.repeat(9988)}db://app:secret@db`),
    { message: `${' '.repeat(9988)}db://app:***`, name: 'Error' },
  ],
  [
    Object.assign(new Error('no'), { data: new Map([['db://a:pw@x', new Set(['db://b:pw@y'])]]) }),
    { message: 'no', name: 'Error', data: new Map([['db://a:***@x', new Set(['db://b:***@y'])]]) },
  ],
  [
    Object.defineProperty(new Error('declined'), 'data', { get: () => JSON.parse('<html>') }),
    { message: 'declined', name: 'Error' },
  ],
])('the chart can tell failure %# from the others, and sees no password', async (thrown, failure) => {
  const w = await world(
    { caller: SENDER },
    { setUp: withWorker({ poolSize: 2 }, () => Promise.reject(thrown)) },
  );
  await w.node.send(caller, go());
  await w.node.runUntilIdle();
  expect(await heard(w)).toEqual([failure]);
});

test("the failure of an invoked chart's send stays listed if no transition takes it", async () => {
  const child = `<scxml version="1.0"><state id="on"><onentry><send event="job" target="${WORKER}"/></onentry></state></scxml>`;
  const w = await world(
    { caller: `<state id="on"><invoke id="child"><content>${child}</content></invoke></state>` },
    { setUp: withWorker({ poolSize: 2 }, () => Promise.reject(new Error('down'))) },
  );
  await w.node.spawn(caller);
  await w.node.runUntilIdle();
  await w.restart();
  expect(await w.node.jobs()).toMatchObject([{ status: 'failed', lastError: { message: 'down' } }]);
  expect(await w.node.deadLetters(caller)).toMatchObject([{ reason: 'unhandled' }]);
  expect(await w.in(caller)).toEqual(['on']);
});

test.each([2000, 200_000])(
  'an ask that times out leaves no row once its job has ended, after %i ms',
  async (takesMs) => {
    let finish;
    const setUp = withWorker({ poolSize: 2 }, () => new Promise((resolve) => (finish = resolve)));
    const w = await world({}, { setUp });
    const asked = w.node.ask(WORKER, 'job', { timeoutMs: 1000 }).catch(({ name }) => name);
    await w.node.runFor(takesMs);
    expect([await asked, await w.node.jobs()]).toMatchObject(['AskTimeoutError', [{ status: 'running' }]]);
    finish('late');
    await w.node.runFor(130_000);
    expect([await w.node.jobs(), await w.storage.jobs.list({ status: 'done', limit: 1 })]).toEqual([[], []]);
  },
);

test('cancelJob aborts the job and tells its caller', async () => {
  let signal;
  const w = await world(
    { caller: requester() },
    { setUp: withWorker({ poolSize: 2 }, (_event, context) => (({ signal } = context), never())) },
  );
  await w.node.spawn(caller);
  await w.node.runUntilIdle();
  await w.node.cancelJob((await w.node.jobs({ worker: WORKER, status: 'running' }))[0].id);
  await w.node.runUntilIdle();
  expect([signal.aborted, await w.in(caller), await w.node.jobs()]).toEqual([true, ['failed'], []]);
  expect((await w.node.journal(caller)).at(-1).input.data.code).toBe('cancelled');
});

test('a failed invocation that the chart did not handle can be retried under its key', async () => {
  const keys = [];
  const pay = fnActor((_input, { idempotencyKey }) =>
    keys.push(idempotencyKey) === 1 ? Promise.reject(new Error('down')) : 'paid',
  );
  const body =
    '<state id="paying"><invoke id="p" type="pay"/><transition event="done.invoke.p" target="ok"/></state><state id="ok"/>';
  const w = await world({ caller: body }, { setUp: (node) => node.registerActorKind('pay', pay) });
  await w.node.spawn(caller);
  await w.node.runUntilIdle();
  await w.node.retryJob((await w.node.jobs({ worker: 'pay', status: 'failed' }))[0].id);
  await w.node.runUntilIdle();
  expect([await w.in(caller), keys[1], (await w.node.verify()).divergences]).toEqual([['ok'], keys[0], []]);
  expect(await w.node.deadLetters(caller)).toEqual([]);
});

test('cancelling a failed job retires the dead letter of its failure', async () => {
  const pay = fnActor(() => Promise.reject(new Error('down')));
  const body = `<state id="paying"><invoke type="pay"/>
    <transition event="error.execution" cond="_event.data.code === 'cancelled'" target="ok"/></state><state id="ok"/>`;
  const w = await world({ caller: body }, { setUp: (node) => node.registerActorKind('pay', pay) });
  await w.node.spawn(caller);
  await w.node.runUntilIdle();
  expect(await w.node.deadLetters(caller)).toHaveLength(1);
  await w.node.cancelJob((await w.node.jobs({ status: 'failed' }))[0].id);
  await w.node.runUntilIdle();
  expect([await w.in(caller), await w.node.deadLetters(caller)]).toEqual([['ok'], []]);
});

test('a stream that cannot resume tells its chart that it has begun again', async () => {
  const body = `<datamodel><data id="text" expr="''"/></datamodel>
    <state id="on"><invoke type="model"/>
      <transition event="token"><assign location="text" expr="text + _event.data"/></transition>
      <transition event="vt:stream.restart"><assign location="text" expr="''"/></transition>
    </state>`;
  const answers = ['No, b', 'Yes.'];
  const model = streamActor(
    async function* () {
      for (const data of answers.shift()) yield { name: 'token', data };
      if (answers.length > 0) await never();
    },
    { resumes: false },
  );
  const w = await world({ caller: body }, { setUp: (node) => node.registerActorKind('model', model) });
  await w.node.spawn(caller);
  await w.node.runUntilIdle();
  await w.restart();
  expect((await w.data(caller)).text).toBe('Yes.');
});

test('deferred items of a stream that has begun again are dropped', async () => {
  const body = `<datamodel><data id="text" expr="''"/></datamodel>
    <state id="on"><invoke type="model"/>
      <state id="busy" vt:defer="token"><transition event="go" target="free"/></state>
      <state id="free"><transition event="token"><assign location="text" expr="text + _event.data"/></transition></state>
      <transition event="vt:stream.restart"><assign location="text" expr="''"/></transition>
    </state>`;
  const answers = ['No, b', 'Yes.'];
  const model = streamActor(
    async function* () {
      for (const data of answers.shift()) yield { name: 'token', data };
      await never();
    },
    { resumes: false },
  );
  const w = await world(
    { caller: body },
    { snapshotInterval: 1, setUp: (node) => node.registerActorKind('model', model) },
  );
  await w.node.spawn(caller);
  await w.node.runUntilIdle();
  await w.restart();
  await w.node.deactivate(caller);
  await w.node.send(caller, 'go');
  await w.node.runUntilIdle();
  expect([(await w.data(caller)).text, (await w.node.verify()).divergences]).toEqual(['Yes.', []]);
});

test.each([
  ['runs if format 1 stored it', undefined, [`${caller}/entry/1/send/0`]],
  ['is otherwise cancelled', 'Stamp123', []],
])('a request in an outbox that has closed since %s', async (_, stamp, expected) => {
  const keys = [];
  const setUp = (node) =>
    node.registerWorker(WORKER, { poolSize: 1 }, (_, { messageId }) => void keys.push(messageId));
  const w = await world({ caller: '<state id="left"/>' }, { setUp });
  await w.node.spawn(caller);
  const body = JSON.stringify({
    stamp,
    to: WORKER,
    message: { name: 'charge', correlationId: `${caller}/request/1` },
  });
  await w.node.storage.commit([
    { actor: caller, putTasks: [{ kind: 'send', id: '1/send/0', dueAtMs: 0, body }] },
  ]);
  await w.restart();
  await w.node.runFor(2000);
  expect([keys, await w.node.unsent(caller)]).toEqual([expected, []]);
});

test('closing lets a running job finish, and gives back one that takes too long', async () => {
  const storage = await stores.memory();
  const calls = [];
  const open = async () => {
    const node = createNode({ storage });
    node.registerWorker(WORKER, { poolSize: 2 }, ({ data }, { attempt, signal }) => {
      calls.push([data, attempt]);
      return new Promise((resolve) =>
        data === 'quick' ? setTimeout(resolve, 50, data) : signal.addEventListener('abort', resolve),
      );
    });
    await node.registerType(typeOf('caller'), chart(SENDER));
    await node.start();
    return node;
  };
  const first = await open();
  await first.send(caller, go('quick'));
  await vi.waitFor(() => expect(calls).toHaveLength(1), { interval: 1 });
  await first.close();
  for (const count of [2, 3]) {
    const node = await open();
    if (count === 2) await node.send(caller, go('slow'));
    await vi.waitFor(() => expect(calls).toHaveLength(count));
    await node.close({ drainMs: 10 });
    expect((await node.state(caller)).data.heard).toEqual(['quick']);
  }
  expect(calls).toEqual([
    ['quick', 1],
    ['slow', 1],
    ['slow', 1],
  ]);
});

test('jobs that wait cost no reads and hold no actor in memory', async () => {
  const w = await world(
    { caller: SENDER },
    { setUp: withWorker({ poolSize: 2, timeoutMs: Infinity }, never), idleTimeoutMs: 1000 },
  );
  await Promise.all(Array.from({ length: 2000 }, (_, key) => w.node.send(at('caller', `${key}`), go())));
  let rows = 0;
  const counted = (call) => async (query) => {
    const page = await call(query);
    rows += page.length;
    return page;
  };
  const jobs = wrap(w.storage.jobs, { due: counted((query) => w.storage.jobs.due(query)) });
  await w.restart({ storage: wrap(w.storage, { jobs, due: counted((query) => w.storage.due(query)) }) });
  await w.node.runFor(10_000);
  expect([rows < 10, w.node.activeActors]).toEqual([true, 0]);
});

test('other work gets the thread while many jobs do no I/O', async () => {
  let calls = 0;
  const w = await world({}, { setUp: withWorker({ poolSize: 64 }, () => calls++) });
  await Promise.all(Array.from({ length: 3000 }, () => w.node.send(WORKER, 'job')));
  let longestRun = 0;
  for (let before = calls; calls < 3000; before = calls) {
    await new Promise((resolve) => setImmediate(resolve));
    longestRun = Math.max(longestRun, calls - before);
  }
  expect(longestRun).toBeLessThanOrEqual(64);
});
