import { expect, test } from 'vitest';
import { run } from '../run.js';

test('a buyer, and a supplier behind a relay, agree on a price and share a note', async () => {
  expect(await run('federation/main.ts')).toEqual([
    'buyer: asked for 100 teapots, while the supplier is away',
    'buyer: agreed at 1100',
    'supplier: confirmed at 1100',
    "supplier: the customer is the buyer's DID",
    'both notes: Gate 3, before noon. Four crates.',
  ]);
});
