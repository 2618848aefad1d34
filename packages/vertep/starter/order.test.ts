import assert from 'node:assert/strict';
import { type TestContext, test } from 'node:test';
import { MemoryStore, Shell, createNode } from 'vertep';
import { ORDER, order } from './order.js';

const DAY_MS = 86_400_000;

/** The real runtime, in memory and on a clock that moves only when told to. */
async function startOrder(context: TestContext) {
  const { shell } = Shell.virtualTime(Date.UTC(2030, 0, 1));
  const node = createNode({ storage: new MemoryStore(), shell });
  context.after(() => node.close());
  const orders = await node.host(ORDER, order);
  await node.start();
  return { node, actor: orders.get('42') };
}

await test('an order is charged for its items', async (context) => {
  const { node, actor } = await startOrder(context);
  await actor.send({ name: 'add', data: { price: 30 } });
  await actor.send('pay');
  await node.runUntilIdle();
  const { configuration, data } = await actor.state();
  assert.deepEqual(configuration, ['paid']);
  assert.equal(data.total, 30);
});

await test('an unpaid order expires after two days', async (context) => {
  const { node, actor } = await startOrder(context);
  await actor.send({ name: 'add', data: { price: 30 } });
  await node.runFor(DAY_MS);
  assert.deepEqual((await actor.state()).configuration, ['open']);
  await node.runFor(DAY_MS);
  assert.deepEqual((await actor.state()).configuration, ['expired']);
});
