import { createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { MemoryStore } from '@vertep/store';
import { expect, onTestFinished, test } from 'vitest';
import { createHandler } from '../src/index.js';
import { readerOf } from './support.js';

const CHART = `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <state id="on">
    <transition event="go"><send event="work" target="urn:worker"/></transition>
    <transition event="vt:reply" target="done"/>
  </state>
  <final id="done"/>
</scxml>`;
const actor = 'urn:chart:caller/1';

async function serving(worker, options = {}) {
  const node = createNode({ storage: new MemoryStore(), logger: { info() {}, warn() {}, error() {} } });
  await node.registerType('urn:chart:caller', readScxml(CHART).chart);
  node.registerWorker('urn:worker', { poolSize: 1 }, worker);
  await node.start();
  const handler = createHandler(node, options);
  onTestFinished(() => handler.close().then(() => node.close()));
  const get = (path, query) => handler(new Request(`http://localhost${path}?${new URLSearchParams(query)}`));
  const headers = { 'content-type': 'application/json' };
  const post = (path, body) =>
    handler(new Request(`http://localhost${path}`, { method: 'POST', headers, body: JSON.stringify(body) }));
  const failed = async () => (await get('/v1/jobs', { actor, status: 'failed' })).json();
  return { node, get, post, failed };
}

test('a failed job is listed and retried, and its output is streamed', async () => {
  let calls = 0;
  const { node, get, post, failed } = await serving((_, { emit }) => {
    emit(`call ${++calls}\n\nevent: forged`);
    if (calls === 1) throw Object.assign(new Error('Declined.'), { code: 'card' });
  });
  const reader = readerOf(await get('/v1/emitted', { actor }));
  await node.send(actor, 'go');
  await expect.poll(failed).toMatchObject([{ worker: 'urn:worker', lastError: { code: 'card' } }]);
  const [{ id }] = await failed();
  const { event, data } = (await reader.read()).value;
  expect([event, JSON.parse(data)]).toEqual([
    'emit',
    { job: id, attempt: 1, data: 'call 1\n\nevent: forged' },
  ]);
  expect((await post('/v1/retry-job', { id })).status).toBe(200);
  await expect.poll(async () => (await node.state(actor)).status).toBe('done');
  expect((await post('/v1/retry-job', { id })).status).toBe(404);
  expect((await get('/v1/emitted', { actor: 'urn:chart:other/1' })).status).toBe(404);
});

test('a retry with unlessRunning leaves a running job alone', async () => {
  let [calls, finish] = [0, undefined];
  const { node, post } = await serving(() => new Promise((resolve) => (calls++, (finish = resolve))));
  await node.send(actor, 'go');
  await expect.poll(() => calls).toBe(1);
  const [{ id }] = await node.jobs();
  const answer = await post('/v1/retry-job', { id, unlessRunning: true });
  expect([answer.status, (await answer.json()).error.code]).toEqual([409, 'control-refused']);
  finish();
  await expect.poll(async () => (await node.state(actor)).status).toBe('done');
  expect(calls).toBe(1);
});

test("a caller that is allowed one actor cannot change another's job", async () => {
  const allowed = new Set([actor, 'urn:chart:caller/2']);
  const authorize = (_, { actors }) => actors.length > 0 && actors.every((each) => allowed.has(each));
  const { node, post, failed } = await serving(() => Promise.reject(new Error('No.')), { authorize });
  await node.send(actor, 'go');
  await expect.poll(failed).toHaveLength(1);
  const [{ id }] = await failed();
  expect((await post('/v1/cancel-job', { id })).status).toBe(403);
  expect((await post('/v1/cancel-job', { id, actor: 'urn:chart:caller/2' })).status).toBe(404);
  expect((await post('/v1/cancel-job', { id, actor })).status).toBe(200);
  expect(await failed()).toEqual([]);
});

test('a reader that has stopped is not buffered for, and is told of the loss', async () => {
  const { node, get } = await serving((_, { emit }) => {
    for (let count = 0; count < 20; count++) emit('x'.repeat(1_000_000));
  });
  const response = await get('/v1/emitted', { actor });
  await node.send(actor, 'go');
  await expect.poll(async () => (await node.state(actor)).status, { timeout: 20_000 }).toBe('done');
  const text = await response.text();
  expect(text.length).toBeLessThan(6_000_000);
  expect(text.slice(-300)).toMatch(/event: failure\ndata: .*emissions-lost/);
});
