import { MemoryStore, StorageError } from 'vertep';
import { expect, test, vi } from 'vitest';
import { world, wrap } from './world.js';

const WORKER = 'urn:worker:late';

/** A started node, whose store calls `before` each time that it is told of a worker. */
function worldWhereDeclaring(before) {
  const inner = new MemoryStore();
  const declare = async (names) => (await before(), inner.jobs.declare(names));
  return world({}, { storage: wrap(inner, { jobs: wrap(inner.jobs, { declare }) }) });
}

test('a worker that is registered after the start is declared although the store fails at first', async () => {
  const w = await worldWhereDeclaring(vi.fn().mockRejectedValueOnce(new StorageError('Down.')));
  w.node.registerWorker(WORKER, { poolSize: 2 }, () => 'done');
  await w.node.runFor(1000);
  expect(await w.node.storage.jobs.workers()).toMatchObject([{ name: WORKER }]);
  expect(w.logs).toEqual([expect.stringMatching(/^warn: .*will be retried/)]);
});

test('its rate limit holds from its first job', async () => {
  const w = await worldWhereDeclaring(async () => {
    for (let round = 0; round < 50; round++) await new Promise((resolve) => setImmediate(resolve));
  });
  const handler = vi.fn();
  w.node.registerWorker(WORKER, { poolSize: 2, rateLimit: { limit: 2, perMs: 1000 } }, handler);
  await Promise.all([1, 2, 3, 4, 5, 6].map(() => w.node.send(WORKER, 'job')));
  await w.node.runUntilIdle();
  expect(handler).toHaveBeenCalledTimes(2);
});
