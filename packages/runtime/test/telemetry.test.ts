import { readFile, readdir } from 'node:fs/promises';
import * as api from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from '@opentelemetry/sdk-metrics';
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-base';
import { MemoryStore, StorageError, createNode, openTelemetry } from 'vertep';
import { expect, onTestFinished, test, vi } from 'vitest';
import { COUNTER, at, typeOf, world, wrap } from './world.js';

api.context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

const CHARTS = {
  counter: COUNTER,
  relay: `
    <datamodel><data id="luck"/></datamodel>
    <state id="on">
      <transition event="pass">
        <assign location="luck" expr="Math.random()"/><send event="add" target="${at('counter')}"/>
      </transition>
      <transition event="arm"><send event="pass" delay="10s"/></transition>
      <transition event="post"><send event="out" type="post" target="post:office"/></transition>
      <transition event="spin"><script>while (true) {}</script></transition>
      <transition event="end" target="over"/>
    </state>
    <final id="over"/>`,
};

function sdk(options = {}) {
  const spanExporter = new InMemorySpanExporter();
  const tracerProvider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(spanExporter)] });
  const exporter = new InMemoryMetricExporter(AggregationTemporality.CUMULATIVE);
  const reader = new PeriodicExportingMetricReader({ exporter, exportIntervalMillis: 3_600_000 });
  const meterProvider = new MeterProvider({ readers: [reader] });
  onTestFinished(() => meterProvider.shutdown());
  return {
    telemetry: openTelemetry(api, { tracerProvider, meterProvider, ...options }),
    tracer: tracerProvider.getTracer('test'),
    spans: () => spanExporter.getFinishedSpans(),
    spanOf: (actor, position) =>
      spanExporter
        .getFinishedSpans()
        .find((span) => span.attributes['vertep.entry'] === `${actor}/entry/${position}`),
    values: async (name, attributes = {}) => {
      await reader.forceFlush();
      const metrics = exporter.getMetrics().at(-1).scopeMetrics[0].metrics;
      return (metrics.find(({ descriptor }) => descriptor.name === name)?.dataPoints ?? [])
        .filter((point) =>
          Object.entries(attributes).every(([key, value]) => point.attributes[key] === value),
        )
        .map((point) => point.value);
    },
  };
}

test('each turn has one span, linked to the turn that sent its message or set its timer', async () => {
  const { telemetry, spans, spanOf } = sdk();
  const w = await world(CHARTS, { telemetry });
  await w.node.send(at('relay'), 'arm', { id: 'first' });
  await w.node.runFor(10_000);

  expect(spans()).toHaveLength(3);
  const [arm, pass, add] = [spanOf(at('relay'), 1), spanOf(at('relay'), 2), spanOf(at('counter'), 1)];
  expect(arm.name).toBe(`turn ${typeOf('relay')}`);
  expect(arm.attributes).toEqual({
    'vertep.actor': at('relay'),
    'vertep.chart.type': typeOf('relay'),
    'vertep.chart.version': w.versions.relay,
    'vertep.entry': `${at('relay')}/entry/1`,
    'vertep.entry.kind': 'input',
    'vertep.event': 'arm',
    'messaging.message.id': 'first',
  });
  expect(Math.abs(arm.startTime[0] - Date.now() / 1000)).toBeLessThan(3600);
  expect(arm.links).toEqual([]);
  expect(pass.links.map((link) => link.context)).toEqual([arm.spanContext()]);
  expect(add.links.map((link) => link.context)).toEqual([pass.spanContext()]);
});

test("a turn is a child of its own caller's span, whoever else is in the batch", async () => {
  const { telemetry, tracer, spanOf } = sdk();
  const w = await world(CHARTS, { telemetry });
  const call = (key) =>
    tracer.startActiveSpan(key, (span) =>
      w.node.send(at('counter', key), 'add').then(() => span.spanContext()),
    );
  const [a, b] = await Promise.all([call('a'), call('b'), w.node.send(at('counter', 'c'), 'add')]);
  const parents = ['a', 'b', 'c'].map((key) => spanOf(at('counter', key), 1).parentSpanContext);
  expect(parents).toEqual([a, b, undefined]);
});

test('a turn in another process names the entry that caused it', async () => {
  const w = await world(CHARTS, { telemetry: sdk().telemetry });
  await w.node.send(at('relay'), 'arm');
  const { telemetry, spanOf } = sdk();
  await w.restart({ telemetry }, { downMs: 10_000 });
  expect(spanOf(at('relay'), 2).links).toEqual([]);
  expect(spanOf(at('relay'), 2).attributes['vertep.cause']).toBe(`${at('relay')}/entry/1`);
});

test('only recent spans are remembered', async () => {
  const { telemetry, spanOf } = sdk({ rememberedSpans: 2 });
  const w = await world(CHARTS, { telemetry });
  for (let key = 0; key < 6; key++) await w.node.send(at('relay', `k${key}`), 'arm');
  await w.node.runFor(10_000);
  expect(spanOf(at('relay', 'k0'), 2).links).toEqual([]);
});

test('metrics count turns, commits, timer lag, mailbox age and dead letters', async () => {
  const { telemetry, values } = sdk();
  const w = await world(CHARTS, { telemetry });
  await Promise.all(['x', 'y', 'z'].map((key) => w.node.send(at('counter', key), 'add')));
  expect(await values('vertep.commit.size')).toMatchObject([{ sum: 3 }]);
  await w.node.send(at('relay'), 'arm');
  await w.restart({}, { downMs: 14_000 });
  await w.node.send(at('relay'), 'end');
  await w.node.send(at('relay'), 'pass');

  const relay = { 'vertep.chart.type': typeOf('relay') };
  expect(await values('vertep.turns', { ...relay, 'vertep.outcome': 'committed' })).toEqual([3]);
  expect(await values('vertep.timer.lag', relay)).toMatchObject([{ count: 1, sum: 4 }]);
  expect(await values('vertep.mailbox.age', relay)).toMatchObject([{ count: 2, sum: 0 }]);
  expect(await values('vertep.dead_letters', { ...relay, 'vertep.reason': 'terminated' })).toEqual([1]);
  expect(await values('vertep.commit.size')).toMatchObject([{ sum: 7 }]);
  expect((await values('vertep.commit.duration'))[0].count).toBeGreaterThanOrEqual(5);
});

test('the backlog counts sends until their receiver has them', async () => {
  const { telemetry, values } = sdk();
  let open = false;
  const deliver = () => (open ? Promise.resolve() : Promise.reject(new Error('closed')));
  const w = await world(CHARTS, {
    telemetry,
    setUp: (node) => node.registerTransport({ types: ['post'], deliver }),
  });
  await w.node.send(at('relay'), 'post');
  await w.node.send(at('relay'), 'post');
  await w.restart();
  expect(await values('vertep.outbox.backlog')).toEqual([2]);
  open = true;
  await w.node.runFor(60_000);
  expect(await values('vertep.outbox.backlog')).toEqual([0]);
});

test('failed macrosteps and commits are spans with an error, and the wait shows as mailbox age', async () => {
  const { telemetry, spans, values } = sdk();
  const w = await world(CHARTS);
  let faults = 2;
  const commit = (writes) =>
    faults-- > 0 ? Promise.reject(new StorageError('The disk is full.')) : w.storage.commit(writes);
  await w.restart({ telemetry, storage: wrap(w.storage, { commit }), limits: { scriptSteps: 100 } });
  const added = w.node.send(at('counter'), 'add');
  await w.node.runFor(5000);
  await added;
  const spun = w.node.send(at('relay'), 'spin');
  await w.node.runFor(5000);
  await spun;

  expect(spans().map((span) => span.attributes['error.type'])).toEqual([
    'commit',
    'commit',
    undefined,
    'macrostep',
    'macrostep',
    'macrostep',
  ]);
  expect(spans()[0].status.code).toBe(api.SpanStatusCode.ERROR);
  expect(await values('vertep.turns', { 'vertep.outcome': 'macrostep-failed' })).toEqual([3]);
  expect(await values('vertep.dead_letters', { 'vertep.reason': 'poison' })).toEqual([1]);
  expect((await values('vertep.mailbox.age'))[0].sum).toBeGreaterThan(0);
});

test('entries and digests are the same with telemetry off, on and broken', async () => {
  const run = async (telemetry, inSpan = (send) => send()) => {
    const w = await world(CHARTS, { telemetry });
    for (const name of ['arm', 'pass', 'pass'])
      await inSpan(() => w.node.send(at('relay'), name, { id: `${name}` }));
    await w.node.runFor(10_000);
    const journals = [await w.node.journal(at('relay')), await w.node.journal(at('counter'))];
    return { journals, logs: w.logs };
  };
  const { telemetry, tracer } = sdk();
  const fail = () => {
    throw new Error('no exporter');
  };
  const off = await run(undefined);
  expect(off.journals.map((entries) => entries.length)).toEqual([3, 2]);
  expect(await run(telemetry, (send) => tracer.startActiveSpan('call', send))).toEqual(off);
  const broken = await run({ ...telemetry, sending: fail, turn: fail, commit: fail });
  expect(broken).toEqual({ ...off, logs: [expect.stringMatching(/Telemetry failed.*no exporter/)] });
});

test('the runtime imports only types from the API', async () => {
  const root = new URL('../src/', import.meta.url);
  const files = (await readdir(root, { recursive: true })).filter((file) => file.endsWith('.ts'));
  const texts = await Promise.all(files.map((file) => readFile(new URL(file, root), 'utf8')));
  const imports = texts.flatMap((text) => text.match(/^import [^;]*'@opentelemetry[^;]*;/gm) ?? []);
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.filter((line) => !line.startsWith('import type '))).toEqual([]);
});

test('the API itself is refused as a setting, and so is a part of it', () => {
  expect(() => createNode({ storage: new MemoryStore(), telemetry: api })).toThrow(/openTelemetry\(api\)/);
  expect(() => openTelemetry({ trace: api.trace })).toThrow(/the whole API/);
});

test('a turn that is rolled back has one span, which holds its error', async () => {
  const { telemetry, spans, values } = sdk();
  const w = await world(
    { bad: '<state id="on"><transition event="go"><script>null.x</script></transition></state>' },
    { telemetry },
  );
  const {
    errors: [{ message }],
  } = await w.node.send(at('bad'), 'go');
  expect(spans()).toMatchObject([
    {
      attributes: { 'error.type': 'rolled-back' },
      events: [
        {
          name: 'exception',
          attributes: { 'exception.message': message, 'vertep.state': 'on', 'vertep.handled': false },
        },
      ],
    },
  ]);
  expect(await values('vertep.turns', { 'vertep.outcome': 'rolled-back' })).toEqual([1]);
  expect(await values('vertep.chart.errors', { 'vertep.handled': false })).toEqual([1]);
  expect(await values('vertep.dead_letters', { 'vertep.reason': 'error' })).toEqual([1]);
});

test("a worker's backlog, the age of its oldest job and its failures are measured", async () => {
  const { telemetry, values } = sdk();
  let fail;
  const gate = new Promise((_, reject) => (fail = reject));
  const setUp = (node) => node.registerWorker('urn:worker', { poolSize: 1 }, () => gate);
  const caller =
    '<state id="on"><transition event="go"><send event="work" target="urn:worker"/></transition></state>';
  const w = await world({ caller }, { telemetry, setUp });
  await w.open({ actors: false });
  const counts = vi.spyOn(w.storage.jobs, 'counts');
  const node = await w.open();
  for (let count = 0; count < 3; count++) await node.send(at('caller'), 'go');
  await node.runFor(5000);
  expect(counts).not.toHaveBeenCalled();
  const worker = { 'vertep.worker': 'urn:worker' };
  expect(await values('vertep.jobs.backlog', worker)).toEqual([2, 1, 0]);
  expect(await values('vertep.jobs.oldest_age', worker)).toEqual([5]);

  fail(new Error('No.'));
  await expect
    .poll(() => node.runFor(1000).then(() => values('vertep.jobs.backlog', worker)))
    .toEqual([0, 0, 3]);
  expect(await values('vertep.jobs.failures', worker)).toEqual([3]);
  for (const { id } of await node.jobs()) await node.cancelJob(id);
  expect(await values('vertep.jobs.backlog', worker)).toEqual([0, 0, 0]);
  expect(await values('vertep.jobs.oldest_age', worker)).toEqual([0]);
});
