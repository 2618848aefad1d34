import { expect, test } from 'vitest';
import { COUNTER, at, world, wrap } from './world.js';

test("a large write does not hold up the commits of other actors, and its actor's next turn follows it", async () => {
  const w = await world({ counter: COUNTER });
  const [large, small] = [at('counter', 'large'), at('counter', 'small')];
  let begin, release;
  const begun = new Promise((resolve) => (begin = resolve));
  const released = new Promise((resolve) => (release = resolve));
  const commit = async (writes) => {
    if (writes.some(({ actor }) => actor === large)) await (begin(), released);
    return w.storage.commit(writes);
  };
  await w.restart({ storage: wrap(w.storage, { commit }) });
  const first = w.node.send(large, { name: 'add', data: '.'.repeat(600_000) });
  await begun;
  const second = w.node.send(large, 'add');
  for (const position of [1, 2]) expect(await w.node.send(small, 'add')).toMatchObject({ position });
  release();
  expect(await Promise.all([first, second])).toMatchObject([{ position: 1 }, { position: 2 }]);
});
