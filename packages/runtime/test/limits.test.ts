import { expect, test } from 'vitest';
import { MB, SINK, dataOfInputs, range, watchedStore } from './load.js';
import { COUNTER, at, chart, typeOf, world } from './world.js';

const LARGE = 'x'.repeat(MB / 2);
const largestOf = (commits) => Math.max(...commits.map((writes) => JSON.stringify(writes).length));

test.each([
  ['one actor', () => at('sink')],
  ['as many actors', (index) => at('sink', String(index))],
])('a burst of large messages to %s is journaled in bounded commits', async (_, addressOf) => {
  const { storage, seen } = watchedStore();
  const { node } = await world({ sink: SINK }, { storage });
  const receipts = await Promise.all(
    range(40).map((index) => node.send(addressOf(index), { name: 'put', data: LARGE })),
  );
  expect(receipts.map(({ outcome }) => outcome)).toEqual(range(40).map(() => 'journaled'));
  expect(largestOf(seen.commits)).toBeLessThan(4 * MB);
});

test('large results that reach one actor together are journaled in bounded commits', async () => {
  const { storage, seen } = watchedStore();
  const caller = `<state id="on">
    <transition event="go"><foreach array="_event.data" item="each"><send event="fetch" target="urn:fetcher"/></foreach></transition>
    <transition event="vt:reply"/>
  </state>`;
  const setUp = (node) => node.registerWorker('urn:fetcher', { poolSize: 40 }, () => LARGE);
  const w = await world({ caller }, { storage, setUp });
  await w.node.send(at('caller'), { name: 'go', data: range(40) });
  await w.node.runUntilIdle();
  expect(await w.inputs(at('caller'))).toEqual(['go', ...range(40).map(() => 'vt:reply')]);
  expect(largestOf(seen.commits)).toBeLessThan(4 * MB);
});

const BROADCASTER = `<state id="on"><transition event="spread">
  <foreach array="_event.data.keys" item="key">
    <send event="news" targetexpr="'${typeOf('sink')}/' + key"><content expr="_event.data.text"/></send>
  </foreach>
</transition></state>`;

test('a turn that sends 1 MB to each of 280 actors is refused at once by limits.turnBytes, and sends nothing', async () => {
  const w = await world({ broadcaster: BROADCASTER, sink: SINK });
  const spread = (count) =>
    w.node.send(at('broadcaster'), { name: 'spread', data: { keys: range(count), text: 'x'.repeat(MB) } });
  expect(await spread(280)).toMatchObject({ outcome: 'dead-letter' });
  expect(await w.node.deadLetters(at('broadcaster'))).toMatchObject([
    { reason: 'poison', detail: expect.stringContaining('limits.turnBytes') },
  ]);
  await w.node.runUntilIdle();
  expect(await w.node.find({ type: typeOf('sink') })).toEqual([]);

  await spread(3);
  await w.node.runUntilIdle();
  expect(await w.node.find({ type: typeOf('sink') })).toHaveLength(3);
});

test.each(['<onentry>%</onentry>', '<transition event="go">%</transition>'])(
  'a turn stops at limits.turnBytes without making the rest of its payloads, and the chart cannot catch that: %#',
  async (place) => {
    const flood = `<foreach array="new Array(100).fill(0)" item="each" index="index">
      <if cond="index === 50"><script>while (true) {}</script></if>
      <send event="news" target="${at('sink')}"><content expr="'x'.repeat(1000)"/></send>
    </foreach>`;
    const sender = `<state id="on">${place.replace('%', flood)}<transition event="error"/></state>`;
    const w = await world({ sender, sink: SINK }, { limits: { turnBytes: 10_000 }, maxAttempts: 1 });
    await w.node.send(at('sender'), 'go');
    expect(await w.node.deadLetters(at('sender'))).toMatchObject([
      { detail: expect.stringContaining('limits.turnBytes') },
    ]);
  },
);

const PLANNER = `<state id="on">
  <transition event="plan">
    <foreach array="_event.data" item="each"><send event="due" delay="1s"><content expr="each"/></send></foreach>
  </transition>
  <transition event="due"/>
</state>`;

test.each([
  ['timers', { timers: 10 }, range(6)],
  ['waitingBytes', { waitingBytes: 10_000 }, range(6).map(() => 'x'.repeat(1000))],
])(
  'a turn that sets timers past limits.%s is a dead letter, and can be redriven once there is room',
  async (name, limits, data) => {
    const w = await world({ planner: PLANNER }, { limits });
    const planner = at('planner');
    await w.node.send(planner, { name: 'plan', data });
    const refused = await w.node.send(planner, { name: 'plan', data });
    expect(await w.node.deadLetters(planner)).toMatchObject([
      { messageId: refused.messageId, reason: 'poison', detail: expect.stringContaining(`limits.${name}`) },
    ]);
    expect(await w.node.timers(planner)).toHaveLength(6);

    await w.node.runFor(1000);
    await w.node.redrive(planner, refused.messageId);
    await w.node.runFor(1000);
    expect((await w.inputs(planner)).filter((input) => input === 'due')).toHaveLength(12);
  },
);

test('past limits.waitingBytes a sender is refused, and a small message does not overtake a large one', async () => {
  const { node } = await world({ sink: SINK }, { limits: { waitingBytes: 2500 } });
  const sizes = [1000, 1000, 1000, 1000, 1];
  const results = await Promise.all(
    sizes.map((size) =>
      node.send(at('sink'), { name: 'put', data: 'x'.repeat(size) }).then(
        ({ outcome }) => outcome,
        ({ limit }) => limit,
      ),
    ),
  );
  expect(results).toEqual(['journaled', 'journaled', 'journaled', 'waitingBytes', 'waitingBytes']);
  await node.send(at('sink'), { name: 'put', data: 'again' });
  expect(await dataOfInputs(node, at('sink'))).toHaveLength(4);
});

test('poison in a backlog costs reads and look-ups in proportion to the backlog', async () => {
  const counter = COUNTER.replace(
    '</state>',
    '<transition event="spin"><script>while (true) {}</script></transition></state>',
  );
  const costOf = async (count) => {
    const { storage, seen } = watchedStore();
    const w = await world({ counter }, { storage, failureBackoffMs: 0, limits: { scriptSteps: 100 } });
    await Promise.all(
      range(count).map((index) =>
        w.node.send(at('counter'), index % 100 === 99 ? 'spin' : 'add', { id: `m${index}` }),
      ),
    );
    const cost = { ...seen };
    expect(await w.data(at('counter'))).toEqual({ count: count * 0.99 });
    expect(await w.node.deadLetters(at('counter'))).toHaveLength(count / 100);
    return cost;
  };
  for (const count of [500, 4000]) {
    const { lookUps, entriesRead } = await costOf(count);
    expect(lookUps).toBeLessThanOrEqual(count);
    // Each of a message's three attempts replays from the last snapshot.
    expect(entriesRead).toBeLessThanOrEqual(3 * count);
  }
});

test('stored mail is handled although actors with unsent messages fill limits.activeActors', async () => {
  const stuck = `<state id="on"><onentry><send event="out" type="post" target="post:office"/></onentry></state>`;
  const setUp = (node) =>
    node.registerTransport({ types: ['post'], deliver: () => Promise.reject(new Error('Closed.')) });
  const w = await world({ stuck, counter: COUNTER }, { limits: { activeActors: 10 }, setUp });
  await Promise.all(range(12).map((key) => w.node.spawn(at('stuck', String(key)))));
  await w.node.runUntilIdle();
  expect(w.node.activeActors).toBe(12);
  await enqueueElsewhere(w, at('counter'), 'add');
  await w.node.runFor(1000);
  expect(await w.data(at('counter'))).toEqual({ count: 1 });
});

test('stored mail is handled although more actors wait for a worker than limits.activeActors', async () => {
  const waiter = `<state id="on"><onentry><send event="job" target="urn:slow"/></onentry><transition event="*"/></state>`;
  const wait = (_event, { signal }) => new Promise((resolve) => signal.addEventListener('abort', resolve));
  const setUp = (node) => node.registerWorker('urn:slow', { poolSize: 1 }, wait);
  const w = await world({ waiter, counter: COUNTER }, { limits: { activeActors: 10 }, setUp });
  await Promise.all(range(12).map((key) => w.node.spawn(at('waiter', String(key)))));
  await enqueueElsewhere(w, at('counter'), 'add');
  await w.node.runFor(1000);
  expect(await w.data(at('counter'))).toEqual({ count: 1 });
  const closed = w.node.close();
  w.clock.advance(60_000);
  await closed;
});

/** Stores mail through a second node, which runs no actor. */
async function enqueueElsewhere(w, to, name) {
  const { node } = w;
  const other = await w.open({}, {});
  other.setPlacement({ locate: () => ({ kind: 'hold' }) });
  expect(await other.send(to, name)).toMatchObject({ outcome: 'queued' });
  await other.close();
  w.node = node;
}

test.each([
  ['waitingMessages', { waitingMessages: 3 }],
  ['waitingBytes', { waitingBytes: 250 }],
])(
  'sends behind a validator that does not answer are refused at %s, and the rest go on',
  async (limit, limits) => {
    const w = await world({}, { limits });
    let answer;
    const answered = new Promise((resolve) => (answer = resolve));
    const validated = [];
    const validate = (value) => (validated.push(value), answered.then(() => ({ value })));
    const events = { put: { '~standard': { version: 1, vendor: 'test', validate } } };
    await w.node.registerType(typeOf('sink'), chart(SINK), { events });
    const put = (key) => w.node.send(at('sink', key), { name: 'put', data: 'x'.repeat(100) });

    const receipts = ['full', 'full', 'full', 'other'].map(put);
    await expect(put('full')).rejects.toMatchObject({ code: 'limit-exceeded', limit });
    expect(validated).toHaveLength(4);
    answer();
    expect((await Promise.all(receipts)).map(({ position }) => position)).toEqual([1, 2, 3, 1]);
    expect(await put('full')).toMatchObject({ position: 4 });
  },
);

test('commands past waitingMessages are refused, and those before them run', async () => {
  const { node } = await world({ counter: COUNTER }, { limits: { waitingMessages: 2 } });
  await node.send(at('counter'), 'add');
  const results = await Promise.allSettled(range(3).map(() => node.pause(at('counter'))));
  expect(results.map(({ reason }) => reason?.code)).toEqual([undefined, undefined, 'limit-exceeded']);
  expect(await node.state(at('counter'))).toMatchObject({ status: 'paused' });
});

test.each([
  ['sets timers commits a few at a time', '', 64],
  ['replaces one timer commits many turns at a time', '<cancel sendid="late"/>', 1],
])('an actor that %s', async (_, cancel, mostTimers) => {
  const { storage, seen } = watchedStore();
  const planner = `<state id="on"><transition event="plan">${cancel}<send id="late" event="late" delay="1h"/></transition></state>`;
  const { node } = await world({ planner }, { storage });
  await Promise.all(range(500).map(() => node.send(at('planner'), 'plan')));
  const writes = seen.commits.flat();
  expect(Math.max(...writes.map(({ putTasks }) => putTasks?.length ?? 0))).toBe(mostTimers);
  expect(Math.max(...writes.map(({ entries }) => entries.length)) > 64).toBe(cancel !== '');
});

test('an actor that sends to itself twice in each turn commits a few of those at a time', async () => {
  const { storage, seen } = watchedStore();
  const splitter = `<datamodel><data id="turns" expr="0"/></datamodel><state id="on">
    <transition event="split" cond="500 > turns"><assign location="turns" expr="turns + 1"/><send event="split"/><send event="split"/></transition>
  </state>`;
  const { node } = await world({ splitter }, { storage });
  await node.send(at('splitter'), 'split');
  await node.runUntilIdle();
  expect(await node.state(at('splitter'))).toMatchObject({ position: 1001 });
  expect(Math.max(...seen.commits.flat().map(({ putTasks }) => putTasks?.length ?? 0))).toBe(64);
});
