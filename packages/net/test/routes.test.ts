import { Validator } from '@seriousme/openapi-schema-validator';
import { createNode } from '@vertep/runtime';
import { MemoryStore, StorageError } from '@vertep/store';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { Hono } from 'hono';
import { expect, test, vi } from 'vitest';
import { createHandler } from '../src/index.js';
import { ORDER_TYPE, failure, order, startNode, startServer } from './support.js';

const actor = order('42');

test('a send answers with its receipt, and a repeated id is applied once', async () => {
  const { get, post } = await startServer();
  const body = { to: actor, event: { name: 'pay', data: { amount: 30 } }, id: 'webhook-7' };
  expect((await post('/v1/send', body)).body).toEqual({
    messageId: 'webhook-7',
    outcome: 'journaled',
    position: 1,
    configuration: ['paid'],
  });
  expect((await post('/v1/send', body)).body.outcome).toBe('duplicate');
  await post('/v1/send', { to: actor, event: 'ship' });
  expect((await get('/v1/state', { actor })).body).toMatchObject({ configuration: ['shipped'], position: 2 });
  expect((await get('/v1/state', { actor, at: 1 })).body.states).toEqual(['live', 'paid']);
  expect((await get('/v1/journal', { actor, limit: 1 })).body).toMatchObject([
    { input: { data: { amount: 30 } } },
  ]);
});

test('awkward keys and payloads arrive as they were sent', async () => {
  const { get, post } = await startServer();
  const keys = ['a/b', 'a%2Fb', 'a b', '..', '__proto__', 'x/invoke/y', 'x/request/1.0', '007'];
  const dataOf = (key) => JSON.parse(`{"__proto__":{"key":${JSON.stringify(key)}}}`);
  for (const key of keys)
    await post('/v1/send', { to: order(key), event: { name: 'note', data: dataOf(key) } });
  for (const key of keys) {
    const { body } = await get('/v1/state', { actor: order(key) });
    expect(JSON.stringify(body.data)).toBe(JSON.stringify({ notes: 1, last: dataOf(key) }));
  }
  expect((await get('/v1/find', { keyContains: '007' })).body).toMatchObject([{ key: '007' }]);
});

test('values that JSON lacks are shown, not thrown on', async () => {
  const { node, get } = await startServer();
  await node.send(actor, { name: 'note', data: { big: 1n, at: new Date(0) } });
  expect((await get('/v1/state', { actor })).body.data.last).toEqual({
    big: '1',
    at: '1970-01-01T00:00:00.000Z',
  });
});

test('ask gives the reply, or a timeout', async () => {
  const { post } = await startServer();
  await post('/v1/send', { to: actor, event: 'note' });
  expect((await post('/v1/ask', { to: actor, event: 'count' })).body).toEqual({ data: 1 });
  expect(failure(await post('/v1/ask', { to: actor, event: 'note', timeoutMs: 20 }))).toEqual([
    504,
    'ask-timeout',
  ]);
});

test('find pages, and takes a time as milliseconds or as text', async () => {
  const { node, get } = await startServer();
  for (const key of ['a', 'b', 'c']) await node.send(order(key), 'pay');
  const find = async (query) =>
    (await get('/v1/find', { inState: 'paid', ...query })).body.map(({ key }) => key);
  const first = await find({ limit: 2 });
  expect([...first, ...(await find({ after: order(first[1]) }))].sort((a, b) => a.localeCompare(b))).toEqual([
    'a',
    'b',
    'c',
  ]);
  expect(await find({ enteredBefore: 5 })).toEqual([]);
  expect(await find({ enteredBefore: '2999-01-01T00:00:00Z' })).toHaveLength(3);
});

test('a dead letter is listed and redriven once', async () => {
  const { node, get, post } = await startServer();
  await post('/v1/send', { to: actor, event: 'ship', id: 'early' });
  await post('/v1/send', { to: actor, event: 'pay' });
  expect((await get('/v1/dead-letters', { actor })).body).toMatchObject([
    { messageId: 'early', reason: 'unhandled' },
  ]);
  expect((await post('/v1/redrive', { actor, messageId: 'early' })).status).toBe(200);
  await node.runUntilIdle();
  expect((await node.state(actor)).configuration).toEqual(['shipped']);
  expect(failure(await post('/v1/redrive', { actor, messageId: 'early' }))).toEqual([
    404,
    'no-such-dead-letter',
  ]);
});

test('each mistake has its status, its code and a message that names it', async () => {
  const { node, call, get, post } = await startServer();
  await node.send(actor, 'pay');
  const headers = { 'content-type': 'application/json' };
  const deep = `{"to":"${actor}","event":{"name":"note","data":${'['.repeat(1e5)}${']'.repeat(1e5)}}}`;
  const cases = [
    [get('/v1/state'), 400, 'invalid-request', '`actor` is missing'],
    [get('/v1/state', { actor, att: 1 }), 400, 'invalid-request', 'did you mean `at`'],
    [get('/v1/state', { actor, at: '1.5' }), 400, 'invalid-request', '`at`'],
    [get('/v1/state', { actor, at: 9 }), 404, 'no-such-position', '9'],
    [get('/v1/state', { actor: '42' }), 400, 'invalid-address', '42'],
    [get('/v1/state', { actor: `${ORDER_TYPE}s/1` }), 404, 'unknown-type', 'did you mean'],
    [get('/v1/journal', { actor, limit: 1001 }), 400, 'invalid-request', '1000'],
    [get('/v1/find', { inState: 'a', enteredBefore: 'noon' }), 400, 'invalid-request', 'enteredBefore'],
    [get('/v1/chart', { version: 'urn:none' }), 404, 'missing-version', 'urn:none'],
    [get('/v1/send'), 405, 'wrong-method', 'POST'],
    [get('/v2/send'), 404, 'no-such-route', '/v2/send'],
    [post('/v1/send', null), 400, 'invalid-request', 'the body'],
    [post('/v1/send', { to: actor, event: { data: 1 } }), 400, 'invalid-request', '`event.name` is missing'],
    [post('/v1/send', { to: actor, event: 'a b' }), 400, 'invalid-event', 'spaces'],
    [post('/v1/send', { to: order('k'.repeat(2000)), event: 'pay' }), 400, 'limit-exceeded', '1024'],
    [post('/v1/fork', { source: actor, position: 1, target: actor }), 409, 'fork-refused', 'already'],
    [call('/v1/send', { method: 'POST', headers, body: '{' }), 400, 'invalid-json', 'JSON'],
    [call('/v1/send', { method: 'POST', headers, body: deep }), 400, 'limit-exceeded', '200'],
  ];
  for (const [answer, status, code, text] of cases) {
    expect(await answer).toMatchObject({
      status,
      body: { error: { code, message: expect.stringContaining(text) } },
    });
  }
});

test("a storage fault says to retry, and an unknown error's text goes only to the log", async () => {
  const logger = { error: vi.fn() };
  const { node, get } = await startServer({ logger, members: () => Promise.reject(new Error('hunter2')) });
  vi.spyOn(node.storage.deletion, 'extent').mockRejectedValueOnce(new StorageError('The disk is away.'));
  const fault = await get('/v1/state', { actor });
  expect([...failure(fault), fault.headers.get('retry-after')]).toEqual([503, 'storage', '1']);
  const bug = await get('/v1/members');
  expect(failure(bug)).toEqual([500, 'internal']);
  expect(bug.body.error.message).not.toContain('hunter2');
  expect(logger.error.mock.calls[0][0]).toContain('hunter2');
});

test('the OpenAPI description is valid, and the answer of each JSON route fits it', async () => {
  const { node, get, post } = await startServer({
    members: () => [{ id: 'a', address: '127.0.0.1:1', status: 'healthy' }],
    shards: () => [{ shard: 0, owner: 'a' }],
  });
  const { body: api } = await get('/v1/openapi.json');
  expect(await new Validator().validate(api)).toEqual({ valid: true });
  for (const id of ['early', 'earlier']) await node.send(actor, 'nonsense', { id });
  await node.send(actor, 'pay');
  const inputs = {
    state: { actor },
    journal: { actor },
    invocations: { actor },
    unsent: { actor },
    mailbox: { actor },
    deadLetters: { actor },
    send: { to: actor, event: 'note' },
    sendBatch: {
      sends: [
        { to: actor, event: 'note' },
        { to: 'x', event: 'note' },
      ],
    },
    ask: { to: actor, event: 'count' },
    redrive: { actor, messageId: 'early' },
    fork: { source: actor, position: 1, target: order('copy') },
    repair: { actor, dryRun: true },
    pause: { actor, dryRun: true },
    resume: { actor },
    terminate: { actor, dryRun: true },
    rewind: { actor, position: 1, dryRun: true },
    troubles: { kind: 'diverged' },
    standing: { actor },
    erase: { actor, dryRun: true },
    applyTombstones: { tombstones: [] },
    compact: {},
    pull: { name: 'audit' },
    dropSubscription: { name: 'audit' },
    outcome: { actor, messageId: 'earlier' },
    explain: { actor, position: 2 },
    chart: { version: (await node.state(actor)).version },
    query: { query: 'SELECT * { ?s ?p ?o } LIMIT 5' },
  };
  for (const [path, item] of Object.entries(api.paths)) {
    if (['/healthz', '/livez', '/v1/watch', '/v1/emitted'].includes(path)) continue;
    if (path.endsWith('-job')) continue;
    const { operationId, responses } = item.get ?? item.post;
    const { status, body } = await (item.get ? get : post)(path, inputs[operationId]);
    const fits = new Ajv2020().compile(responses[200].content['application/json'].schema);
    expect([path, status, fits(body), fits.errors]).toEqual([path, 200, true, null]);
  }
});

test("the handler mounts under a path in a user's server", async () => {
  const node = await startNode();
  const page = { body: new TextEncoder().encode('<p>page'), contentType: 'text/html' };
  await using handler = createHandler(node, { basePath: '/ops', assets: new Map([['index.html', page]]) });
  const app = new Hono().all('/ops/*', (c) => handler(c.req.raw));
  expect(await (await app.request('/ops/v1/members')).json()).toEqual([]);
  expect((await app.request('/ops')).headers.get('location')).toBe('/ops/');
  const index = await app.request('/ops/');
  expect(await index.text()).toBe('<p>page');
  expect(index.headers.get('content-security-policy')).toContain("default-src 'none'");
});

test('a node that is not started answers reads, and refuses sends', async () => {
  const storage = new MemoryStore();
  await (await startNode(storage)).send(actor, 'pay');
  await using reader = createNode({ storage });
  await using handler = createHandler(reader);
  const state = await handler(new Request(`http://localhost/v1/state?actor=${actor}`));
  expect((await state.json()).configuration).toEqual(['paid']);
  const body = JSON.stringify({ to: actor, event: 'ship' });
  const headers = { 'content-type': 'application/json' };
  expect(
    (await handler(new Request('http://localhost/v1/send', { method: 'POST', headers, body }))).status,
  ).toBe(503);
});

test('an ask that outlasts the drain is answered with an error', async () => {
  const { node, server, post } = await startServer();
  const asked = post('/v1/ask', { to: actor, event: 'note', timeoutMs: 300_000 });
  await expect.poll(async () => (await node.state(actor)).position).toBe(1);
  await server.close();
  const answer = await asked;
  expect(failure(answer)).toEqual([503, 'closed']);
  expect(answer.body.error.message).toContain('may still have taken effect');
});

test('/healthz follows the node from its start to its close', async () => {
  const node = createNode({ storage: new MemoryStore() });
  await using handler = createHandler(node);
  await using reader = createHandler(node, { readOnly: true });
  const health = () =>
    Promise.all(
      [handler, reader].map(async (each) => (await each(new Request('http://localhost/healthz'))).status),
    );
  expect(await health()).toEqual([503, 200]);
  await node.start();
  expect(await health()).toEqual([200, 200]);
  await node.close();
  expect(await health()).toEqual([503, 503]);
});

test('the mailbox lists what no node has taken yet, oldest first', async () => {
  const { node, get } = await startServer();
  node.setPlacement({ locate: () => ({ kind: 'hold' }) });
  for (const id of ['z', 'a', 'm']) await node.send(actor, { name: 'note', data: new Set([id]) }, { id });
  expect((await get('/v1/mailbox', { actor, offset: 1 })).body).toMatchObject([
    { messageId: 'a', event: { name: 'note', data: ['a'] }, deferred: false },
    { messageId: 'm' },
  ]);
  expect((await get('/v1/mailbox', { actor: `${actor}/invoke/child` })).body).toHaveLength(3);
  expect(failure(await get('/v1/mailbox', { actor: 'urn:nothing/1' }))).toEqual([404, 'unknown-type']);
});

test.each(['Z', '+05', '-0530', '+05:30'])('a time may give its zone as %s', async (zone) => {
  const { node, get } = await startServer();
  await node.send(actor, 'pay');
  const found = async (year) =>
    (await get('/v1/find', { inState: 'paid', enteredBefore: `${year}-01-01T00:00:00${zone}` })).body;
  expect([await found(2001), await found(2999)]).toMatchObject([[], [{ key: '42' }]]);
});

test('a batch sends in order, and each send has its own receipt or failure', async () => {
  const { node, post } = await startServer();
  const sends = [
    { to: actor, event: { name: 'pay', data: { amount: 30 } }, id: 'a' },
    { to: 'urn:no:type/1', event: 'pay' },
    { to: actor, event: 'done.invoke.x' },
    { to: actor, event: 'ship', id: 'b' },
    { to: actor, event: 'ship', id: 'b' },
  ];
  expect((await post('/v1/send-batch', { sends })).body).toMatchObject([
    { outcome: 'journaled', position: 1 },
    { error: { code: 'unknown-type' } },
    { error: { code: 'reserved-event' } },
    { outcome: 'journaled', position: 2, configuration: ['shipped'] },
    { outcome: 'duplicate', position: 2 },
  ]);
  expect((await node.state(actor)).position).toBe(2);
  for (const count of [0, 1001]) {
    const answer = await post('/v1/send-batch', { sends: Array(count).fill(sends[0]) });
    expect(failure(answer)).toEqual([400, 'invalid-request']);
  }
});

test('a batch may do only what its sends may do one by one', async () => {
  const authorize = (_, { operation, actors }) => operation !== 'send' || actors[0] === actor;
  const { node, post } = await startServer({ authorize });
  const sends = [actor, order('other')].map((to) => ({ to, event: 'note' }));
  expect(failure(await post('/v1/send-batch', { sends }))).toEqual([403, 'forbidden']);
  expect((await node.state(actor)).status).toBe('new');
  expect((await post('/v1/send-batch', { sends: sends.slice(0, 1) })).body).toMatchObject([{ position: 1 }]);
});
