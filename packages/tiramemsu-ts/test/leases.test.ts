import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { leaseTestCases, triageTestCases } from '@vertep/store/test-kit';
import { afterAll, expect, test } from 'vitest';
import { TiramemsuBackend } from '../src/index.js';

const root = mkdtempSync(join(tmpdir(), 'vertep-leases-'));
afterAll(() => rmSync(root, { recursive: true }));
const newDirectory = () => mkdtempSync(join(root, 'store-'));

for (const { name, run } of [...leaseTestCases, ...triageTestCases]) {
  test(name, () => run(() => TiramemsuBackend.open(newDirectory(), { shards: 3 })));
}

test('backends that open a directory together agree on its identity and on who holds a lease', async () => {
  const directory = newDirectory();
  const backends = await Promise.all([0, 1, 2].map(() => TiramemsuBackend.open(directory)));
  const answers = await Promise.all(
    backends.map(async ({ leases }, index) => {
      const { id } = await leases.identity({ id: `store ${index}`, shardCount: 4 });
      await leases.renew({ id: `m${index}`, card: '' }, 60_000);
      return { id, granted: await leases.acquire(`m${index}`, [{ scope: 's' }]) };
    }),
  );
  expect(new Set(answers.map(({ id }) => id)).size).toBe(1);
  expect(answers.flatMap(({ granted }) => granted)).toHaveLength(1);
  await Promise.all(backends.map((backend) => backend.close()));
});

test('a read-only backend sees members as they come, makes no file, and changes no lease', async () => {
  const directory = newDirectory();
  await (await TiramemsuBackend.open(directory)).close();
  const files = readdirSync(directory);
  await using reader = await TiramemsuBackend.open(directory, { readOnly: true });
  expect(await reader.leases.view(0)).toMatchObject({ members: [], leases: [] });
  expect(readdirSync(directory)).toEqual(files);

  await using writer = await TiramemsuBackend.open(directory);
  await writer.leases.renew({ id: 'm', card: '' }, 60_000);
  await writer.leases.acquire('m', [{ scope: 's' }]);
  expect(await reader.leases.view(0)).toMatchObject({ members: [{ id: 'm' }], leases: [{ holder: 'm' }] });
  await expect(reader.leases.evict('m')).rejects.toMatchObject({ code: 'unsupported' });
});
