import { MemoryStore } from '@vertep/store';
import { describe, expect, test } from 'vitest';
import { compareWithMemory } from '../src/model/compare.js';
import { comparePostgres, compareTiramemsu } from '../src/model/stores.js';
import { Difference } from '../src/model/twin/twin.js';
import { hasPostgres, startPostgres } from '../src/programs/postgres.js';

const EVENTFUL = {
  erasures: expect.any(Number),
  compactions: expect.any(Number),
  reopenings: expect.any(Number),
};

describe('a real store answers as the memory store does', { timeout: 240_000 }, () => {
  test.each([
    [1, 9],
    [1, 6],
    [3, 1],
    [3, 4],
  ])('tiramemsu with %i shards, seed %i', async (shards, seed) => {
    expect(await compareTiramemsu(shards, seed)).toMatchObject(EVENTFUL);
  });

  test.runIf(hasPostgres())('PostgreSQL', async () => {
    await using server = await startPostgres({ fsync: 'off' });
    for (const seed of [2, 5]) expect(await comparePostgres(server.url, seed)).toMatchObject(EVENTFUL);
  });
});

describe('the comparison catches a store that', () => {
  const dropping = (field) => (commit) => (writes) =>
    commit(writes.map((write) => ({ ...write, [field]: undefined })));

  test.each([
    ['ignores fences', (store) => [store, 'commit', dropping('fencing')]],
    ['keeps retired dead letters', (store) => [store, 'commit', dropping('retireDeadLetters')]],
    ['keeps finished tasks', (store) => [store, 'commit', dropping('removeTasks')]],
    [
      'forgets ids when it compacts',
      (store) => [store.deletion, 'compact', (compact) => (all) => compact({ ...all, ids: [] })],
    ],
    [
      'offers jobs in another order',
      (store) => [store.jobs, 'due', (due) => async (query) => (await due(query)).reverse()],
    ],
    [
      'reads a feed past its end',
      (store) => [store.feeds, 'read', (read) => (query) => read({ ...query, until: undefined })],
    ],
    [
      'searches in one direction',
      (store) => [
        store.search,
        'find',
        (find) => (filter, page) => find(filter, { ...page, descending: false }),
      ],
    ],
  ])('%s', async (_, faultOf) => {
    async function runSeeds() {
      for (let seed = 1; seed <= 10; seed++) {
        const store = new MemoryStore();
        const [part, name, spoil] = faultOf(store);
        part[name] = spoil(part[name].bind(part));
        await compareWithMemory(async () => store, seed, 120);
      }
    }
    await expect(runSeeds()).rejects.toThrow(Difference);
  });
});
