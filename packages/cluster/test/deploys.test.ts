import { setup } from 'vertep';
import { expect, test } from 'vitest';
import { range, settled, testCluster, until } from './harness.js';

const TYPE = 'urn:test:tally';
const chartWith = (by, more) =>
  setup({ data: () => ({ n: 0 }) }).chart({
    states: { a: { on: { add: { actions: ({ data }) => void (data.n += by) }, ...more } } },
  });

test.each(['gets them', 'leaves'])(
  'an actor whose owner lacks its functions waits, and goes on when that owner %s',
  async (mend) => {
    const [first, second] = [chartWith(1), chartWith(10, { reset: 'a' })];
    const cluster = testCluster();
    const fresh = await cluster.add('fresh');
    await fresh.node.registerType(TYPE, first);
    await fresh.node.registerType(TYPE, second, { migrate: true });
    const actors = range(20).map((key) => `${TYPE}/${key}`);
    await Promise.all(actors.map((actor) => fresh.node.send(actor, 'add')));

    const old = await cluster.add('old');
    await old.node.registerType(TYPE, first, { migrate: true });
    await settled(fresh, old);
    const actor = actors.find((each) => fresh.cluster.ownerOf(each) === old.cluster.id);
    for (const { node } of [fresh, old]) expect((await node.send(actor, 'add')).outcome).toBe('queued');
    await until(() => expect(old.logs.join()).toContain('wait for a node that has their functions'));
    expect((await fresh.node.state(actor)).data.n).toBe(10);

    await (mend === 'leaves' ? old.stop() : old.node.registerType(TYPE, second, { migrate: true }));
    await until(async () => expect((await fresh.node.state(actor)).data.n).toBe(30));
    expect(await fresh.node.deadLetters(actor)).toEqual([]);
    expect((await fresh.node.verify()).divergences).toEqual([]);
  },
);
