import { expect, test } from 'vitest';
import { run } from '../run.js';

test('the price list answers on both time axes', async () => {
  expect(await run('tiramemsu/prices.ts')).toEqual([
    'January: 3',
    'April: 4',
    'April, as believed at first: 3',
    'price 4 comes from invoice 17',
    'April, after the retraction: none',
    'price 3: held from transaction 1 to 2',
    'price 3: held from transaction 2 to now',
    'price 4: held from transaction 2 to 4',
  ]);
});
