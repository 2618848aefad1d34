import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { creation, range } from '../../store/src/test-kit/samples.js';
import { sampleOrder } from '../../verification/src/packaging/sample-store.js';
import { hasPostgres, startPostgres } from '../../verification/src/programs/postgres.js';
import { PostgresBackend, enqueue } from '../src/index.js';

const RELEASED = fileURLToPath(new URL('../../verification/test/stores/0.1.0/postgres.sql', import.meta.url));
const OPENER = `
  import { PostgresBackend } from '${new URL('../dist/index.js', import.meta.url)}';
  await (await PostgresBackend.open(process.argv[1])).close();`;
const KEY = `'00000000-0000-0000-0000-000000000001'`;

/** The ways in which release 0.1.0 writes. */
const OLD_WRITES = {
  commit: `SELECT * FROM vertep.commit_writes(null, '[{"w":0,"actor":"00000000-0000-0000-0000-000000000001","address":"a"}]',
    null, null, null, null, null, null, null, null)`,
  enqueue: `INSERT INTO vertep.tasks (actor, task, kind, due_at_ms, address, id, body) VALUES (${KEY}, ${KEY}, 'mail', 1, '', '', '')`,
  putVersion: `INSERT INTO vertep.versions (key, type, version, chart, retired) VALUES (${KEY}, '', '', '', false)`,
  identity: `UPDATE vertep.store SET id = coalesce(id, 'x')`,
  renew: `INSERT INTO vertep.members VALUES ('m', 0, 0, '')`,
  evict: `DELETE FROM vertep.members WHERE id = 'm'`,
  acquire: `SELECT * FROM vertep.acquire_leases('m', '[]')`,
  release: `SELECT vertep.release_leases('m', '{}')`,
};

/** A fingerprint of every column that format 1 has, in the tables that an upgrade alters. */
const CONTENTS = `SELECT
  (SELECT sum(hashtext((actor, address, head, type, key, version, status)::text)) FROM vertep.actors) AS actors,
  (SELECT sum(hashtext((actor, position, time, message, version, body)::text)) FROM vertep.entries) AS entries`;

describe.skipIf(!hasPostgres())('a schema in format 1', () => {
  const silent = { logger: { info() {} } };
  let server;
  let databases = 0;
  beforeAll(async () => void (server = await startPostgres({ fsync: 'off' })));
  afterAll(() => server.stop());

  async function connect(url) {
    const client = new pg.Client(url);
    await client.connect();
    onTestFinished(() => client.end());
    return client;
  }

  async function releasedStore() {
    const name = `released_${++databases}`;
    await (await connect(server.url)).query(`CREATE DATABASE ${name}`);
    const url = server.url.replace(/postgres$/, name);
    execFileSync('psql', ['-qX', '-v', 'ON_ERROR_STOP=1', '-f', RELEASED, url]);
    return { url, client: await connect(url) };
  }

  const waitingLocks = (client, count) =>
    vi.waitFor(
      async () => expect((await client.query('SELECT FROM pg_locks WHERE NOT granted')).rowCount).toBe(count),
      { timeout: 10_000, interval: 10 },
    );

  test('is left alone by a read-only open, and upgraded once by several openers, who log it', async () => {
    const { url, client } = await releasedStore();
    await expect(PostgresBackend.open(url, { readOnly: true })).rejects.toThrow(/format 1.*vertep upgrade/);
    expect((await client.query('SELECT schema_version FROM vertep.store')).rows).toEqual([
      { schema_version: 1 },
    ]);
    const lines = [];
    const logger = { info: (line) => lines.push(line) };
    const all = await Promise.all(range(1, 4).map(() => PostgresBackend.open(url, { logger })));
    expect(await all[0].commit([creation('new')])).toEqual([undefined]);
    await Promise.all(all.map((storage) => storage.close()));
    expect([lines[0], lines.at(-1)]).toEqual([
      'Upgrading schema "vertep" to format 2: adding tables.',
      'Schema "vertep" is now in format 2.',
    ]);
    await (await PostgresBackend.open(url, { readOnly: true })).close();
  });

  test('refuses every write of the older release afterwards, on a connection that it already had', async () => {
    const { url, client } = await releasedStore();
    for (const statement of Object.values(OLD_WRITES)) await client.query(`BEGIN; ${statement}; ROLLBACK`);
    await (await PostgresBackend.open(url, silent)).close();
    await enqueue(client, sampleOrder('new'), 'add');
    for (const statement of Object.values(OLD_WRITES)) {
      await expect(client.query(statement)).rejects.toThrow(/now in format 2.*Upgrade Vertep/);
    }
  });

  test('waits for an open enqueue and keeps its message, but refuses a commit that queued behind the upgrade', async () => {
    const { url, client } = await releasedStore();
    const [app, oldNode] = [await connect(url), await connect(url)];
    await app.query(`BEGIN; ${OLD_WRITES.enqueue}`);
    await expect(PostgresBackend.open(url, { ...silent, timeoutMs: 1500 })).rejects.toThrow(
      /Another transaction/,
    );
    const opening = PostgresBackend.open(url, silent);
    await waitingLocks(client, 1);
    const late = oldNode.query(OLD_WRITES.commit).catch((error) => error.message);
    await waitingLocks(client, 2);
    await app.query('COMMIT');
    await (await opening).close();
    expect(await late).toMatch(/now in format 2/);
    expect((await client.query(`SELECT FROM vertep.tasks WHERE actor = ${KEY}`)).rowCount).toBe(1);
  });

  test('lets a role that could enqueue go on doing so', async () => {
    const { url, client } = await releasedStore();
    await client.query(`CREATE ROLE app; GRANT USAGE ON SCHEMA vertep TO app;
      GRANT SELECT ON vertep.entries, vertep.dead_letters TO app; GRANT INSERT ON vertep.tasks TO app`);
    await (await PostgresBackend.open(url, silent)).close();
    await client.query('SET ROLE app');
    expect(await enqueue(client, sampleOrder('new'), 'add')).toMatchObject({ outcome: 'queued' });
  });

  test('is upgraded whole although its openers and their connections are killed at random points', async () => {
    const { url, client } = await releasedStore();
    await client.query(`
      INSERT INTO vertep.actors (actor, address, head, status)
      SELECT md5(n::text)::uuid, n, 1, CASE WHEN n % 2 = 0 THEN 'done' END FROM generate_series(1, 70000) n;
      INSERT INTO vertep.entries SELECT md5(n::text)::uuid, 1, n, null, 'v', n FROM generate_series(1, 70000) n`);
    const before = (await client.query(CONTENTS)).rows;
    let seed = 7;
    const random = () => (seed = (seed * 48_271) % 0x7fffffff) / 0x7fffffff;
    let kills = 0;
    for (; ; kills++) {
      const opener = spawn(process.execPath, ['--input-type=module', '-e', OPENER, url]);
      const exit = once(opener, 'exit');
      await Promise.race([once(opener.stderr, 'data'), exit]);
      await Promise.race([sleep(random() * 15 * 1.6 ** kills), exit]);
      opener.kill('SIGKILL');
      const [code] = await exit;
      if (code === 0) break;
      expect(code).toBeNull();
      // A statement that the server has received would otherwise run to its end.
      if (kills % 3 < 2) {
        await client.query(
          `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'vertep'`,
        );
      }
    }
    expect(kills).toBeGreaterThan(2);
    expect((await client.query(CONTENTS)).rows).toEqual(before);
    const wrongEnds = await client.query(`
      SELECT FROM vertep.actors a JOIN vertep.entries e ON e.actor = a.actor AND e.position = a.head
      WHERE ended_at_ms IS DISTINCT FROM CASE WHEN status = 'done' THEN time END`);
    expect(wrongEnds.rowCount).toBe(0);
    await (await PostgresBackend.open(url, { readOnly: true })).close();
  });
});
