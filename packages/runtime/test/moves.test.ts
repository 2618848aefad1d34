import { MovedError } from '@vertep/runtime';
import { expect, test } from 'vitest';
import { COUNTER, at, world } from './world.js';

test('a message that has moved too often is stored before a later one is forwarded', async () => {
  const w = await world({ counter: COUNTER });
  const actor = at('counter');
  const forwarded = [];
  const deliver = ({ message }) =>
    new Promise((resolve, reject) => forwarded.push({ message, resolve, reject }));
  const moveAll = async () => {
    for (const { reject } of forwarded.splice(0)) reject(new MovedError(actor));
    await new Promise((resolve) => setImmediate(resolve));
  };
  let forwardedWhenStored;
  w.node.setPlacement({
    locate: () => ({ kind: 'remote', deliver }),
    mailStored: () => (forwardedWhenStored = forwarded.length),
  });
  const first = w.node.send(actor, 'add', { id: 'first' });
  await moveAll();
  const second = w.node.send(actor, 'add', { id: 'second' });
  for (let moves = 0; moves < 3; moves++) await moveAll();
  expect((await first).outcome).toBe('queued');
  expect(forwardedWhenStored).toBe(0);
  expect(forwarded).toMatchObject([{ message: { messageId: 'second' } }]);
  forwarded[0].resolve({ messageId: 'second', outcome: 'journaled' });
  expect((await second).outcome).toBe('journaled');
});
