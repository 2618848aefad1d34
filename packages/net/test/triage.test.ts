import { Shell, createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { MemoryStore } from '@vertep/store';
import { expect, test } from 'vitest';
import { createHandler } from '../src/index.js';
import { order, startServer } from './support.js';

const actor = order('42');
const QUIET = { info() {}, warn() {}, error() {} };

test('an actor whose replay diverges is listed from its first failed load until its repair', async () => {
  const { node, get } = await startServer();
  await node.send(actor, 'note');
  await node.deactivate(actor);
  const [first] = await node.storage.read(actor, 1, 1);
  const wrong = { ...first, position: 2, input: { messageId: 'm', name: 'note' }, detail: undefined };
  await node.storage.commit([{ actor, expected: 1, entries: [wrong], changes: [undefined] }]);
  await expect(node.send(actor, 'note')).rejects.toMatchObject({ code: 'replay-divergence' });
  const listed = async () => (await get('/v1/troubles', { kind: 'diverged' })).body;
  await expect.poll(listed).toMatchObject([{ actor, message: expect.stringContaining('entry 2') }]);
  expect((await get('/v1/standing', { actor })).body).toMatchObject({
    head: 2,
    troubles: [{ kind: 'diverged' }],
  });

  await node.repair(actor);
  expect(await listed()).toEqual([]);
  expect(await (await node.storage.triage()).troubles({ kind: 'diverged', limit: 1 })).toEqual([]);
});

test('a runaway is listed for as long as it is held back, and not once it is paused', async () => {
  const { shell } = Shell.virtualTime(Date.now());
  const storage = new MemoryStore();
  await using node = createNode({ storage, shell, logger: QUIET, limits: { waitingMessages: 20 } });
  const doubling = `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
    <state id="a"><transition event="go"><send event="go"/><send event="go"/></transition></state></scxml>`;
  await node.registerType('urn:example:loop', readScxml(doubling).chart);
  await node.start();
  await using handler = createHandler(node);
  const listed = async () => (await handler(new Request('http://localhost/v1/troubles?kind=runaway'))).json();
  await node.spawn('urn:example:loop/1');
  await node.send('urn:example:loop/1', 'go');
  await node.runUntilIdle();
  const [{ foundAtMs }] = await listed();
  await node.runFor(21_000);
  expect((await listed())[0].foundAtMs).toBeGreaterThanOrEqual(foundAtMs + 20_000);
  await node.pause('urn:example:loop/1');
  expect(await listed()).toEqual([]);
});
