import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { encodeValue } from '@vertep/core';
import { enableBasicHttp, serve } from '@vertep/net';
import { Address, Shell, createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { MemoryStore } from '@vertep/store';
import { expect, onTestFinished, test } from 'vitest';
import { writePost } from '../src/basic-http/wire.js';

const ACTOR = Address.virtualActor('urn:hook', 'a/b é');
const CHART = `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <datamodel><data id="last"/></datamodel>
  <state id="s">
    <transition event="fields">
      <send type="basichttp" event="order.paid" targetexpr="_event.data"><param name="n" expr="2"/><param name="who" expr="'a&amp;b'"/></send>
    </transition>
    <transition event="content">
      <send type="basichttp" event="doc" targetexpr="_event.data"><content expr="({ a: ['x=1', 2] })"/></send>
    </transition>
    <transition event="*"><assign location="last" expr="({ name: _event.name, data: _event.data, raw: _event.raw, origin: _event.origin })"/></transition>
  </state>
</scxml>`;

async function startNode(options) {
  const logger = { info() {}, warn() {}, error() {} };
  const node = createNode({ storage: new MemoryStore(), shell: Shell.virtualTime(0).shell, logger });
  const server = await serve(node, { maxBodyBytes: 1000 });
  onTestFinished(() => server.close().then(() => node.close()));
  if (options) server.mount('/scxml', enableBasicHttp(node, { url: `${server.url}/scxml`, ...options }));
  await node.registerType('urn:hook', readScxml(CHART).chart);
  await node.start();
  const location = `${server.url}/scxml/${encodeURIComponent(ACTOR)}`;
  return {
    node,
    location,
    post: (body, headers = {}, query = '') =>
      fetch(location + query, {
        method: 'POST',
        body,
        headers: { 'content-type': 'application/x-www-form-urlencoded', ...headers },
      }),
    sendTo: (name, data) => node.send(ACTOR, { name, data }).then(() => node.runFor(1000)),
    last: async () => (await node.state(ACTOR)).data.last,
  };
}

/** A server that gives these statuses in turn, and then 204. */
async function receiver(...statuses) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(statuses.shift() ?? 204, { location: '/elsewhere' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, origin: `http://127.0.0.1:${server.address().port}` };
}

test('it is off until it is enabled', async () => {
  const { requests, origin } = await receiver();
  const { sendTo, last, post } = await startNode();
  await sendTo('fields', origin);
  expect([(await last()).name, requests, (await post('a=1')).status]).toEqual(['error.execution', [], 404]);
});

test('a send is a form, retried under one id, with headers that stay out of the journal', async () => {
  const { requests, origin } = await receiver(503, 429);
  const { sendTo, node } = await startNode({
    allowedOrigins: [origin],
    headers: { [origin]: { 'x-api-key': 'hush' } },
  });
  await sendTo('fields', `${origin}/hook`);
  const headers = {
    'idempotency-key': expect.stringContaining(`${ACTOR}/entry/1/send/0.`),
    'x-api-key': 'hush',
  };
  expect(requests).toMatchObject(
    Array(3).fill({ url: '/hook', headers, body: '_scxmleventname=order.paid&n=2&who=a%26b' }),
  );
  expect(await node.unsent(ACTOR)).toEqual([]);
  expect(JSON.stringify(await node.journal(ACTOR))).not.toContain('hush');
});

test('an origin that is not allowed gets nothing', async () => {
  const [allowed, other] = [await receiver(), await receiver()];
  const { sendTo, last } = await startNode({ allowedOrigins: [allowed.origin] });
  await sendTo('fields', other.origin);
  expect(await last()).toMatchObject({
    name: 'error.communication',
    data: { message: expect.stringContaining('allowedOrigins') },
  });
  expect(other.requests).toEqual([]);
});

test.each([307, 404])('a %i is final, and leaves a dead letter', async (status) => {
  const { requests, origin } = await receiver(status);
  const { sendTo, node } = await startNode({ allowedOrigins: [origin] });
  await sendTo('fields', origin);
  expect(requests).toHaveLength(1);
  expect(await node.deadLetters(ACTOR)).toMatchObject([
    { reason: 'undeliverable', detail: expect.stringContaining(`${status}`) },
  ]);
});

test('content and its event name arrive as they were sent', async () => {
  const { sendTo, last, location } = await startNode({});
  await sendTo('content', location);
  expect(await last()).toMatchObject({ name: 'doc', data: { a: ['x=1', 2] } });
});

test('a POST becomes one event, however often it is repeated, and its credentials are dropped', async () => {
  const { post, last, node } = await startNode({ rawHeaders: ['X-Shop'] });
  const headers = {
    'idempotency-key': `${ACTOR}/entry/1/send/0`,
    authorization: 'hush',
    cookie: 'hush',
    'x-odd': 'hush',
    'x-shop': 'north',
  };
  const send = async () =>
    (await post('_scxmleventname=paid&tag=a&tag=b&__proto__=c', headers, '?token=hush')).json();
  expect(await send()).toMatchObject({
    outcome: 'journaled',
    messageId: expect.stringMatching(/^urn:vertep:basic-http:/),
  });
  expect(await send()).toMatchObject({ outcome: 'duplicate' });
  const { name, data, raw, origin } = await last();
  expect([name, origin, Object.entries(data)]).toEqual([
    'paid',
    undefined,
    [
      ['tag', ['a', 'b']],
      ['__proto__', 'c'],
    ],
  ]);
  expect(raw).toMatch(/^POST \/scxml\/.*x-shop: north\r\n\r\n_scxmleventname=paid/s);
  expect(JSON.stringify(await node.journal(ACTOR))).not.toContain('hush');
});

test.each([
  ['application/x-www-form-urlencoded; charset=ISO-8859-1', 'who=Jos%E9+1%2B1=2', { who: 'José 1+1=2' }],
  ['application/x-www-form-urlencoded; charset=Shift_JIS', 'who=%83e%83X%83g', { who: 'テスト' }],
  ['application/x-www-form-urlencoded', 'who=José&share=5%', { who: 'José', share: '5%' }],
  ['text/plain; charset="windows-1252"', Buffer.from([0x80, 0xe9]), '€é'],
  ['text/plain; charset=utf-16', Buffer.from('\ufeffJosé', 'utf16le').swap16(), 'José'],
  ['text/plain', 'order 1234567890123456789', 'order 1234567890123456789'],
  ['application/json; charset=latin1', Buffer.from('"José"', 'latin1'), 'José'],
])('a body of %s is read in its charset', async (type, body, data) => {
  const { post, last } = await startNode({});
  await post(body, { 'content-type': type });
  expect((await last()).data).toEqual(data);
});

test('an event name that is not UTF-8 is refused', async () => {
  const { post } = await startNode({});
  expect((await post('a=1', {}, '?_scxmleventname=caf%E9')).status).toBe(400);
});

test('text that UTF-8 cannot carry is not sent damaged', () => {
  const message = { name: 'note', payload: encodeValue({ text: '😀'.slice(0, 1) }) };
  expect(() => writePost({ message }, new URL('http://127.0.0.1/'))).toThrow(/surrogate/);
});

test('a JSON body with no name is HTTP.POST', async () => {
  const { post, last } = await startNode({});
  await post('{"n":1}', { 'content-type': 'application/json' });
  expect(await last()).toMatchObject({ name: 'HTTP.POST', data: { n: 1 } });
});

test.each([
  [400, '_scxmleventname=done.invoke.x', {}],
  [400, '_scxmleventname=vt:reply', {}],
  [400, '_scxmleventname=a+b', {}],
  [400, '_scxmleventname=a&_scxmleventname=b', {}],
  [400, '{', { 'content-type': 'application/json' }],
  [403, 'a=1', { origin: 'https://shop.example' }],
  [413, 'a'.repeat(1001), {}],
  [415, 'x', { 'content-type': 'image/png' }],
  [415, gzipSync('a=1'), { 'content-encoding': 'gzip' }],
  [415, 'x', { 'content-type': 'text/plain; charset=klingon' }],
  [415, Buffer.from('x', 'utf16le'), { 'content-type': 'text/plain; charset=utf-16' }],
  [400, 'a=caf%E9', {}],
  [400, 'caf%E9', {}],
  [400, Buffer.from('café', 'latin1'), { 'content-type': 'text/plain' }],
  [400, 'café', { 'content-type': 'text/plain; charset=us-ascii' }],
  [400, '{"id":1234567890123456789}', { 'content-type': 'application/json' }],
  [400, '1234567890123456789', { 'content-type': 'text/plain' }],
  [400, '%5B1234567890123456789%5D', {}],
])('refuses with %i what cannot be an event (%#)', async (status, body, headers) => {
  const { post, node } = await startNode({});
  expect((await post(body, headers)).status).toBe(status);
  expect(await node.journal(ACTOR)).toEqual([]);
});

test.each([
  { allowedOrigin: [] },
  { allowedOrigins: ['*'] },
  { allowedOrigins: ['https://shop.example/hooks'] },
])('refuses the setting %j', (options) => {
  expect(() => enableBasicHttp(createNode({ storage: new MemoryStore() }), options)).toThrow(
    expect.objectContaining({ code: 'invalid-setting' }),
  );
});
