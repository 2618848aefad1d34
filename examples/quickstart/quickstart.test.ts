import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('the quickstart ships an order, and shows its past both ways', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    fileURLToPath(new URL('main.js', import.meta.url)),
  ]);
  expect(stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^chart version urn:vertep:chart:sha256:[0-9a-f]{64}$/),
    'now: ["shipped"] after 2 entries',
    'entry 1: pay (timers scheduled: 1)',
    'entry 2: ship (timers scheduled: 0)',
    'as of entry 1: ["paid"]',
    'tiramemsu tx 1: in ["paid"]',
    'tiramemsu tx 2: in ["shipped"]',
  ]);
});
