// Tiramemsu on its own: a price list that remembers what was true, and what was believed, at any time.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Tiramemsu } from 'vertep';
import type { View } from 'vertep/types';

const TEA = { subject: 'https://example.org/tea', predicate: 'https://example.org/price' };
const JANUARY = Date.parse('2026-01-01');
const MARCH = Date.parse('2026-03-01');
const APRIL = Date.parse('2026-04-01');

async function priceIn(view: View): Promise<string> {
  const [statement] = await view.statements(TEA);
  return statement?.quad.object.value ?? 'none';
}

const directory = await mkdtemp(join(tmpdir(), 'prices-'));
const store = await Tiramemsu.open(join(directory, 'prices.db'));
try {
  const first = await store.assert({ ...TEA, object: 3 }, { validFromMs: JANUARY });

  // News comes late: the price went up in March. One transaction ends the old price and starts the new.
  const raised = await store.transact(async (tx) => {
    await tx.correct(first, { validToMs: MARCH });
    return tx.assert({ ...TEA, object: 4 }, { validFromMs: MARCH });
  });
  console.log('January:', await priceIn(store.viewValidAt(JANUARY)));
  console.log('April:', await priceIn(store.viewValidAt(APRIL)));
  console.log(
    'April, as believed at first:',
    await priceIn(store.view({ tx: first.addedTx, validAtMs: APRIL })),
  );

  // A statement about a statement.
  await store.annotate(raised, 'https://example.org/source', 'invoice 17');
  const { rows } = await store.query(`
    PREFIX : <https://example.org/>
    SELECT ?price ?source { :tea :price ?price {| :source ?source |} }`);
  for (const { price, source } of rows) console.log(`price ${price?.value} comes from ${source?.value}`);

  // Retracting takes the annotation along, and deletes nothing.
  await store.retract(raised);
  console.log('April, after the retraction:', await priceIn(store.viewValidAt(APRIL)));
  for (const { quad, addedTx, retractedTx } of await store.history(TEA)) {
    console.log(`price ${quad.object.value}: held from transaction ${addedTx} to ${retractedTx ?? 'now'}`);
  }
} finally {
  await store.close();
  await rm(directory, { recursive: true });
}
