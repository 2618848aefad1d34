import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fnv1a } from '@vertep/primitives';
import { expect, test, vi } from 'vitest';
import { KeyFilter } from '../src/journal/key-filter.js';
import { addressOf, open, runSql, scratchDirectory, turns } from './support.js';

const INDEXED = 65_536;
const idOf = (n) => `${fnv1a(String(n))}-x`;
const indexedUpTo = async (directory) =>
  (await runSql(join(directory, 'shard-0.db'), 'SELECT last_entry FROM message_index_extent'))[0].last_entry;

/** Looks up every `step`th position, and expects those up to the head to be found. */
async function expectKnown(backend, head, last, step) {
  const positions = Array.from({ length: Math.floor(last / step) }, (_, i) => (i + 1) * step);
  const found = await backend.known(positions.map((n) => ({ actor: addressOf('a'), messageId: idOf(n) })));
  expect(found.map((known) => known?.position)).toEqual(positions.map((n) => (n <= head ? n : undefined)));
}

test('a filter passes every key that it was given, and few others', () => {
  for (const keyOf of [(n) => fnv1a(String(n)) | 0, (n) => n - 5000]) {
    const filter = new KeyFilter(10_000);
    const keys = Array.from({ length: 20_000 }, (_, n) => keyOf(n));
    for (const key of keys.slice(0, 10_000)) filter.add(key);
    expect(keys.slice(0, 10_000).every((key) => filter.mayHave(key))).toBe(true);
    expect(keys.slice(10_000).filter((key) => filter.mayHave(key)).length).toBeLessThan(1000);
  }
});

test('ids are found while a process reads the index, after it has, and after the index has grown behind its back', async () => {
  const directory = scratchDirectory();
  const writer = await open(directory);
  const grow = async (from, to) => {
    for (let head = from; head < to; head += 5000) await writer.commit([turns('a', head, 5000, idOf)]);
    await vi.waitFor(async () => expect(to - (await indexedUpTo(directory))).toBeLessThan(INDEXED), 30_000);
  };
  await grow(0, 70_000);
  const reader = await open(directory);
  // Each round reads about a quarter of the index.
  for (let round = 0; round < 7; round++) await expectKnown(reader, 70_000, 80_000, 71 + round);
  await grow(70_000, 75_000);
  await expectKnown(reader, 75_000, 80_000, 97);
  await grow(75_000, 140_000);
  await expectKnown(reader, 140_000, 150_000, 211);
}, 60_000);

test('the entries that a refused commit took along reach the index all the same', async () => {
  const directory = scratchDirectory();
  const backend = await open(directory);
  for (let head = 0; head < 70_000; head += 5000) await backend.commit([turns('a', head, 5000, idOf)]);
  while ((await indexedUpTo(directory)) === 0)
    expect(await backend.commit([turns('b', 1, 500)])).toMatchObject([{ code: 'conflict' }]);
  const file = join(directory, 'shard-0.db');
  expect(await runSql(file, 'SELECT count(*) AS n FROM message_index')).toEqual([{ n: INDEXED }]);
}, 60_000);

test('a damaged page of the index fails only the look-ups that need it, and no commit', async () => {
  const directory = scratchDirectory();
  const file = join(directory, 'shard-0.db');
  const first = await open(directory);
  for (let head = 0; head < 70_000; head += 5000) await first.commit([turns('a', head, 5000, idOf)]);
  await vi.waitFor(async () => expect(await indexedUpTo(directory)).toBe(INDEXED), 30_000);
  await first.close();
  const [{ pgoffset }] = await runSql(
    file,
    "SELECT pgoffset FROM dbstat WHERE name = 'message_index' AND pagetype = 'leaf' ORDER BY path LIMIT 1",
  );
  writeFileSync(file, readFileSync(file).fill(0xff, pgoffset, pgoffset + 1));

  const warnings = [];
  const backend = await open(directory, { logger: { info() {}, warn: (text) => warnings.push(text) } });
  const positions = Array.from({ length: 200 }, (_, i) => (i + 1) * 300);
  const outcomes = await Promise.allSettled(
    positions.map((n) => backend.known([{ actor: addressOf('a'), messageId: idOf(n) }])),
  );
  const others = outcomes.filter(({ value }, i) => value?.[0]?.position !== positions[i]);
  expect(others.length).toBeLessThan(10);
  expect(others.map(({ reason }) => reason?.code)).toEqual(others.map(() => 'corrupt'));
  expect(warnings).toEqual([expect.stringContaining('cannot be read in full')]);

  // The second warning says that the index could not be extended.
  for (let head = 70_000; warnings.length < 2; head += 1000)
    expect(await backend.commit([turns('a', head, 1000, idOf)])).toEqual([undefined]);
  expect(warnings[1]).toContain('Indexing message ids failed');
}, 60_000);

test('ids are found after the directory of an open store has been moved', async () => {
  const directory = join(scratchDirectory(), 'store');
  const backend = await open(directory);
  await backend.commit([turns('a', 0, 10, idOf)]);
  await backend.head(addressOf('a'));
  renameSync(directory, `${directory}-moved`);
  await expectKnown(backend, 10, 20, 1);
  renameSync(`${directory}-moved`, directory);
});
