import { expect, test } from 'vitest';
import { failure, order, startServer } from './support.js';

const actor = order('42');

test('an actor is paused, resumed, terminated and rewound', async () => {
  const { get, post } = await startServer();
  expect(failure(await post('/v1/pause', { actor }))).toEqual([404, 'no-such-actor']);
  await post('/v1/send', { to: actor, event: 'note' });
  expect((await post('/v1/pause', { actor, reason: 'audit' })).body).toEqual({
    changed: true,
    status: 'paused',
    position: 2,
  });
  expect((await get('/v1/find', { status: 'paused' })).body).toHaveLength(1);
  expect((await post('/v1/resume', { actor })).body.status).toBe('running');
  expect((await post('/v1/terminate', { actor })).body.status).toBe('terminated');
  expect(failure(await post('/v1/resume', { actor }))).toEqual([409, 'control-refused']);
  expect((await post('/v1/rewind', { actor, position: 1 })).body).toMatchObject({
    status: 'paused',
    position: 5,
  });
  expect((await get('/v1/journal', { actor })).body[1]).toMatchObject({ kind: 'pause', reason: 'audit' });
});

test('an ask that is repeated with its id or its Idempotency-Key gets the first reply', async () => {
  const { get, post } = await startServer();
  const first = await post('/v1/ask', { to: actor, event: 'count', id: 'k' });
  await post('/v1/send', { to: actor, event: 'note' });
  const second = await post('/v1/ask', { to: actor, event: 'count' }, { 'idempotency-key': 'k' });
  expect([first.body, second.body]).toEqual([{ data: 0 }, { data: 0 }]);
  expect((await get('/v1/state', { actor })).body.position).toBe(2);
});
