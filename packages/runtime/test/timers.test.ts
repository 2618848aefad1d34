import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { MemoryStore, Shell, StorageError, StoreMailboxes, createNode } from 'vertep';
import { COUNTER, at, chart, typeOf, world, wrap } from './world.js';

const ALARM = `<state id="on">
  <transition event="arm"><send id="t" event="ring" delayexpr="_event.data"/></transition>
  <transition event="disarm"><cancel sendid="t"/></transition>
  <transition event="ring"/>
</state>`;
const alarm = at('alarm');
const arm = (delay) => ({ name: 'arm', data: delay });
const times = async (w, address, name) =>
  (await w.node.journal(address)).filter(({ input }) => input?.name === name).map(({ time }) => time);

test.each([
  [2000, 10_000],
  [56_000, 60_000],
])('after %i ms down, a 10 s timer fires once, at %i', async (downMs, firedAtMs) => {
  const w = await world({ alarm: ALARM });
  await w.node.send(alarm, arm('10s'));
  await w.node.runFor(4000);
  await w.restart({}, { downMs });
  await w.node.runFor(100_000);
  expect(await times(w, alarm, 'ring')).toEqual([firedAtMs]);
});

test('delays past 2^31 ms neither fire early nor spin on the real clock', async () => {
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  process.on('warning', onWarning);
  const storage = new MemoryStore();
  let scans = 0;
  const due = (query) => (scans++, storage.due(query));
  const node = createNode({
    storage: wrap(storage, { due }),
    shell: Shell.real(),
    pollIntervalMs: 3_600_000,
  });
  await node.registerType(typeOf('alarm'), chart(ALARM));
  await node.start();
  for (const delay of ['30d', '400d']) await node.send(alarm, arm(delay));
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect([(await node.state(alarm)).position, (await node.pendingTimers()).length, warnings]).toEqual([
    2,
    2,
    [],
  ]);
  expect(scans).toBeLessThan(10);
  await node.close();
  process.off('warning', onWarning);
});

test('entry times never decrease when the clock steps back', async () => {
  const w = await world({ counter: COUNTER });
  w.clock.advance(5000);
  await w.node.send(at('counter'), 'add');
  w.clock.advance(-3000);
  await w.restart();
  await w.node.send(at('counter'), 'add');
  expect(await times(w, at('counter'), 'add')).toEqual([5000, 5000]);
});

test('a timer that is due but waits behind its cancellation never fires', async () => {
  const w = await world({ alarm: ALARM });
  await w.node.send(alarm, arm('1s'));
  await w.node.deactivate(alarm);
  const disarmed = w.node.send(alarm, 'disarm');
  w.clock.advance(2000);
  await disarmed;
  await w.node.runFor(5000);
  expect(await w.inputs(alarm)).toEqual(['arm', 'disarm']);
  expect((await w.node.journal(alarm))[1].cancelled).toHaveLength(1);
});

test.each(['commit', 'due', 'load'])('a timer still fires after %s fails for a while', async (method) => {
  const w = await world({ alarm: ALARM });
  await w.node.send(alarm, arm('1s'));
  const failing = (...args) =>
    w.clock.now() >= 1000 && w.clock.now() < 9000
      ? Promise.reject(new StorageError('down'))
      : w.storage[method](...args);
  await w.restart({ storage: wrap(w.storage, { [method]: failing }) });
  await w.node.runFor(20_000);
  expect(await w.inputs(alarm)).toEqual(['arm', 'ring']);
  expect(await w.reasons(alarm)).toEqual([]);
});

test('a message that was stored before a timer was due goes first', async () => {
  const w = await world({ alarm: ALARM });
  await w.node.send(alarm, arm('500ms'));
  const owner = w.node;
  const other = await w.open({ mailboxes: new StoreMailboxes() });
  other.setPlacement({ locate: () => ({ kind: 'hold' }) });
  expect((await other.send(alarm, 'disarm')).outcome).toBe('queued');
  await other.close();
  w.clock.advance(600);
  await (w.node = owner).runUntilIdle();
  expect(await w.inputs(alarm)).toEqual(['arm', 'disarm']);
});

const POLLER = `
  <state id="polling">
    <onentry><vt:reminder name="poll" period="10min" event="poll.tick"/></onentry>
    <transition event="poll.tick"/>
    <transition event="pause"><vt:reminder name="poll" cancel="true"/></transition>
    <transition event="stop" target="done"/>
  </state>
  <final id="done"/>`;
const MINUTE = 60_000;

test.each(['pause', 'stop'])(
  'a reminder keeps its phase, fires once for all it missed, and ends on %s',
  async (ending) => {
    const w = await world({ poller: POLLER });
    await w.node.spawn(at('poller'));
    await w.node.runFor(21 * MINUTE);
    await w.restart({}, { downMs: 34 * MINUTE });
    await w.node.runFor(6 * MINUTE);
    await w.node.send(at('poller'), ending);
    await w.node.runFor(60 * MINUTE);
    expect(await times(w, at('poller'), 'poll.tick')).toEqual(
      [10, 20, 55, 60].map((minutes) => minutes * MINUTE),
    );
    expect(await w.node.pendingTimers()).toEqual([]);
  },
);

test('a cron reminder follows the months of its time zone', async () => {
  const body = (cron) =>
    `<state id="on"><onentry><vt:reminder name="bill" cron="${cron}" timezone="Europe/Berlin" event="bill"/></onentry><transition event="bill"/></state>`;
  const w = await world({ billing: body('0 9 1 * *') });
  w.clock.advance(Date.parse('2027-01-15T00:00Z'));
  await w.node.spawn(at('billing'));
  await w.node.runFor(80 * 24 * 60 * MINUTE);
  await w.restart();
  const expected = ['2027-02-01T08:00Z', '2027-03-01T08:00Z', '2027-04-01T07:00Z'].map(Date.parse);
  expect(await times(w, at('billing'), 'bill')).toEqual(expected);
  expect((await w.node.verify()).divergences).toEqual([]);
  await expect(w.node.registerType(typeOf('bad'), chart(body('61 * * * *')))).rejects.toMatchObject({
    code: 'invalid-cron',
  });
});

test('100,000 overdue timers fire in due order in bounded memory, and fresh sends are answered meanwhile', async () => {
  const count = 100_000;
  const body = ALARM.replace(
    '<transition event="ring"/>',
    '<transition event="ring"><log expr="_sessionid"/></transition>',
  );
  const w = await world({ alarm: body }, { limits: { activeActors: 2000 } });
  const delayOf = (key) => ((key * 7919) % count) + 1;
  for (let first = 0; first < count; first += 1000) {
    await Promise.all(
      Array.from({ length: 1000 }, (_, i) =>
        w.node.send(at('alarm', `${first + i}`), arm(`${delayOf(first + i)}ms`)),
      ),
    );
  }
  await w.node.close();
  w.clock.advance(2 * count);
  const fired = [];
  let mostActive = 0;
  const info = (address) => {
    fired.push(delayOf(Number(address.split('/').at(-1))));
    mostActive = Math.max(mostActive, w.node.activeActors);
  };
  await w.open({ logger: { ...console, info } });
  await w.node.send(at('alarm', 'fresh'), 'disarm');
  expect(fired.length).toBeLessThan(count / 10);
  await w.node.runUntilIdle();
  expect(fired).toHaveLength(count);
  expect(fired.findIndex((delay, index) => delay !== index + 1)).toBe(-1);
  expect(mostActive).toBeLessThan(3500);
  // Only the last page of the backlog stays in memory.
  expect(w.node.activeActors).toBeLessThan(600);
});

test('a backlog of timers leaves memory although its commits end out of order', async () => {
  const store = new MemoryStore();
  const shardIndex = (actor) => Number(actor.split('/').at(-1)) % 2;
  const commit = async (writes) => {
    if (shardIndex(writes[0].actor) === 0) await sleep(20);
    return store.commit(writes);
  };
  const w = await world({ alarm: ALARM }, { storage: wrap(store, { shardIndex, commit }) });
  await Promise.all(
    Array.from({ length: 2048 }, (_, key) => w.node.send(at('alarm', `${key}`), arm(`${key + 1}ms`))),
  );
  await w.node.close();
  w.clock.advance(5000);
  await w.open();
  await w.node.runUntilIdle();
  expect(await w.node.pendingTimers()).toEqual([]);
  expect(w.node.activeActors).toBe(0);
});
