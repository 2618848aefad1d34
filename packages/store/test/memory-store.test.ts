import { MemoryStore } from '@vertep/sparql';
import { queryTestCases, storeTestCases } from '@vertep/store/test-kit';
import { describe, expect, test } from 'vitest';

describe.each([true, false])('with fencing %s', (fencing) => {
  for (const { name, run } of storeTestCases) test(name, () => run(async () => new MemoryStore({ fencing })));
});

describe('queries', () => {
  for (const { name, run } of queryTestCases) test(name, () => run(async () => new MemoryStore()));
});

test('the test kit fails a store that ignores the expected position', async () => {
  class Careless extends MemoryStore {
    async commit(writes) {
      return (await super.commit(writes)).map(() => undefined);
    }
  }
  const { run } = storeTestCases.find(({ name }) => name.includes('is a conflict'));
  await expect(run(async () => new Careless())).rejects.toMatchObject({ code: 'contract-broken' });
});

test('100,000 timers are paged in due order while they are removed', async () => {
  const store = new MemoryStore();
  const writes = Array.from({ length: 100_000 }, (_, index) => ({
    actor: `https://example.org/charts/order/${index}`,
    putTasks: [{ kind: 'timer', id: 't', dueAtMs: (index * 7919) % 100_000, body: '{}' }],
  }));
  await store.commit(writes);
  const dueTimes = [];
  for (
    let page = [];
    (page = await store.due({ untilMs: Infinity, limit: 300, after: page.at(-1) })).length;
  ) {
    dueTimes.push(...page.map(({ dueAtMs }) => dueAtMs));
    await store.commit(page.map((task) => ({ actor: task.actor, removeTasks: [task] })));
  }
  expect(dueTimes).toEqual(writes.map((_, index) => index));
  expect(await store.due({ untilMs: Infinity, limit: 1 })).toEqual([]);
});

test('the data outlives close', async () => {
  const store = new MemoryStore();
  const task = { kind: 'work', id: 'w', dueAtMs: 1, body: '{}' };
  await store.commit([{ actor: 'urn:example:a', putTasks: [task] }]);
  await store.close();
  expect(await store.tasks('urn:example:a', 'work')).toEqual([task]);
});

test('without the query package, a query is refused with the import to use', async () => {
  const { MemoryStore: JournalsOnly } = await import('@vertep/store');
  await expect(new JournalsOnly().query('ASK {}')).rejects.toMatchObject({
    code: 'unsupported',
    message: expect.stringContaining('@vertep/sparql'),
  });
});
