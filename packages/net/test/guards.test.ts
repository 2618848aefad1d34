import { readScxml } from '@vertep/scxml';
import { expect, test, vi } from 'vitest';
import { createHandler, serve } from '../src/index.js';
import { failure, order, startNode, startServer } from './support.js';

const actor = order('42');
const pay = { to: actor, event: 'pay' };

test('it listens on loopback, and refuses any other address without a token or a hook', async () => {
  const { node, server } = await startServer();
  const { address, port } = server.httpServer.address();
  expect(address).toBe('127.0.0.1');
  for (const host of ['0.0.0.0', '::', '', '127.0.0.1.example']) {
    await expect(serve(node, { host })).rejects.toMatchObject({ code: 'unprotected-address' });
  }
  await expect(serve(node, { port })).rejects.toMatchObject({ code: 'cannot-listen' });
});

test('a setting that would leave the server open by mistake is refused', async () => {
  const node = await startNode();
  expect(() => createHandler(node, { tokn: 'secret' })).toThrow('did you mean `token`');
  expect(() => createHandler(node, { token: '' })).toThrow('not empty');
  expect(() => createHandler(node, { maxBodyBytes: NaN })).toThrow('maxBodyBytes');
});

test('a token guards everything but the health check', async () => {
  const { get, post } = await startServer({ token: 'secret' });
  for (const path of ['/v1/members', '/v1/openapi.json', '/v1/watch', '/other']) {
    expect(failure(await get(path))).toEqual([401, 'unauthenticated']);
  }
  expect((await post('/v1/send', pay, { authorization: 'Bearer secre' })).status).toBe(401);
  expect((await post('/v1/send', pay, { authorization: 'Bearer secret' })).status).toBe(200);
  expect((await get('/healthz')).status).toBe(200);
});

test('the hook learns the operation and the actors, and only true lets a request through', async () => {
  const authorize = vi.fn(async (request, { action }) => action === 'read' || request.headers.get('x-role'));
  const { node, get, post } = await startServer({ authorize });
  expect((await get('/v1/state', { actor })).status).toBe(200);
  const fork = { source: actor, position: 1, target: order('b') };
  expect(failure(await post('/v1/fork', fork, { 'x-role': 'guest' }))).toEqual([403, 'forbidden']);
  expect(authorize.mock.lastCall[1]).toEqual({
    operation: 'fork',
    action: 'write',
    actors: [actor, order('b')],
  });
  expect(await node.find({})).toEqual([]);
});

test('a read-only server refuses every write', async () => {
  const { get, post } = await startServer({ readOnly: true });
  const writes = {
    send: pay,
    ask: pay,
    redrive: { actor, messageId: 'm' },
    repair: { actor },
    pause: { actor },
    resume: { actor },
    terminate: { actor },
    rewind: { actor, position: 1 },
    fork: { source: actor, position: 1, target: order('b') },
  };
  for (const [name, body] of Object.entries(writes)) {
    expect(failure(await post(`/v1/${name}`, body))).toEqual([403, 'read-only']);
  }
  expect((await get('/v1/info')).body.readOnly).toBe(true);
});

test.each([
  [{}, 'localhost:8080', 200],
  [{}, '[::1]:8080', 200],
  [{}, 'rebound.example', 403],
  [{}, 'localhost.rebound.example', 403],
  [{}, '192.0.2.1', 403],
  [{ allowedHosts: ['ops.example'] }, 'OPS.example:443', 200],
  [{ authorize: () => true }, 'rebound.example', 403],
  [{ authorize: () => true }, '192.0.2.1:80', 200],
  [{ token: 't' }, 'ops.example', 200],
  [{ token: 't', allowedHosts: ['ops.example'] }, 'other.example', 403],
])('with %o, the host %s gets %i', async (options, host, status) => {
  await using handler = createHandler(await startNode(), options);
  const request = new Request('http://localhost/v1/members', {
    headers: { host, authorization: 'Bearer t' },
  });
  expect((await handler(request)).status).toBe(status);
});

test('a page on another origin can neither read nor send', async () => {
  const { node, server, call, get, post } = await startServer();
  const foreign = [{ origin: 'https://other.example' }, { origin: 'http://127.0.0.1:1' }, { origin: 'null' }];
  for (const headers of [...foreign, { 'sec-fetch-site': 'cross-site' }, { 'sec-fetch-site': 'same-site' }]) {
    expect(failure(await get('/v1/state', { actor }, headers))).toEqual([403, 'origin-refused']);
    expect(failure(await post('/v1/send', pay, headers))).toEqual([403, 'origin-refused']);
  }
  for (const type of ['text/plain', 'text/plain; application/json', 'application/x-www-form-urlencoded']) {
    expect(failure(await post('/v1/send', pay, { 'content-type': type }))).toEqual([
      415,
      'wrong-content-type',
    ]);
  }
  const preflight = await call('/v1/send', { method: 'OPTIONS', headers: foreign[0] });
  expect(preflight.headers.get('access-control-allow-origin')).toBeNull();
  expect((await node.state(actor)).position).toBe(0);
  expect((await post('/v1/send', pay, { origin: server.url })).status).toBe(200);
});

test('a body past the limit is refused, with or without a length', async () => {
  const { call, post } = await startServer({ maxBodyBytes: 1000 });
  const large = { to: actor, event: { name: 'note', data: 'x'.repeat(2000) } };
  expect(failure(await post('/v1/send', large))).toEqual([413, 'body-too-large']);
  const chunked = (body) => {
    const headers = { 'content-type': 'application/json' };
    return call('/v1/send', {
      method: 'POST',
      headers,
      body: new Blob([JSON.stringify(body)]).stream(),
      duplex: 'half',
    });
  };
  expect(failure(await chunked(large))).toEqual([413, 'body-too-large']);
  expect((await chunked(pay)).status).toBe(200);
});

test('an outside caller cannot pass for the runtime or for another actor', async () => {
  const { node, post } = await startServer();
  const names = ['done.invoke.x', 'done.state.a', 'done', 'error.timeout', 'error', 'vt:reply', 'vt:migrate'];
  const fields = [
    'origin',
    'originType',
    'sendId',
    'invokeId',
    'answers',
    'correlationId',
    'platform',
    'type',
  ];
  const attempts = [
    ...names.map((name) => [{ to: actor, event: name }, 'reserved-event']),
    ...names.map((name) => [{ to: actor, event: { name } }, 'reserved-event']),
    ...fields.map((field) => [{ ...pay, [field]: order('7') }, 'invalid-request']),
    ...fields.map((field) => [{ to: actor, event: { name: 'pay', [field]: order('7') } }, 'invalid-request']),
    [{ to: `${actor}/request/1.0`, event: 'pay' }, 'reserved-address'],
    [{ to: `${actor}/request/1.0.Ab3-x_9Q`, event: 'pay' }, 'reserved-address'],
  ];
  for (const [body, code] of attempts) {
    for (const path of ['/v1/send', '/v1/ask']) expect(failure(await post(path, body))).toEqual([400, code]);
  }
  expect((await post('/v1/ask', { to: 'urn:example:charge', event: 'charge' })).status).toBe(404);
  expect((await node.state(actor)).position).toBe(0);

  await post('/v1/send', pay);
  const [timer] = await node.timers(actor);
  for (const id of [timer.messageId, `${order('7')}/entry/1/send/0`, 'urn:vertep:redrive:x']) {
    expect(failure(await post('/v1/send', { to: actor, event: 'note', id }))).toEqual([400, 'invalid-event']);
  }
  expect((await post('/v1/send', { to: actor, event: 'errors.listed' })).status).toBe(200);
});

test('a mounted handler sits behind the same checks', async () => {
  const { server, get, post } = await startServer({ token: 'secret', readOnly: true });
  server.mount('/extra', (request) => Response.json(new URL(request.url).pathname));
  const headers = { authorization: 'Bearer secret' };
  expect((await get('/extra/a')).status).toBe(401);
  expect((await get('/extra/a', {}, headers)).body).toBe('/extra/a');
  expect((await get('/extras', {}, headers)).status).toBe(404);
  expect(failure(await post('/extra', {}, headers))).toEqual([403, 'read-only']);
  const access = { operation: 'link', action: 'read', actors: [] };
  await expect(server.admit(new Request(server.url), access)).rejects.toMatchObject({ status: 401 });
});

test('a chart tells its own timer from an outside event of the same name by the send id', async () => {
  const { node, post } = await startServer();
  const { chart } = readScxml(`<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
    <state id="held">
      <transition event="arm"><send id="hold" event="release" delay="1ms"/></transition>
      <transition event="release" cond="_event.sendid === 'hold'" target="released"/>
    </state><state id="released"/></scxml>`);
  await node.registerType('urn:example:hold', chart);
  const to = 'urn:example:hold/1';
  expect((await post('/v1/send', { to, event: 'release', id: 'hold' })).body.outcome).toBe('dead-letter');
  await post('/v1/send', { to, event: 'arm' });
  await expect
    .poll(async () => (await node.state(to)).configuration, { timeout: 30_000 })
    .toEqual(['released']);
});
