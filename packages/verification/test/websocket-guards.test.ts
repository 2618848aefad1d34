import { once } from 'node:events';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import {
  ALICE,
  BACK,
  BOB,
  FRONT,
  GatedStore,
  rawClient,
  startClient,
  startServer,
  until,
} from './websocket/support.js';

test.each([
  ['has no hook', { authorize: undefined }, {}, 'not accepted'],
  [
    'has a hook that throws',
    { authorize: () => Promise.reject(new Error('secret')) },
    {},
    'could not be checked',
  ],
  ['has a hook that gives no grant', { authorize: () => true }, {}, 'could not be checked'],
  ['speaks another protocol', {}, { protocol: 2 }, 'protocol 1, not 2'],
])('a server that %s refuses the hello', async (_, options, hello, reason) => {
  const raw = await rawClient((await startServer(options)).url, {
    protocol: 1,
    credential: 'alice',
    ...hello,
  });
  await raw.closed;
  expect(raw.frames).toEqual([{ type: 'refuse', reason: expect.stringContaining(reason) }]);
});

test('an empty grant allows nothing', async () => {
  const raw = await rawClient((await startServer({ authorize: () => ({}) })).url);
  expect(await raw.send({})).toMatchObject({ type: 'nack', retry: false });
});

test.each([
  ["another actor's origin", { origin: BOB, messageId: `${BOB}/entry/1/send/0` }, 'may not speak as'],
  ['an origin that only begins like its own', { origin: `${ALICE}2` }, 'may not speak as'],
  ["another actor's message id", { messageId: `${BOB}/entry/1/send/0` }, 'message id'],
  ["the id of the receiver's timer", { messageId: `${FRONT}/entry/1/timer/0` }, 'message id'],
  ["an outside caller's id", { messageId: 'webhook-7' }, 'message id'],
  ["another actor's correlation id", { correlationId: `${BOB}/request/1.0` }, 'correlation id'],
  ['a receiver that is not granted', { to: BACK }, 'may not send to'],
  ['an invoked chart of its receiver', { to: `${FRONT}/invoke/payment` }, 'may not send to'],
  ['a done event', { name: 'done.invoke.payment' }, 'only as the answer'],
  ['an error event', { name: 'error.timeout' }, 'only as the answer'],
  ['a reply to nothing', { name: 'vt:reply' }, 'only as the answer'],
  [
    'an answer to a request that was never made',
    { name: 'vt:reply', answers: `${FRONT}/request/1.0` },
    'not made to',
  ],
  ['a payload that is no value', { payload: '{' }, 'no encoded value'],
  ['a name with a space', { name: 'a b' }, 'no spaces'],
])('a send with %s is refused for good', async (_, fields, reason) => {
  const server = await startServer();
  const raw = await rawClient(server.url);
  expect(await raw.send(fields)).toMatchObject({
    type: 'nack',
    retry: false,
    reason: expect.stringContaining(reason),
  });
  expect(await server.storage.actors({ limit: 1 })).toEqual([]);
});

test('a send to an erased actor is refused for good', async () => {
  const server = await startServer();
  await server.node.erase(FRONT);
  const raw = await rawClient(server.url);
  expect(await raw.send({})).toMatchObject({
    type: 'nack',
    retry: false,
    reason: expect.stringContaining('erased'),
  });
});

test("fields that are the runtime's to set are dropped", async () => {
  const server = await startServer();
  const raw = await rawClient(server.url);
  await raw.send({
    platform: true,
    invokeId: 'forged',
    child: 'invoke/forged',
    raw: 'forged',
    originType: 'forged',
  });
  const [{ input }] = await server.node.journal(FRONT);
  expect(input.platform).toBeUndefined();
  expect(JSON.stringify(input)).not.toContain('forged');
});

test.each(['ask', 'askBoth'])(
  'after %s, a client cannot answer the request that went to another',
  async (name) => {
    const server = await startServer();
    const bob = await rawClient(server.url, { protocol: 1, credential: 'bob' });
    await server.node.send(FRONT, { name, data: BOB });
    await until(() => bob.frames).toHaveLength(2);
    const { correlationId } = bob.frames[1];
    const alice = await rawClient(server.url);
    for (const fields of [{ answers: correlationId }, { to: correlationId }]) {
      expect(await alice.send({ name: 'vt:reply', ...fields })).toMatchObject({
        reason: expect.stringContaining('not made to'),
      });
    }
    expect((await server.node.state(FRONT)).position).toBe(1);
  },
);

test('a client can answer its own request, though the same turn asked another', async () => {
  const server = await startServer();
  const alice = await rawClient(server.url);
  await server.node.send(FRONT, 'askBoth');
  await until(() => alice.frames).toHaveLength(2);
  const { correlationId } = alice.frames[1];
  expect(await alice.send({ name: 'vt:reply', to: correlationId })).toMatchObject({ type: 'ack' });
});

test.each([
  ['that is not JSON', '{', 'must be JSON'],
  ['that is binary', Buffer.from('{"type":"ping"}'), 'must be text'],
  ['of an unknown type', '{"type":"__proto__"}', 'no known `type`'],
  ['that lacks a field', '{"type":"send","id":1}', 'no valid `to`'],
  ['that greets again', '{"type":"hello","protocol":1}', 'out of turn'],
  ['that answers nothing', '{"type":"ack","id":9}', 'No send 9'],
  ['over the limit', ' '.repeat(2001), '1009'],
])('a frame %s closes the link', async (_, frame, reason) => {
  const raw = await rawClient((await startServer({ maxFrameBytes: 2000 })).url);
  raw.socket.send(frame);
  expect(await raw.closed).toContain(reason);
});

test('a send before the hello closes the link', async () => {
  const raw = await rawClient((await startServer()).url, null);
  raw.write({});
  expect(await raw.closed).toContain('out of turn');
});

test('a client that overruns its window is dropped', async () => {
  const server = await startServer({ storage: new GatedStore() });
  const raw = await rawClient(server.url);
  server.storage.gate = () => raw.closed;
  for (let index = 0; index < 65; index++) raw.write({});
  expect(await raw.closed).toContain('Too many sends');
});

test('a client that never says hello is dropped', async () => {
  const raw = await rawClient((await startServer({ heartbeatMs: 20 })).url, null);
  expect(await raw.closed).toContain('silent');
});

test('a client that answers no ping is dropped', async () => {
  const raw = await rawClient((await startServer({ heartbeatMs: 500 })).url);
  expect(await raw.closed).toContain('silent');
  expect(raw.frames).toContainEqual({ type: 'ping' });
});

test('an upgrade from another origin, to another path or past the limit is declined', async () => {
  const { url } = await startServer({ allowedOrigins: ['https://shop.example'], maxConnections: 1 });
  const failure = async (to, options) => (await once(new WebSocket(to, options), 'error'))[0].message;
  expect(await failure(url, { origin: 'https://other.example' })).toContain('403');
  expect(await failure(`${url}s`)).toContain('404');
  await once(new WebSocket(url, { origin: 'https://shop.example' }), 'open');
  expect(await failure(url)).toContain('503');
});

test('bad settings are refused by name', async () => {
  await expect(startServer({ authorise() {} })).rejects.toThrow('did you mean `authorize`');
  await expect(startServer({ maxFrameBytes: 0 })).rejects.toThrow('maxFrameBytes');
  await expect(startClient('/relative')).rejects.toMatchObject({ code: 'invalid-setting' });
  await expect(startClient('/relative', { credentials: 'a' })).rejects.toThrow('did you mean `credential`');
});
