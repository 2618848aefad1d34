import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { workspace } from './command.js';

const NODE = ['node', '--listen', '127.0.0.1:0', '--http', '127.0.0.1:0'];
const PATIENCE = { timeout: 30_000 };

const post = (url, body, headers = {}) =>
  fetch(`${url}/v1/send`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
const get = async (url, headers = {}) => (await fetch(url, { headers })).json();

test('a node takes what send and redrive leave for it, can be backed up, and drains', async () => {
  const { serve, json, run } = workspace({
    'idle.mjs': 'export default () => void setInterval(() => {}, 1000);',
  });
  const node = await serve(...NODE, '--chart', 'order=order.scxml', '--module', 'idle.mjs');
  expect((await fetch(`${node.url}/healthz`)).status).toBe(200);
  expect(await (await fetch(node.url)).text()).toContain('<html');
  const wait = ['--wait', '30s'];
  expect((await run('send', 'order/1', 'ship', '--id', 'early', ...wait)).code).toBe(1);
  expect(await json('send', 'order/1', 'pay', '{"amount":3}', ...wait)).toMatchObject({
    outcome: 'journaled',
    configuration: ['waiting'],
  });
  expect(await json('redrive', 'order/1', 'early', ...wait)).toMatchObject([{ configuration: ['shipped'] }]);
  await run('backup', 'saved');
  expect(await json('state', 'order/1', '--store', 'saved')).toMatchObject({ status: 'done' });
  expect((await run('node', '--once')).err).toContain('A node is running');
  expect((await node.stop('SIGINT')).code).toBe(0);
  expect(await json('members')).toMatchObject([{ status: 'left' }]);
  expect((await run('members', '--history')).out).toMatch(/left\n.*took 64 of the shards\n.*joined/);
});

test('/healthz answers 503 while a module is still setting up', async () => {
  const { serve } = workspace({
    'probe.mjs': `
      import { Server } from 'node:http';
      let server;
      const { listen } = Server.prototype;
      Server.prototype.listen = function (...args) { return listen.apply((server = this), args); };
      export default async () => console.error((await fetch('http://127.0.0.1:' + server.address().port + '/healthz')).status);`,
  });
  const node = await serve(...NODE, '--module', 'probe.mjs');
  expect((await node.stop()).err).toMatch(/^503$/m);
});

test('two nodes share the default store and its shards, and one serves all when the other leaves', async () => {
  const { serve, json } = workspace();
  const a = await serve(...NODE, '--name', 'a', '--chart', 'order=order.scxml');
  const b = await serve(...NODE, '--name', 'b', '--seed', a.address);
  await expect
    .poll(
      async () => (await json('members')).filter(({ shards }) => shards > 0).map(({ id }) => id),
      PATIENCE,
    )
    .toEqual([a.id, b.id]);
  expect(await get(`${a.url}/v1/members`)).toMatchObject([{ id: a.id }, { id: b.id, address: b.address }]);
  for (let key = 0; key < 8; key++)
    expect((await post(a.url, { to: `urn:chart:order/${key}`, event: 'note' })).status).toBe(200);
  expect((await a.stop()).code).toBe(0);
  for (let key = 0; key < 8; key++) await post(b.url, { to: `urn:chart:order/${key}`, event: 'note' });
  await expect
    .poll(async () => (await json('find')).map(({ position }) => position), PATIENCE)
    .toEqual(Array(8).fill(2));
});

test('a chart posts to its own location, on a server that has a token', async () => {
  const { serve } = workspace({
    'echo.scxml': `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
      <state id="s">
        <transition event="go"><send type="basichttp" event="echo" targetexpr="_ioprocessors.basichttp.location"/></transition>
        <transition event="echo" target="heard"/>
      </state><final id="heard"/></scxml>`,
  });
  const { url } = await serve(...NODE, '--chart', 'echo=echo.scxml', '--basic-http', '--token', 'sesame');
  const bearer = { authorization: 'Bearer sesame' };
  expect((await post(url, { to: 'urn:chart:echo/1', event: 'go' })).status).toBe(401);
  await post(url, { to: 'urn:chart:echo/1', event: 'go' }, bearer);
  await expect
    .poll(() => get(`${url}/v1/state?actor=urn:chart:echo/1`, bearer), PATIENCE)
    .toMatchObject({ status: 'done' });
});

test('inspect fires no timer, queues what it is sent, and with --read-only refuses that', async () => {
  const { seed, serve } = workspace();
  await seed();
  const event = { to: 'urn:chart:order/42', event: 'note' };
  const reader = await serve('inspect', '--read-only');
  expect((await post(reader.url, event)).status).toBe(403);
  const { url, stop } = await serve('inspect');
  expect(await (await post(url, event)).json()).toMatchObject({ outcome: 'queued' });
  expect((await stop()).code).toBe(0);
  expect(await get(`${reader.url}/v1/state?actor=${event.to}`)).toMatchObject({ position: 2 });
});

test('members and inspect --read-only leave a store that a node has used as it is', async () => {
  const { serve, json, storeBytes } = workspace();
  await (await serve(...NODE, '--chart', 'order=order.scxml')).stop('SIGKILL');
  // The log of a killed node is still there. A writer would fold it into the file, and delete it.
  const files = () => storeBytes().filter(([name]) => !name.endsWith('-shm'));
  const before = files();
  expect(await json('members')).toHaveLength(1);
  const { url, stop } = await serve('inspect', '--read-only');
  expect(await get(`${url}/v1/members`)).toHaveLength(1);
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
  await stop();
  expect(files()).toEqual(before);
});

test("--telemetry reports to a module's SDK, which the module flushes after the node has drained", async () => {
  const { resolve } = createRequire(new URL('../../../runtime/package.json', import.meta.url));
  const { serve } = workspace({
    'otel.mjs': `
      import api from ${JSON.stringify(resolve('@opentelemetry/api'))};
      import sdk from ${JSON.stringify(resolve('@opentelemetry/sdk-trace-base'))};
      const exporter = new sdk.InMemorySpanExporter();
      const provider = new sdk.BasicTracerProvider({ spanProcessors: [new sdk.BatchSpanProcessor(exporter)] });
      api.trace.setGlobalTracerProvider(provider);
      export default () => {};
      export async function close() {
        await provider.forceFlush();
        console.error(exporter.getFinishedSpans().map(({ name }) => name).join());
      }`,
  });
  const node = await serve(...NODE, '--chart', 'order=order.scxml', '--module', 'otel.mjs', '--telemetry');
  await post(node.url, { to: 'urn:chart:order/1', event: 'note' });
  expect(await node.stop()).toMatchObject({ code: 0, err: expect.stringMatching(/^turn urn:chart:order$/m) });
});

test('a node outlives the reader of its log', async () => {
  const { serve } = workspace();
  const node = await serve(...NODE);
  node.child.stderr.destroy();
  expect((await node.stop()).code).toBe(0);
});

test('send says when a state defers its event', async () => {
  const { serve, run } = workspace({
    'busy.scxml': `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
      <state id="busy" vt:defer="close"/></scxml>`,
  });
  await serve(...NODE, '--chart', 'busy=busy.scxml');
  await expect
    .poll(() => run('send', 'busy/1', 'close', '--wait', '1s'), PATIENCE)
    .toMatchObject({ code: 0, err: expect.stringContaining('An active state defers it') });
});
