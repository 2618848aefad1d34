import * as api from '@opentelemetry/api';
import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from '@opentelemetry/sdk-metrics';
import { openTelemetry } from 'vertep';
import { expect, onTestFinished, test } from 'vitest';
import { SINK, dataOfInputs, range, watchedStore } from './load.js';
import { at, world } from './world.js';

const [relay, sink] = [at('relay'), at('sink')];

/** Sends each item of a list on, to the address or over the transport in these attributes. */
const relayTo = (attributes) => `<state id="on"><transition event="pass">
  <foreach array="_event.data" item="each"><send event="item" ${attributes}><content expr="each"/></send></foreach>
</transition></state>`;

test('what one actor sends to another arrives in batches, in order', async () => {
  const { storage, seen } = watchedStore();
  const { node } = await world({ relay: relayTo(`target="${sink}"`), sink: SINK }, { storage });
  await Promise.all(range(3000).map((index) => node.send(relay, { name: 'pass', data: [index] })));
  await node.runUntilIdle();
  expect(await dataOfInputs(node, sink)).toEqual(range(3000));
  expect(seen.commits.filter((writes) => writes.some(({ actor }) => actor === sink)).length).toBeLessThan(60);
  expect(await node.unsent(relay)).toEqual([]);
});

test.each([
  ['has no room', SINK, { waitingMessages: 7 }],
  [
    'can defer no more',
    `<state id="busy" vt:defer="item"><onentry><send event="rested" delay="50ms"/></onentry><transition event="rested" target="free"/></state>
     <state id="free"><transition event="item" cond="_event.data % 10 === 9" target="busy"/><transition event="item"/></state>`,
    { deferredMessages: 3 },
  ],
])('a batch keeps its order when the receiver %s for part of it', async (_, receiver, limits) => {
  const w = await world({ relay: relayTo(`target="${sink}"`), sink: receiver }, { limits });
  await w.node.send(relay, { name: 'pass', data: range(100) });
  await w.node.runFor(60_000);
  expect((await dataOfInputs(w.node, sink)).filter((data) => data !== undefined)).toEqual(range(100));
  expect(w.logs).toContainEqual(expect.stringContaining('will be retried'));
});

test('a full outbox stops its actor, whose callers wait and are then refused, until the receiver is back', async () => {
  const delivered = [];
  let isUp = false;
  const deliver = async ({ message }) => {
    if (!isUp) throw new Error('Closed.');
    delivered.push(Number(message.payload));
  };
  const w = await world(
    { relay: relayTo('type="post" target="post:office"') },
    {
      limits: { waitingMessages: 10 },
      setUp: (node) => node.registerTransport({ types: ['post'], deliver }),
    },
  );
  const outcomes = [];
  for (const index of range(25)) {
    void w.node.send(relay, { name: 'pass', data: [index] }).then(
      ({ outcome }) => (outcomes[index] = outcome),
      ({ limit }) => (outcomes[index] = limit),
    );
    await w.node.runFor(1000);
  }
  const times = (count, value) => range(count).map(() => value);
  expect([...outcomes]).toEqual([
    ...times(10, 'journaled'),
    ...times(10, undefined),
    ...times(5, 'waitingMessages'),
  ]);
  expect(await w.node.unsent(relay)).toHaveLength(10);
  expect(w.logs.filter((line) => line.includes('The outbox is full'))).toHaveLength(1);

  isUp = true;
  await w.node.runFor(30_000);
  expect(delivered).toEqual(range(20));
  expect(outcomes.slice(0, 20)).toEqual(times(20, 'journaled'));
});

test('a relay between actors does not outgrow its limit while its receiver is down', async () => {
  const source = at('source');
  const w = await world(
    {
      source: `<state id="on"><transition event="go">
        <foreach array="_event.data" item="each"><send event="pass" target="${relay}"><content expr="[each]"/></send></foreach>
      </transition></state>`,
      relay: relayTo('type="post" target="post:office"'),
    },
    {
      limits: { waitingMessages: 10 },
      setUp: (node) =>
        node.registerTransport({ types: ['post'], deliver: () => Promise.reject(new Error('Closed.')) }),
    },
  );
  await w.node.send(source, { name: 'go', data: range(2000) });
  await w.node.runFor(3_600_000);
  // Each wait lets at most two inboxes' worth pass, and twelve doubling waits fill the hour.
  expect((await w.node.unsent(relay)).length).toBeLessThanOrEqual(10 + 12 * 20);
});

test('two actors whose outboxes to each other are full still finish', async () => {
  const peer = `<datamodel><data id="answers" expr="0"/></datamodel>
    <state id="on">
      <transition event="go">
        <foreach array="_event.data.items" item="each"><send event="ping" targetexpr="_event.data.other"/></foreach>
      </transition>
      <transition event="ping"><send event="pong" targetexpr="_event.origin"/></transition>
      <transition event="pong"><assign location="answers" expr="answers + 1"/></transition>
    </state>`;
  const w = await world({ peer }, { limits: { waitingMessages: 10 } });
  const ITEMS = 300;
  const [a, b] = [at('peer', 'a'), at('peer', 'b')];
  await Promise.all([
    w.node.send(a, { name: 'go', data: { other: b, items: range(ITEMS) } }),
    w.node.send(b, { name: 'go', data: { other: a, items: range(ITEMS) } }),
  ]);
  await w.node.runFor(120_000);
  expect(w.logs).toContainEqual(expect.stringContaining('The outbox is full'));
  expect([await w.data(a), await w.data(b)]).toMatchObject([{ answers: ITEMS }, { answers: ITEMS }]);
});

test('a chart that sends itself two events a turn is held at its limit, is reported, and can be stopped', async () => {
  const exporter = new InMemoryMetricExporter(AggregationTemporality.CUMULATIVE);
  const reader = new PeriodicExportingMetricReader({ exporter, exportIntervalMillis: 3_600_000 });
  const meterProvider = new MeterProvider({ readers: [reader] });
  onTestFinished(() => meterProvider.shutdown());
  const runaway = `<datamodel><data id="waiting" expr="1"/></datamodel>
    <state id="on">
      <transition event="grow"><assign location="waiting" expr="waiting + 1"/><send event="grow"/><send event="grow"/></transition>
      <transition event="stop" target="stopped"/>
    </state>
    <final id="stopped"/>`;
  const telemetry = openTelemetry(api, { meterProvider });
  const w = await world({ runaway }, { limits: { waitingMessages: 1000 }, telemetry });
  await w.node.send(at('runaway'), 'grow');
  await w.node.runFor(86_400_000);
  expect((await w.data(at('runaway'))).waiting).toBeLessThanOrEqual(1000);
  expect(w.logs).toEqual([expect.stringMatching(/^warn: .*Look for a loop/)]);
  await reader.forceFlush();
  const { metrics } = exporter.getMetrics().at(-1).scopeMetrics[0];
  expect(metrics.find(({ descriptor }) => descriptor.name === 'vertep.runaways').dataPoints).toMatchObject([
    { value: 1 },
  ]);

  expect(await w.node.send(at('runaway'), 'stop')).toMatchObject({ configuration: ['stopped'] });
});

test('a runaway stays at its limit although each load and each message lets it try again', async () => {
  const runaway = `<datamodel><data id="waiting" expr="1"/></datamodel>
    <state id="on">
      <transition event="grow"><assign location="waiting" expr="waiting + 1"/><send event="grow"/><send event="grow"/></transition>
      <transition event="poke"/>
    </state>`;
  const w = await world({ runaway }, { limits: { waitingMessages: 100 } });
  await w.node.send(at('runaway'), 'grow');
  await w.node.runUntilIdle();
  for (const _ of range(30)) await w.restart();
  for (const _ of range(30)) {
    await w.node.send(at('runaway'), 'poke');
    await w.node.runFor(10);
  }
  const letters = await w.node.deadLetters(at('runaway'));
  expect(letters[0]).toMatchObject({
    reason: 'poison',
    detail: expect.stringContaining('limits.waitingMessages'),
  });
  expect((await w.data(at('runaway'))).waiting - letters.length).toBeLessThanOrEqual(100);
});

test('a backlog whose messages each make the actor send to itself is worked off, and is no runaway', async () => {
  const splitter = `<datamodel><data id="done" expr="0"/></datamodel>
    <state id="on">
      <transition event="order"><send event="split"/><send event="split"/><send event="split"/></transition>
      <transition event="split"><send event="part"/><send event="part"/></transition>
      <transition event="part"><assign location="done" expr="done + 1"/></transition>
    </state>`;
  const w = await world({ splitter }, { limits: { waitingMessages: 200, timers: 400 } });
  await w.node.spawn(at('splitter'));
  const receipts = Promise.all(range(200).map(() => w.node.send(at('splitter'), 'order')));
  // What the actor sends to itself is then younger than all of the backlog.
  w.clock.advance(1);
  await receipts;
  await w.node.runUntilIdle();
  expect(await w.data(at('splitter'))).toEqual({ done: 1200 });
  expect(w.logs).toEqual([]);
});

const ALARMS = `<datamodel><data id="done" expr="0"/></datamodel>
  <state id="on">
    <transition event="arm"><send event="order" delay="1s"/></transition>
    <transition event="order"><send event="split"/><send event="split"/><send event="split"/></transition>
    <transition event="split"><send event="part"/><send event="part"/></transition>
    <transition event="part"><assign location="done" expr="done + 1"/></transition>
  </state>`;

test('timers that fall due together, and each make the actor send to itself, are no runaway', async () => {
  const w = await world({ alarms: ALARMS }, { limits: { waitingMessages: 200, timers: 400 } });
  await Promise.all(range(150).map(() => w.node.send(at('alarms'), 'arm')));
  w.clock.advance(5000);
  await w.node.runUntilIdle();
  expect(await w.data(at('alarms'))).toEqual({ done: 900 });
  expect(w.logs).toEqual([]);
});

test('an overdue timer does not keep a backlog from catching up on its sends to itself', async () => {
  const w = await world({ alarms: ALARMS }, { limits: { waitingMessages: 50 } });
  await w.node.send(at('alarms'), 'arm');
  await w.node.pause(at('alarms'));
  for (const _ of range(50)) await w.node.send(at('alarms'), 'order');
  w.clock.advance(5000);
  await w.node.resume(at('alarms'));
  await w.node.runUntilIdle();
  expect(await w.data(at('alarms'))).toEqual({ done: 306 });
  expect(w.logs).toEqual([]);
});
