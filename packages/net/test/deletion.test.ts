import { expect, test } from 'vitest';
import { failure, order, startServer } from './support.js';

const actor = order('42');

test('an actor is erased, and its tombstone erases it in another store', async () => {
  const [live, restored] = [await startServer(), await startServer()];
  for (const { post } of [live, restored]) await post('/v1/send', { to: actor, event: 'note' });
  expect((await live.get('/v1/stats')).body.types).toMatchObject([{ actors: 1, entries: 1 }]);
  expect((await live.post('/v1/erase', { actor })).body).toEqual({ entries: 1, sentTo: [] });
  expect(failure(await live.post('/v1/send', { to: actor, event: 'note' }))).toEqual([410, 'erased']);
  expect((await live.post('/v1/compact', {})).body.types).toEqual([]);

  const tombstones = (await live.get('/v1/tombstones')).body;
  expect((await live.get('/v1/tombstones', { after: tombstones[0].hash })).body).toEqual([]);
  expect((await restored.post('/v1/apply-tombstones', { tombstones })).body).toEqual({ erased: 1 });
  expect((await restored.get('/v1/state', { actor })).body.status).toBe('erased');
});
