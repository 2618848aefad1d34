import { expect, test } from 'vitest';
import { LOG, testCluster, until } from './harness.js';

test('every member finds the actors of all, goes on from the cursor of another, and follows their changes', async () => {
  const [a, b] = await testCluster().form(['a', 'b']);
  const actors = [a.own(0), b.own(0), a.own(1), b.own(1)];
  const model = new Map();
  for (const { node } of [a, b]) {
    await node.subscribe('items', { type: LOG }, (changes) => {
      for (const { address, status, variables } of changes)
        if (status === 'erased') model.delete(address);
        else model.set(address, variables.items ?? model.get(address));
    });
  }
  for (const actor of actors) await a.node.send(actor, { name: 'add', data: actor });
  const query = { type: LOG, where: { label: 'none' }, orderBy: 'label', select: ['items'] };
  const first = await a.node.find({ ...query, limit: 2 });
  const erased = first[1].address;
  await a.node.erase(erased);
  const rest = await b.node.find({ ...query, after: first[1].cursor });
  expect([first.length, rest.length]).toEqual([2, 2]);
  expect(new Map([...first, ...rest].map(({ address, data }) => [address, data.items]))).toEqual(
    new Map(actors.map((actor) => [actor, [actor]])),
  );
  expect([await a.node.count(query), await b.node.count(query)]).toEqual([3, 3]);
  const left = actors.filter((actor) => actor !== erased);
  await until(() => expect(model).toEqual(new Map(left.map((actor) => [actor, [actor]]))));
});
