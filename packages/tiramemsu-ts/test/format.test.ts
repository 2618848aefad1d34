// What the format allows, and what the store does with it. These files are changed by SQL, as any client could.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Connection } from '../src/sqlite/connection.js';
import { addressOf, open, runSql, scratchDirectory, turns } from './support.js';

const [A, B] = [addressOf('a'), addressOf('b')];

/** A is actor 1, with the entries 1 to 5. B is actor 2, with 6 to 8. */
async function filled() {
  const directory = scratchDirectory();
  const backend = await open(directory);
  await backend.commit([turns('a', 0, 5), turns('b', 0, 3)]);
  const run = (...statements: string[]) => runSql(join(directory, 'shard-0.db'), ...statements);
  const refuses = (sql: string) => expect(run(sql), sql).rejects.toThrow('append-only');
  return { backend, directory, run, refuses };
}

const TOMBSTONE = `INSERT INTO tombstones VALUES (x'0b', NULL, 2)`;
const ERASURE = `INSERT INTO erasures (address_hash, after_entry, actor) VALUES (x'0b', 8, 2)`;
const ERASE_ROWS = [
  ...['entries', 'heads', 'profiles', 'active_states', 'variables'].map(
    (table) => `DELETE FROM ${table} WHERE actor = 2`,
  ),
  'DELETE FROM actors WHERE id = 2',
];

test('only the entries before the recorded start of a journal can be deleted', async () => {
  const { backend, run, refuses } = await filled();
  await refuses(`INSERT INTO journal_starts VALUES (1, 6, 1, 1000, '')`);
  await run(`INSERT INTO journal_starts VALUES (1, 3, 1, 1000, '')`, 'DELETE FROM entries WHERE id < 3');
  await refuses('DELETE FROM entries WHERE id = 3');
  await refuses('DELETE FROM entries WHERE id = 6');
  await refuses('UPDATE journal_starts SET position = 2');
  await refuses('DELETE FROM journal_starts');
  expect((await backend.read(A, 3, 9)).map(({ position }) => position)).toEqual([3, 4, 5]);
});

test('what a compaction kept cannot be deleted, and the past before it is refused', async () => {
  const { backend, directory, refuses } = await filled();
  const asked = ['m-1', 'm-2', 'm-3'].map((messageId) => ({ actor: A, messageId }));
  await backend.known(asked);
  const ids = [{ stem: '#m-', last: 1, count: 1, position: 1, untilMs: null }];
  const snapshot = { position: 2, body: '' };
  await backend.deletion.compact({
    actor: A,
    first: 1,
    generation: 0,
    snapshot,
    note: '',
    ids,
    receivers: [B],
    nowMs: 0,
  });
  for (const table of ['kept_message_ids', 'kept_receivers', 'snapshots', 'keyframes'])
    await refuses(`DELETE FROM ${table}`);
  for (const store of [backend, await open(directory)])
    expect(await store.known(asked)).toEqual([
      { as: 'entry', position: 1 },
      undefined,
      { as: 'entry', position: 3 },
    ]);
  const stateAt = (validAtMs: number) => backend.shardOf(A).view({ validAtMs }).state(A);
  expect([await stateAt(999), (await stateAt(3000))?.variables.get('count')]).toEqual([undefined, 3]);
  await expect(stateAt(1000)).rejects.toMatchObject({ code: 'compacted', first: 3 });
  await expect(
    backend.view({ validAtMs: 1000 }).query('SELECT * { GRAPH ?g { ?s ?p ?o } }'),
  ).rejects.toMatchObject({ code: 'compacted' });
});

test('an erasure needs a tombstone, covers one actor, and ends with it', async () => {
  const { backend, run, refuses } = await filled();
  await refuses(ERASURE);
  await run(TOMBSTONE, ERASURE);
  await refuses('DELETE FROM entries WHERE actor = 1');
  await refuses('DELETE FROM erasures');
  await run(...ERASE_ROWS);
  await refuses('DELETE FROM tombstones');
  // The next actor gets the number of the erased one.
  await backend.commit([turns('c', 0)]);
  await refuses('DELETE FROM entries WHERE actor = 2');
  expect([await backend.head(A), await backend.head(B)]).toEqual([5, 0]);
});

test('the commit order gives no id twice, even when the newest entries have been deleted', async () => {
  const { backend, run } = await filled();
  await run(TOMBSTONE, ERASURE, ...ERASE_ROWS);
  await backend.commit([turns('a', 5, 2)]);
  expect(await run('SELECT id FROM entries WHERE id > 5')).toEqual([{ id: 9 }, { id: 10 }]);
  expect(await backend.read(A, 1, 9)).toHaveLength(7);
  expect(await backend.known([{ actor: A, messageId: 'm-6' }])).toEqual([{ as: 'entry', position: 6 }]);
});

test('a view by time is right when transactions have been deleted', async () => {
  const directory = scratchDirectory();
  let nowMs = 0;
  const backend = await open(directory, { now: () => ++nowMs });
  for (let i = 0; i < 12; i++)
    await backend.commit([turns(i % 4 ? 'b' : 'a', await backend.head(i % 4 ? B : A))]);
  const file = join(directory, 'shard-0.db');
  const positions = () =>
    Promise.all(
      Array.from(
        { length: 13 },
        async (_, ms) => (await backend.shardOf(A).viewAsOfTime(ms).state(A))?.position,
      ),
    );
  const before = await positions();
  await expect(runSql(file, 'DELETE FROM transactions WHERE id = 2')).rejects.toThrow('append-only');
  await backend.deletion.beginErasures([{ actor: B, reusable: false }], 0);
  await backend.deletion.purge([B]);
  expect(await runSql(file, 'SELECT id FROM transactions')).toEqual([1, 5, 9, 12].map((id) => ({ id })));
  expect(new Set(before).size).toBe(4);
  expect(await positions()).toEqual(before);
});

test("a new store's directories and files are its owner's alone", async ({ skip }) => {
  skip(process.platform === 'win32', 'Windows has no modes.');
  const umask = process.umask(0);
  onTestFinished(() => void process.umask(umask));
  const parent = scratchDirectory();
  const backend = await open(join(parent, 'store'));
  await backend.commit([turns('a', 0)]);
  await backend.leases.renew({ id: 'm', card: '' }, 1000);
  await backend.backup(join(parent, 'backup'));
  const names = readdirSync(parent, { recursive: true });
  expect(Object.fromEntries(names.map((name) => [name, statSync(join(parent, name)).mode & 0o777]))).toEqual({
    store: 0o700,
    'store/shard-0.db': 0o600,
    'store/shard-0.db-wal': 0o600,
    'store/shard-0.db-shm': 0o600,
    'store/leases.db': 0o600,
    'store/leases.db-wal': 0o600,
    'store/leases.db-shm': 0o600,
    backup: 0o700,
    'backup/shard-0.db': 0o600,
  });
});

test("every connection flushes the drive's cache when it syncs", async () => {
  const connection = new Connection(join(scratchDirectory(), 'any.db'), { mode: 'create', lockTimeoutMs: 0 });
  onTestFinished(() => connection.close());
  expect(await connection.all('SELECT * FROM pragma_fullfsync, pragma_checkpoint_fullfsync')).toEqual([
    { fullfsync: 1, checkpoint_fullfsync: 1 },
  ]);
});
