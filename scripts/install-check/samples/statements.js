// Tiramemsu with no runtime installed.
import assert from 'node:assert/strict';
import { Tiramemsu } from '@vertep/tiramemsu-ts';

const store = await Tiramemsu.open('prices.db');
await store.assert({ subject: 'https://example.org/tea', predicate: 'https://example.org/price', object: 3 });
const { rows } = await store.query('SELECT ?price { ?item <https://example.org/price> ?price }');
assert.equal(rows[0].price.value, '3');
await store.close();
