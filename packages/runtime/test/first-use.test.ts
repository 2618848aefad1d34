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
