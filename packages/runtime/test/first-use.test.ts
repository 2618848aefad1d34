import { expect, test, vi } from 'vitest';
import { at, chart, typeOf, world } from './world.js';

const HOURLY = '<vt:reminder name="hourly" event="tick" cron="0 * * * *"/>';

/** A node of a runtime that has loaded nothing on first use yet, and that registers no chart. */
async function freshNode(storage, setUp = (_node) => {}) {
  vi.resetModules();
  const { Shell, createNode } = await import('vertep');
  const node = createNode({ storage, shell: Shell.virtualTime(0).shell });
  setUp(node);
  await node.start();
  return node;
}

test('a stored chart with a cron reminder runs on a node that never registered it', async () => {
  const w = await world({ clock: `<state id="on"><transition event="set">${HOURLY}</transition></state>` });
  await w.node.close();
  await using node = await freshNode(w.storage);
  expect(await node.send(at('clock'), 'set')).toMatchObject({ outcome: 'journaled', position: 1 });
  expect(await node.timers(at('clock'))).toMatchObject([{ dueAtMs: 3_600_000 }]);
});

test('a stored chart with <vt:migrate> runs on a node that never registered it', async () => {
  const w = await world({ plan: '<state id="new"/>' });
  const to = w.versions['plan'];
  const from = await w.node.registerType(
    typeOf('plan'),
    chart(
      `<state id="old"><transition event="go"><vt:migrate to="${to}" migration="urn:m"/></transition></state>`,
    ),
  );
  await w.node.close();
  await using node = await freshNode(w.storage, (fresh) =>
    fresh.registerMigration({ iri: 'urn:m', from, to, renameStates: { old: 'new' } }),
  );
  await node.send(at('plan'), 'go');
  await node.runUntilIdle();
  expect(await node.state(at('plan'))).toMatchObject({ configuration: ['new'], version: to, position: 2 });
});

/** As `freshNode`, on the real clock, where `start` loads nothing ahead. */
async function freshRealNode(storage, options = {}) {
  vi.resetModules();
  const { createNode } = await import('vertep');
  const node = createNode({ storage, ...options });
  await node.start();
  return node;
}

const COUNTER = `<datamodel><data id="n" expr="0"/></datamodel>
  <state id="on"><transition event="add"><assign location="n" expr="n + 1"/></transition></state>`;

test('the first snapshot waits for its code, and holds the state of its own entry', async () => {
  const w = await world({ counter: COUNTER });
  await w.node.close();
  const writer = await freshRealNode(w.storage, { snapshotInterval: 3 });
  await Promise.all([1, 2, 3, 4].map(() => writer.send(at('counter'), 'add')));
  await writer.close();
  expect(await w.storage.snapshot(at('counter'), 4)).toMatchObject({ position: 3 });

  const warn = vi.fn();
  await using reader = await freshRealNode(w.storage, { logger: { warn } });
  expect(await reader.state(at('counter'))).toMatchObject({ data: { n: 4 }, position: 4 });
  expect(warn).not.toHaveBeenCalled();
});

test('an entry that holds a whole state replays on a node that has loaded nothing', async () => {
  const w = await world({ counter: COUNTER });
  await w.node.send(at('counter'), 'add');
  await w.node.fork(at('counter'), 1, at('counter', 'copy'));
  await w.node.close();
  await using node = await freshRealNode(w.storage);
  await node.send(at('counter', 'copy'), 'add');
  expect(await node.state(at('counter', 'copy'))).toMatchObject({ data: { n: 2 } });
});

test('the first worker, registered after the start, takes the jobs that come while its code loads', async () => {
  const w = await world({});
  await w.node.close();
  await using node = await freshNode(w.storage);
  node.registerWorker('urn:echo', { poolSize: 1 }, () => 'heard');
  expect(await node.ask('urn:echo', 'hello')).toBe('heard');
});

test('a chart that invokes replays and goes on, on a node that never registered it', async () => {
  const w = await world({
    parent: `<state id="waiting">
      <invoke id="child"><content><scxml version="1.0"><state id="on"/></scxml></content></invoke>
      <transition event="stop" target="stopped"/>
    </state><state id="stopped"/>`,
  });
  await w.node.spawn(at('parent'));
  await w.node.close();
  await using node = await freshRealNode(w.storage);
  expect(await node.state(`${at('parent')}/invoke/child`)).toMatchObject({ configuration: ['on'] });
  expect(await node.send(at('parent'), 'stop')).toMatchObject({ configuration: ['stopped'] });
});

test('whatIf tries a chart that invokes on a node that has no other such chart', async () => {
  const w = await world({ plain: '<state id="on"/>' });
  await w.node.spawn(at('plain'));
  await w.node.close();
  await using node = await freshRealNode(w.storage);
  const report = await node.whatIf(chart('<state id="on"><invoke id="job" type="urn:kind"/></state>'));
  expect(JSON.stringify(report)).toContain('would have the invocations [invoke/job');
});

test("the first ask of another node's worker makes its job before a send that follows it", async () => {
  const w = await world({}, { setUp: (node) => node.registerWorker('urn:away', { poolSize: 1 }, () => {}) });
  await w.node.close();
  await using node = await freshRealNode(w.storage);
  const asked = node.ask('urn:away', 'first', { id: 'a', timeoutMs: 1 });
  const sent = node.send('urn:away', 'second', { id: 'b' });
  await Promise.all([expect(asked).rejects.toMatchObject({ name: 'AskTimeoutError' }), sent]);
  expect((await node.jobs()).map(({ id }) => id)).toEqual(['urn:away/job/a', 'urn:away/job/b']);
});

test('telemetry hears of a turn that is asked for before its code is loaded', async () => {
  const w = await world({ plain: '<state id="on"/>' });
  await w.node.spawn(at('plain'));
  await w.node.close();
  vi.resetModules();
  const { createNode } = await import('vertep');
  const [turn, commit] = [vi.fn(), vi.fn()];
  await using node = createNode({ storage: w.storage, telemetry: { watch: () => () => {}, turn, commit } });
  await node.pause(at('plain'));
  expect(turn.mock.calls).toMatchObject([[{ kind: 'pause', position: 2, failure: undefined }]]);
  expect(commit).toHaveBeenCalledOnce();
});
