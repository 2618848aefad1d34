import { expect, test } from 'vitest';
import { run } from '../run.js';

test('the quickstart ships an order, and shows its past both ways', async () => {
  expect(await run('quickstart/main.ts')).toEqual([
    expect.stringMatching(/^chart version urn:vertep:chart:sha256:[0-9a-f]{64}$/),
    'now: ["shipped"] after 2 entries',
    'entry 1: pay (timers scheduled: 1)',
    'entry 2: ship (timers scheduled: 0)',
    'as of entry 1: ["paid"]',
    'tiramemsu tx 1: in ["paid"]',
    'tiramemsu tx 2: in ["shipped"]',
  ]);
});
