import { MemoryStore } from '@vertep/store';
import { leaseTestCases } from '@vertep/store/test-kit';
import { expect, test } from 'vitest';

for (const { name, run } of leaseTestCases) test(name, () => run(async () => new MemoryStore()));

test('a term ends on the clock that the store was given', async () => {
  let nowMs = 0;
  const { leases } = new MemoryStore({ now: () => nowMs });
  await leases.renew({ id: 'a', card: '' }, 1000);
  await leases.renew({ id: 'b', card: '' }, 9000);
  await leases.acquire('a', [{ scope: 's' }]);
  nowMs = 999;
  expect(await leases.acquire('b', [{ scope: 's' }])).toEqual([]);
  nowMs = 1000;
  expect(await leases.acquire('b', [{ scope: 's' }])).toMatchObject([{ holder: 'b', epoch: 2 }]);
});
