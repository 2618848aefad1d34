import { join } from 'node:path';
import { literal, namedNode, quad } from '@vertep/rdf';
import { expect, onTestFinished, test } from 'vitest';
import { Tiramemsu } from '../src/index.js';
import { scratchDirectory } from './support.js';

const price = (object: number) => ({ subject: 'urn:x:tea', predicate: 'urn:x:price', object });
const objectsOf = async (view) => (await view.statements()).map(({ quad }) => quad.object.value);

async function openStore(now?: () => number, path = join(scratchDirectory(), 'a #?% name.db')) {
  const store = await Tiramemsu.open(path, { now });
  onTestFinished(() => store.close());
  return store;
}

test('a corrected statement stays in earlier views and in the history', async () => {
  const store = await openStore();
  const first = await store.assert(price(3));
  const second = await store.correct(first, { object: 4 });
  await store.retract(second);
  const views = [0, 1, 2, 3].map((tx) => objectsOf(store.viewAsOf(tx)));
  expect(await Promise.all(views)).toEqual([[], ['3'], ['4'], []]);
  expect(await store.history({ subject: 'urn:x:tea' })).toMatchObject([
    { addedTx: 1, retractedTx: 2 },
    { addedTx: 2, retractedTx: 3 },
  ]);
});

test('the two time axes are independent', async () => {
  const store = await openStore();
  const believed = await store.assert(price(3), { validFromMs: 100 });
  await store.transact(async (tx) => {
    await tx.correct(believed, { validToMs: 200 });
    await tx.assert(price(4), { validFromMs: 200 });
  });
  const views = [99, 100, 199, 200].map((validAtMs) => objectsOf(store.viewValidAt(validAtMs)));
  expect(await Promise.all(views)).toEqual([[], ['3'], ['3'], ['4']]);
  expect(await objectsOf(store.view({ tx: believed.addedTx, validAtMs: 200 }))).toEqual(['3']);
});

test('transaction times never decrease, and a view by time finds the last transaction at or before it', async () => {
  const times = [10, 20, 20, 5, 40, 50, 60];
  const store = await openStore(() => times.shift()!);
  for (let i = 0; i < 7; i++) await store.assert(price(i));
  expect((await store.transactions()).map(({ timeMs }) => timeMs)).toEqual([10, 20, 20, 20, 40, 50, 60]);
  expect(await store.transactions({ after: 4, limit: 1 })).toEqual([{ id: 5, timeMs: 40 }]);
  const counts = [9, 10, 20, 39, 50, 1e15].map(
    async (ms) => (await objectsOf(store.viewAsOfTime(ms))).length,
  );
  expect(await Promise.all(counts)).toEqual([0, 1, 4, 4, 6, 7]);
});

test('asserting what holds already adds no statement', async () => {
  const store = await openStore();
  const [a, b] = await store.transact((tx) => Promise.all([tx.assert(price(3)), tx.assert(price(3))]));
  expect(b.id).toBe(a.id);
});

test('SPARQL finds a statement about a statement, and it falls with what it rests on', async () => {
  const store = await openStore();
  const statement = await store.assert(price(3));
  const source = await store.annotate(statement, 'urn:x:source', 'the menu');
  await store.annotate(source, 'urn:x:confidence', 0.5);
  const unrelated = await store.assert(price(9));
  const { rows } = await store.query('SELECT * { ?s <urn:x:price> ?price {| <urn:x:source> ?source |} }');
  expect(rows.map((row) => [row.price!.value, row.source!.value])).toEqual([['3', 'the menu']]);
  expect(await store.retract(statement)).toHaveLength(5);
  expect(await store.view().statements()).toMatchObject([{ id: unrelated.id }]);
});

test('a transaction that throws keeps nothing, and reads never see it', async () => {
  const store = await openStore();
  let leaked;
  const failing = store.transact(async (tx) => {
    leaked = tx;
    await tx.assert(price(3));
    expect(await objectsOf(store.view())).toEqual([]);
    throw new Error('changed my mind');
  });
  await expect(failing).rejects.toThrow('changed my mind');
  await expect(leaked.assert(price(5))).rejects.toMatchObject({ code: 'storage' });
  expect(await store.lastTransaction()).toBe(0);
  await store.assert(price(4));
  expect(await objectsOf(store.view())).toEqual(['4']);
});

test('any term comes back as it went in, after a reopening', async () => {
  const path = join(scratchDirectory(), 'terms.db');
  const [s, p] = [namedNode('urn:x:s'), namedNode('urn:x:p')];
  const objects = [
    literal('a\0b\ud800"\n\x01\x10😀'),
    literal('thé', 'fr'),
    literal(''),
    s,
    quad(s, p, literal('x')),
  ];
  const quads = objects.map((object) => quad(s, p, object, namedNode('urn:x:g')));
  const writer = await openStore(undefined, path);
  for (const each of quads) await writer.assert(each);
  await writer.close();
  const store = await openStore(undefined, path);
  for (const each of quads) {
    const found = await store.view().statements({ object: each.object });
    expect(found.map(({ quad }) => quad.equals(each))).toEqual([true]);
  }
});

test('mistakes are refused by name', async () => {
  const store = await openStore();
  const gone = await store.assert(price(3));
  await store.retract(gone);
  const refusals = [
    [() => store.retract(gone), 'no-such-statement'],
    [() => store.correct(99, { object: 1 }), 'no-such-statement'],
    [() => store.assert(price(1), { support: gone }), 'no-such-statement'],
    [() => store.assert({ ...price(1), subject: 'tea pot' }), 'invalid-statement'],
    [() => store.assert({ ...price(1), object: new Date(NaN) }), 'invalid-statement'],
    [() => store.assert(price(1), { validFromMs: 2, validToMs: 2 }), 'invalid-time'],
    [async () => store.viewAsOfTime(NaN), 'invalid-time'],
  ] as const;
  for (const [call, code] of refusals) await expect(call()).rejects.toMatchObject({ code });
  expect(await store.lastTransaction()).toBe(2);
});
