import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { TiramemsuBackend } from '../src/index.js';
import { addressOf, contentsOf, open, runSql, scratchDirectory, turns } from './support.js';

const A = addressOf('a');

async function filledDirectory(shards = 1) {
  const directory = scratchDirectory();
  const backend = await open(directory, { shards });
  await backend.commit([turns('a', 0, 3), turns('b', 0, 300, (n) => `b-${n}`)]);
  await backend.commit([
    { actor: A, deadLetters: [{ message: { messageId: 'd', name: 'x' }, reason: 'r', time: 1 }] },
  ]);
  const shard = backend.shardOf(A);
  await shard.correct(await shard.assert({ subject: A, predicate: 'urn:x:note', object: 'first' }), {
    object: 'second',
  });
  await backend.close();
  return { directory, file: join(directory, 'shard-0.db') };
}

test.each(['entries', 'statements', 'transactions', 'dead_letters', 'actors', 'heads', 'names', 'keyframes'])(
  'SQL run on the file cannot delete, rewrite or replace %s',
  async (table) => {
    const { file } = await filledDirectory();
    const before = await runSql(file, `SELECT * FROM ${table}`);
    const attempts = [
      `DELETE FROM ${table}`,
      `INSERT OR REPLACE INTO ${table} SELECT * FROM ${table}`,
      // An actor's count of dead letters may rise, since that only makes its writers load it again.
      ...Object.keys(before[0]!).map(
        (column) => `UPDATE OR REPLACE ${table} SET ${column} = ${column === 'letter_count' ? -1 : 77777}`,
      ),
    ];
    for (const sql of attempts) {
      await expect(runSql(file, 'PRAGMA recursive_triggers = OFF', sql), sql).rejects.toThrow('append-only');
    }
    expect(await runSql(file, `SELECT * FROM ${table}`)).toEqual(before);
  },
);

test('SQL run on the file cannot undo or backdate a retraction', async () => {
  const { file } = await filledDirectory();
  for (const change of ['NULL WHERE id = 1', '1 WHERE id = 2']) {
    await expect(runSql(file, `UPDATE statements SET retracted_tx = ${change}`)).rejects.toThrow(
      'append-only',
    );
  }
});

describe('a directory is refused by name and left untouched', () => {
  const cases: [string, string, (file: string) => unknown][] = [
    ['of a newer format', 'newer-format', (file) => runSql(file, 'PRAGMA user_version = 3')],
    ['with a text file', 'foreign-file', (file) => writeFileSync(file, 'not a database\n'.repeat(500))],
    [
      "with another program's database",
      'foreign-file',
      (file) => (rmSync(file), runSql(file, 'PRAGMA journal_mode = WAL', 'CREATE TABLE t (a)')),
    ],
    ['with an emptied file', 'corrupt', (file) => truncateSync(file, 0)],
    ['with half a file', 'corrupt', (file) => truncateSync(file, statSync(file).size / 2)],
    [
      'with a file that lacks its last byte',
      'corrupt',
      (file) => truncateSync(file, statSync(file).size - 1),
    ],
    ['with a file missing', 'corrupt', (file) => rmSync(file)],
  ];
  for (const shard of [0, 1]) {
    test.each(cases)(`%s as shard ${shard}`, async (_, code, spoil) => {
      const { directory } = await filledDirectory(2);
      const file = join(directory, `shard-${shard}.db`);
      await spoil(file);
      const before = contentsOf(directory);
      await expect(TiramemsuBackend.open(directory)).rejects.toMatchObject({
        code,
        message: expect.stringContaining(file),
      });
      expect(contentsOf(directory)).toEqual(before);
    });
  }

  test('of another shard count', async () => {
    const { directory } = await filledDirectory(2);
    const before = contentsOf(directory);
    await expect(TiramemsuBackend.open(directory, { shards: 3 })).rejects.toMatchObject({
      code: 'shard-count',
    });
    expect(contentsOf(directory)).toEqual(before);
    expect((await open(directory)).shards).toHaveLength(2);
  });

  test("with another store's shard", async () => {
    const [ours, theirs] = [await filledDirectory(2), await filledDirectory(2)];
    copyFileSync(join(theirs.directory, 'shard-1.db'), join(ours.directory, 'shard-1.db'));
    await expect(TiramemsuBackend.open(ours.directory)).rejects.toMatchObject({ code: 'foreign-file' });
  });
});

test('a flipped byte anywhere in an entry is reported, and the other actors still load', async () => {
  const { directory, file } = await filledDirectory();
  const [row] = await runSql(file, 'SELECT change || body AS text FROM entries WHERE id = 2');
  const text = row!.text as string;
  const original = readFileSync(file);
  // The table's first page keeps a dead copy from before it was split.
  const start = original.lastIndexOf(text);
  // The bytes before the text hold the time and the seal.
  for (let offset = start - 6; offset < start + text.length; offset++) {
    const damaged = Buffer.from(original);
    damaged[offset]! ^= 1 << (offset % 8);
    writeFileSync(file, damaged);
    const backend = await open(directory, { readOnly: true });
    await expect(backend.read(A, 1, 3)).rejects.toMatchObject({
      code: 'corrupt',
      message: expect.stringContaining(`Entry 2 of ${A}`),
    });
    if (offset === start)
      expect(await backend.load([A, addressOf('b')])).toMatchObject([{ code: 'corrupt' }, { head: 300 }]);
    await backend.close();
  }
});

describe('read-only', () => {
  test('makes no store', async () => {
    const directory = join(scratchDirectory(), 'absent');
    for (const options of [{ readOnly: true }, { create: false }]) {
      await expect(TiramemsuBackend.open(directory, options)).rejects.toMatchObject({ code: 'no-store' });
    }
    expect(existsSync(directory)).toBe(false);
  });

  test('reads, backs up and refuses writes, and no file appears or changes', async () => {
    const { directory } = await filledDirectory(2);
    const before = contentsOf(directory);
    const backend = await open(directory, { readOnly: true });
    expect(await backend.known([{ actor: A, messageId: 'm-2' }])).toEqual([{ as: 'entry', position: 2 }]);
    expect(await backend.shardOf(A).view().activeStates(A)).toEqual(['odd']);
    await expect(backend.commit([turns('a', 3)])).rejects.toMatchObject({ code: 'unsupported' });
    await expect(backend.clearGraph('urn:x:g')).rejects.toMatchObject({ code: 'unsupported' });
    const copy = scratchDirectory();
    await backend.backup(copy);
    expect(await (await open(copy)).head(A)).toBe(3);
    expect(readdirSync(directory)).toEqual(['shard-0.db', 'shard-1.db']);
    await backend.close();
    expect(contentsOf(directory)).toEqual(before);
  });

  test('sees writers that come later, even if they have gone again', async () => {
    const { directory } = await filledDirectory();
    const reader = await open(directory, { readOnly: true });
    expect(await reader.head(A)).toBe(3);
    const brief = await open(directory);
    await brief.commit([turns('a', 3)]);
    await brief.close();
    expect(await reader.head(A)).toBe(4);
    await (await open(directory)).commit([turns('a', 4)]);
    expect(await reader.head(A)).toBe(5);
  });
});

test('a backup refuses a directory that holds anything', async () => {
  const { directory } = await filledDirectory();
  await expect((await open()).backup(directory)).rejects.toMatchObject({ code: 'backup-target' });
});

test('close waits for a commit in flight, and later calls are refused', async () => {
  const directory = scratchDirectory();
  const backend = await open(directory);
  const commit = backend.commit([turns('a', 0)]);
  await backend.close();
  expect(await commit).toEqual([undefined]);
  await expect(backend.head(A)).rejects.toMatchObject({ code: 'storage' });
  expect(readdirSync(directory)).toEqual(['shard-0.db']);
});
