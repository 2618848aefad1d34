import { expect, test } from 'vitest';
import { COUNTER, at, world } from './world.js';

test('resume works on a node that has not heard that another process paused the actor', async () => {
  const w = await world({ counter: COUNTER });
  const { node } = w;
  await node.send(at('counter'), 'add');
  const other = await w.open();
  await other.pause(at('counter'));
  await other.close();
  expect(await node.resume(at('counter'))).toEqual({ changed: true, status: 'running', position: 3 });
});

test('a node that has not heard of a rewind in another process does not take the actor for ended', async () => {
  const w = await world({ counter: COUNTER });
  const { node } = w;
  await node.send(at('counter'), 'add');
  await node.terminate(at('counter'));
  const other = await w.open();
  await other.rewind(at('counter'), 1);
  await other.close();
  expect(await node.resume(at('counter'))).toEqual({ changed: true, status: 'running', position: 4 });
});

test('rewind works on a node that has not heard of later entries', async () => {
  const w = await world({ counter: COUNTER });
  const { node } = w;
  await node.send(at('counter'), 'add');
  await node.pause(at('counter'));
  const other = await w.open();
  await other.resume(at('counter'));
  await other.close();
  expect(await node.rewind(at('counter'), 1)).toMatchObject({ changed: true, status: 'paused' });
});
