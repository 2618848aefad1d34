import { expect, test } from 'vitest';
import { failure, order, startServer } from './support.js';

test('a batch comes again until it is acknowledged, and a late acknowledgement moves nothing', async () => {
  const { node, get, post } = await startServer();
  for (const name of ['note', 'pay', 'ship']) await node.send(order('1'), name);
  const pull = async (ack?) => (await post('/v1/pull', { name: 'audit', batchSize: 2, ack })).body;
  const first = await pull();
  expect(first).toMatchObject({
    changes: [{ position: 1 }, { position: 2, event: { name: 'pay' }, configuration: ['paid'] }],
    hasMore: true,
  });
  expect(await pull()).toEqual(first);
  const second = await pull(first.ack);
  expect(second).toMatchObject({ changes: [{ position: 3, configuration: ['shipped'] }], hasMore: false });
  expect((await get('/v1/subscriptions')).body).toMatchObject([{ name: 'audit', unread: 1, attempts: 0 }]);
  expect([(await pull(second.ack)).changes, (await pull(first.ack)).changes]).toEqual([[], []]);
  expect((await post('/v1/drop-subscription', { name: 'audit' })).status).toBe(200);
  expect((await get('/v1/subscriptions')).body).toEqual([]);
});

test('wrong requests about subscriptions are refused by name', async () => {
  const { node, post } = await startServer();
  await node.subscribe('running', {}, () => {});
  await node.runUntilIdle();
  const refusal = async (path, body) => failure(await post(path, body));
  expect(await refusal('/v1/pull', { name: 'running' })).toEqual([409, 'already-subscribed']);
  expect(await refusal('/v1/pull', { name: 'a', ack: 'x' })).toEqual([400, 'invalid-cursor']);
  expect(await refusal('/v1/pull', { name: 'a', ack: '~x' })).toEqual([400, 'invalid-cursor']);
  expect(await refusal('/v1/pull', { name: 'a', type: 'urn:other' })).toEqual([409, 'subscription-differs']);
  expect(await refusal('/v1/pull', { name: 'a', batchSize: 0 })).toEqual([400, 'invalid-argument']);
  expect(await refusal('/v1/drop-subscription', { name: 'b' })).toEqual([404, 'no-such-subscription']);
});
