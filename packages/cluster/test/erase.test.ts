import { expect, test } from 'vitest';
import { LOG, testCluster, until } from './harness.js';

const add = (data) => ({ name: 'add', data });

test('an actor that runs on another member is erased, and its senders on every member are refused', async () => {
  const [a, b] = await testCluster().form(['a', 'b']);
  const [actor, sender] = [b.own(), a.own()];
  await a.node.send(actor, add(1));
  expect(await a.node.erase(actor)).toEqual({ entries: 1, sentTo: [] });
  for (const { node } of [a, b]) {
    expect((await node.state(actor)).status).toBe('erased');
    await expect(node.send(actor, add(2))).rejects.toMatchObject({ code: 'erased' });
  }
  await a.node.send(sender, { name: 'relay', data: { to: actor, item: 3 } });
  await until(async () => expect(await a.items(sender)).toEqual(['error.communication']));
  expect(b.node.activeActors).toBe(0);
});

test('a placed actor that is erased for reuse starts afresh with its shard', async () => {
  const cluster = testCluster();
  const [a, b] = await cluster.form(['a', 'b'], { spawnable: [LOG] });
  const actor = a.own();
  await a.node.spawn(actor, { on: 'b' });
  await a.node.send(actor, add('old'));
  await a.node.erase(actor, { reusable: true });
  await b.node.send(actor, add('new'));
  await until(async () =>
    expect([await a.items(actor), b.cluster.ownerOf(actor)]).toEqual([['new'], a.cluster.id]),
  );
  expect(JSON.stringify(await cluster.store.leases.view(1))).not.toContain(actor);
});
