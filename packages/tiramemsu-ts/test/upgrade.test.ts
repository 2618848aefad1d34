import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { Tiramemsu } from '../src/index.js';
import { contentsOf, open, rawConnection, runSql, scratchDirectory, turns } from './support.js';

const RELEASED = new URL('../../verification/test/stores/0.1.0/cases/tiramemsu', import.meta.url);
const OPENER = fileURLToPath(new URL('opener.mjs', import.meta.url));
const LONG = 'https://example.org/charts/counter/long';
const quiet = { logger: { info() {} } };

const filesIn = (directory: string) => [0, 1].map((shard) => join(directory, `shard-${shard}.db`));

/** A store of format 1. With padding, each step of its upgrade takes long enough to be hit. */
async function olderStore(padding = 0) {
  const directory = scratchDirectory();
  cpSync(RELEASED, directory, { recursive: true });
  for (const file of padding ? filesIn(directory) : []) {
    await runSql(
      file,
      `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${padding})
       INSERT INTO variables SELECT 1, 'v' || i, json_quote(printf('%0200d', i)) FROM n`,
    );
  }
  return directory;
}

/** Each table's rows, in the columns that format 1 has. */
async function rowsIn(directory: string) {
  const [original] = filesIn(await olderStore());
  const tables = await runSql(
    original,
    `SELECT t.name, (SELECT group_concat(name) FROM pragma_table_info(t.name)) AS columns
     FROM sqlite_schema AS t WHERE type = 'table'`,
  );
  const all = (tables as { name: string; columns: string }[]).map(
    ({ name, columns }) =>
      `SELECT json_group_array(json_array(${columns}) ORDER BY ${columns}) AS rows FROM ${name}`,
  );
  return JSON.stringify(
    await Promise.all(filesIn(directory).map((file) => runSql(file, all.join(' UNION ALL ')))),
  );
}

async function expectUpgraded(directory: string, rows: string) {
  for (const file of filesIn(directory)) {
    expect(
      await runSql(file, 'SELECT * FROM pragma_user_version, pragma_auto_vacuum, pragma_integrity_check'),
    ).toEqual([{ user_version: 2, auto_vacuum: 2, integrity_check: 'ok' }]);
  }
  expect((await rowsIn(directory)) === rows, 'whether every row is as it was').toBe(true);
}

async function startOpener(directory: string) {
  const child = spawn(process.execPath, [OPENER, directory]);
  const ended = once(child, 'close');
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  return { child, ended, go: () => child.stdin.write('go\n') };
}

test('opening a store of format 1 upgrades it once, keeps every row, and says so', async () => {
  const directory = await olderStore();
  const rows = await rowsIn(directory);
  const lines: string[] = [];
  const logger = { info: (line: string) => lines.push(line), warn: (line: string) => lines.push(line) };
  await (await open(directory, { logger })).close();
  await expectUpgraded(directory, rows);
  for (const file of filesIn(directory)) expect(lines).toContain(`Upgraded ${file} to format 2.`);
  lines.length = 0;
  const backend = await open(directory, { logger });
  expect(lines).toEqual([]);
  expect(await backend.commit([turns('long', 270)])).toEqual([undefined]);
  expect(await backend.head(LONG)).toBe(271);
});

test('an upgraded file has the tables, indexes and triggers of a new one', async () => {
  const [upgraded, fresh] = [await olderStore(), scratchDirectory()];
  const schemas = [];
  for (const directory of [upgraded, fresh]) {
    await (await open(directory, quiet)).close();
    schemas.push(
      await runSql(
        filesIn(directory)[0],
        `SELECT name, iif(type <> 'table', sql,
           (SELECT json_group_array(json_array(name, type, "notnull", dflt_value, pk)) FROM pragma_table_info(s.name))) AS shape
         FROM sqlite_schema AS s ORDER BY name`,
      ),
    );
  }
  expect(schemas[0]).toEqual(schemas[1]);
});

test('a read-only open changes nothing, and says what to run', async () => {
  const directory = await olderStore();
  const before = contentsOf(directory);
  await expect(open(directory, { readOnly: true })).rejects.toMatchObject({
    code: 'older-format',
    message: expect.stringContaining(`vertep upgrade --store ${directory}`),
  });
  await expect(Tiramemsu.open(filesIn(directory)[0], { readOnly: true })).rejects.toMatchObject({
    code: 'older-format',
  });
  expect(contentsOf(directory)).toEqual(before);
});

test('a statement store of one file is upgraded too', async () => {
  await using store = await Tiramemsu.open(filesIn(await olderStore())[0], quiet);
  const last = await store.lastTransaction();
  expect(await store.assert({ subject: 'urn:x:a', predicate: 'urn:x:b', object: 1 })).toMatchObject({
    addedTx: last + 1,
  });
});

test('what format 1 had deleted is no longer in the file', async () => {
  const directory = await olderStore();
  const [file] = filesIn(directory);
  await runSql(
    file,
    `INSERT INTO tasks VALUES (9999, 1, 'mail', 'x', 1, replace(printf('%09999d', 0), '0', 'a secret '))`,
    'DELETE FROM tasks WHERE seq = 9999',
  );
  expect(readFileSync(file).includes('a secret')).toBe(true);
  await (await open(directory, quiet)).close();
  expect(readFileSync(file).includes('a secret')).toBe(false);
});

test('a connection that was open can begin no write as format 1 does', async () => {
  const directory = await olderStore();
  const older = rawConnection(filesIn(directory)[0]);
  onTestFinished(older.close);
  const raiseFences = `INSERT INTO fences SELECT value, 1 FROM json_each(NEW.scopes) WHERE true
    ON CONFLICT DO UPDATE SET epoch = excluded.epoch`;
  await older.all('CREATE TEMP VIEW commits AS SELECT NULL AS scopes');
  await older.all(
    `CREATE TEMP TRIGGER run INSTEAD OF INSERT ON commits BEGIN ${raiseFences}; DELETE FROM tasks WHERE kind = 'mail'; END`,
  );
  const writes = [
    `INSERT INTO commits VALUES ('[]')`,
    'INSERT INTO transactions (time) VALUES (2e12)',
    'INSERT INTO names (name) VALUES (hex(randomblob(8)))',
    `INSERT INTO chart_versions (type, version, chart, retired) VALUES ('t', 'v', '{}', 0)
     ON CONFLICT DO UPDATE SET retired = 1`,
  ];
  for (const sql of writes) await older.all(sql);
  await open(directory, quiet);
  for (const sql of writes) await expect(older.all(sql), sql).rejects.toThrow('upgraded to format 2');
});

test('a file with a damaged page still opens, with a warning', async () => {
  const directory = await olderStore();
  const [file] = filesIn(directory);
  const [{ rootpage }] = await runSql(file, `SELECT rootpage FROM sqlite_schema WHERE name = 'statements'`);
  writeFileSync(file, readFileSync(file).fill(0xff, (rootpage - 1) * 4096, rootpage * 4096));
  const warnings: string[] = [];
  const backend = await open(directory, { logger: { info() {}, warn: (line) => warnings.push(line) } });
  expect(warnings).toEqual([expect.stringContaining(`${file} is damaged`)]);
  expect(await backend.head(LONG)).toBe(270);
});

test('processes that open it together all get in', async () => {
  const directory = await olderStore(20_000);
  const rows = await rowsIn(directory);
  const openers = await Promise.all([1, 2, 3].map(() => startOpener(directory)));
  const logs = openers.map(({ child }) => text(child.stderr));
  for (const { go } of openers) go();
  await open(directory, quiet);
  for (const { ended } of openers) expect(await ended, (await Promise.all(logs)).join('')).toEqual([0, null]);
  expect((await Promise.all(logs)).join('')).toMatch(/^(Upgrad.*\n)*$/);
  await expectUpgraded(directory, rows);
});

test('an upgrade survives SIGKILL at any point', async () => {
  const original = await olderStore(20_000);
  const rows = await rowsIn(original);
  let seed = 15;
  const random = () => (seed = (seed * 48_271) % 0x7fffffff) / 0x7fffffff;
  let cutShort = 0;
  // Each step logs a line as it begins, and there are two steps for each shard.
  for (const activity of [
    'shard-0.db.*tables',
    'shard-1.db.*tables',
    'shard-0.db.*rewriting',
    'shard-1.db.*rewriting',
  ]) {
    const directory = scratchDirectory();
    cpSync(original, directory, { recursive: true });
    for (const longestMs of [10, 60]) {
      const { child, ended, go } = await startOpener(directory);
      const begun = new Promise((resolve) =>
        child.stderr.on('data', (lines) => new RegExp(activity).test(String(lines)) && resolve(true)),
      );
      go();
      await Promise.race([begun, ended]);
      await sleep(random() * longestMs);
      child.kill('SIGKILL');
      if ((await ended)[1] === 'SIGKILL') cutShort++;
    }
    await (await open(directory, quiet)).close();
    await expectUpgraded(directory, rows);
  }
  expect(cutShort).toBeGreaterThan(0);
});
