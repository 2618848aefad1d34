import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from './command.js';

const STORE = new URL('../../../verification/test/stores/0.1.0/diverged/tiramemsu', import.meta.url);

test('repair shows what differs, and then mends every actor that verify names', async () => {
  const { folder, run, json } = workspace();
  cpSync(STORE, join(folder, 'vertep-data'), { recursive: true });
  await run('upgrade');
  expect(await run('repair', '--all', '--dry-run')).toMatchObject({
    code: 0,
    out: expect.stringContaining('Would repair 3 actors.'),
  });
  expect(await run('state', 'loan/plain')).toMatchObject({ err: expect.stringContaining('vertep repair') });
  expect(await json('repair', 'loan/plain')).toMatchObject({ repaired: true });
  expect((await run('repair', '--all')).out).toMatch(/in the store.*Repaired 2 actors/s);
  expect((await run('verify')).code).toBe(0);
});

test('run shows the error of a turn that is rolled back, and fails', async () => {
  const { code, out, err } = await workspace().pipe('pay\n', 'run', 'order.scxml');
  expect(out).toMatch(/2 {2}pay → open\n {3}error in open: /);
  expect(err).toContain('pay is a dead letter: error');
  expect(code).toBe(1);
});
