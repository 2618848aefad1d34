import { expect, test } from 'vitest';
import { run } from '../run.js';

test('an XState order moves in, is charged once, and keeps its child and its timer over a restart', async () => {
  expect(await run('xstate/main.ts')).toEqual([
    'mail to c7: Thank you for your order.',
    'payments: 25',
    'mail to c7: Your parcel is late.',
    'delivered, with the receipt for 25',
    'total at entry 1: 20',
  ]);
});
