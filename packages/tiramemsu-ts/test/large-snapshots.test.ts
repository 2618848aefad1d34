import { expect, test } from 'vitest';
import { Connection } from '../src/sqlite/connection.js';
import { addressOf, open, scratchDirectory, turns } from './support.js';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const actor = addressOf('large');
/** Pieces end inside surrogate pairs. */
const snapshotAt = (position: number) => ({ position, body: `${position}\0"${'😀'.repeat(400_000)}` });

async function piecePositions(directory: string) {
  const positions: number[] = [];
  for (const name of readdirSync(directory).filter((each) => /\.(db|sqlite3?)$/.test(each))) {
    const file = new Connection(join(directory, name), { mode: 'observe', lockTimeoutMs: 1000 });
    if ((await file.all("SELECT 1 FROM sqlite_schema WHERE name = 'snapshot_pieces'")).length > 0) {
      const rows = await file.all<{ position: number }>(
        'SELECT DISTINCT position FROM snapshot_pieces ORDER BY 1',
      );
      positions.push(...rows.map(({ position }) => position));
    }
    await file.close();
  }
  return positions;
}

test('a large snapshot reads back whole, and leaves no pieces once it is replaced or refused', async () => {
  const directory = scratchDirectory();
  const store = await open(directory);
  for (const position of [1, 2, 3, 4]) {
    await store.commit([{ ...turns('large', position - 1), snapshot: snapshotAt(position) }]);
    expect((await store.snapshot(actor, position))?.body === snapshotAt(position).body).toBe(true);
  }
  expect((await store.load([actor]))[0]!.snapshot?.body === snapshotAt(4).body).toBe(true);
  const [refusal] = await store.commit([{ ...turns('large', 8), snapshot: snapshotAt(9) }]);
  expect(refusal?.code).toBe('conflict');
  expect(await piecePositions(directory)).toEqual([3, 4]);
  for (const position of [5, 6])
    await store.commit([{ ...turns('large', position - 1), snapshot: { position, body: 'small' } }]);
  expect(await piecePositions(directory)).toEqual([]);
});

test('other commits pass while a large snapshot is written', async () => {
  const store = await open(undefined, { shards: 1 });
  await store.commit([turns('large', 0), turns('small', 0)]);
  const ended: string[] = [];
  await Promise.all([
    store.commit([{ actor, snapshot: snapshotAt(1) }]).then(() => ended.push('large')),
    store.commit([turns('small', 1)]).then(() => ended.push('small')),
  ]);
  expect(ended).toEqual(['small', 'large']);
});
