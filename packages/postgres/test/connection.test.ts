import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { append, creation, entry, range } from '../../store/src/test-kit/samples.js';
import {
  hasPgBouncer,
  hasPostgres,
  startPgBouncer,
  startPostgres,
} from '../../verification/src/programs/postgres.js';
import { PostgresBackend } from '../src/index.js';

async function connect(url) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

describe.skipIf(!hasPostgres())('on a server whose transactions are serializable by default', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres({ fsync: 'off', default_transaction_isolation: 'serializable' });
  });
  afterAll(() => server.stop());

  test('first opens at once all succeed, and racing commits give conflicts, not failures', async () => {
    const all = await Promise.all(range(1, 3).map(() => PostgresBackend.open(server.url)));
    onTestFinished(() => Promise.all(all.map((storage) => storage.close())));
    for (const position of range(1, 15)) {
      const write = { ...append('urn:t/1', entry(position)), fencing: { scope: 's', epoch: position } };
      const outcomes = await Promise.all(all.map((storage) => storage.commit([write])));
      expect(outcomes.map(([refusal]) => refusal?.code ?? 'done').sort()).toEqual([
        'conflict',
        'conflict',
        'done',
      ]);
    }
  });

  async function cancelsBehindALock(url, schema) {
    await (await PostgresBackend.open(url, { schema })).close();
    await using storage = await PostgresBackend.open(url, { schema, maxConnections: 2, timeoutMs: 300 });
    const [blocker, observer] = [await connect(server.url), await connect(server.url)];
    await blocker.query(`BEGIN; LOCK TABLE ${schema}.actors`);
    for (const key of ['1', '2', '3']) {
      const outcomes = await Promise.allSettled([storage.commit([creation(key)]), storage.head('urn:t/1')]);
      expect(outcomes).toMatchObject([{ reason: { code: 'storage' } }, { reason: { code: 'storage' } }]);
    }
    await vi.waitFor(
      async () => expect((await observer.query('SELECT FROM pg_locks WHERE NOT granted')).rowCount).toBe(0),
      { timeout: 5000 },
    );
    await blocker.query('COMMIT');
    await vi.waitFor(async () => expect(await storage.actors({ limit: 9 })).toEqual([]), { timeout: 5000 });
  }

  test('the server cancels a statement that waits too long for a lock', () =>
    cancelsBehindALock(server.url, 'direct'));

  test.skipIf(!hasPgBouncer())('it does so through PgBouncer, and no setting stays behind', async () => {
    await using pooler = await startPgBouncer(server);
    await cancelsBehindALock(pooler.url, 'pooled');
    const other = new pg.Client(pooler.url);
    await other.connect();
    const settings = `SELECT current_setting('statement_timeout') AS timeout, current_schema() AS schema`;
    expect((await other.query(settings)).rows).toEqual([{ timeout: '0', schema: 'public' }]);
    await other.end();
  });

  test('a server without TLS is reached unless the URL asks for it', async () => {
    await (await PostgresBackend.open(server.url)).close();
    for (const mode of ['prefer', 'require', 'no-verify']) {
      await expect(PostgresBackend.open(`${server.url}?sslmode=${mode}`)).rejects.toThrow(
        /does not support SSL/,
      );
    }
    await expect(PostgresBackend.open(`${server.url}?sslmode=requir`)).rejects.toThrow(
      /"requir" is not an sslmode/,
    );
  });
});

describe.skipIf(!hasPostgres())('on a server that offers TLS', () => {
  let server, folder;
  let opened = 0;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'vertep-tls-'));
    for (const name of ['server', 'stranger']) {
      const request = `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=${name}.test`;
      const args = `${request} -keyout ${name}.key -out ${name}.crt`.split(' ');
      execFileSync('openssl', args, { cwd: folder, stdio: 'ignore' });
    }
    const file = (name) => readFileSync(join(folder, name), 'utf8');
    const admitted = ['host all postgres', 'hostssl all only_tls', 'hostnossl all only_plain'];
    server = await startPostgres(
      { fsync: 'off', ssl: 'on' },
      {
        'server.key': file('server.key'),
        'server.crt': file('server.crt'),
        'pg_hba.conf': admitted.map((line) => `${line} 127.0.0.1/32 trust\n`).join(''),
      },
    );
    const admin = new pg.Client(server.url);
    await admin.connect();
    await admin.query('CREATE USER only_tls SUPERUSER; CREATE USER only_plain SUPERUSER');
    await admin.end();
  });

  afterAll(async () => {
    await server.stop();
    rmSync(folder, { recursive: true });
  });

  async function transport(parameters) {
    const name = `open_${++opened}`;
    const query = [`application_name=${name}`, parameters.replace('CERTS', folder)].filter(Boolean).join('&');
    await using storage = await PostgresBackend.open(`${server.url}?${query}`);
    await storage.leases.view(0);
    const { rows } = await (
      await connect(server.url)
    ).query(
      'SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = $1',
      [name],
    );
    return rows.map(({ ssl }) => (ssl ? 'TLS' : 'plaintext')).join();
  }

  test.each([
    ['', 'TLS'],
    ['user=only_plain', 'plaintext'],
    ['sslmode=disable', 'plaintext'],
    ['uselibpqcompat=true&sslmode=allow', 'plaintext'],
    ['uselibpqcompat=true&sslmode=allow&user=only_tls', 'TLS'],
    ['uselibpqcompat=true&sslmode=require', 'TLS'],
    ['sslmode=no-verify', 'TLS'],
    ['uselibpqcompat=true&sslmode=verify-ca&sslrootcert=CERTS/server.crt', 'TLS'],
  ])('the parameters "%s" give %s', async (parameters, expected) => {
    expect(await transport(parameters)).toBe(expected);
  });

  test.each([
    ['sslmode=no-verify&user=only_plain', /pg_hba/],
    ['sslmode=require', /self.signed.*sslmode=no-verify/],
    ['sslmode=prefer', /self.signed.*sslmode=no-verify/],
    ['sslmode=allow', /self.signed/],
    ['sslmode=require&sslrootcert=CERTS/server.crt', /does not match.*sslmode=no-verify/],
    ['sslmode=require&sslrootcert=CERTS/stranger.crt', /self.signed/],
    ['sslmode=verify-ca&sslrootcert=CERTS/stranger.crt', /self.signed/],
    ['sslmode=verify-ca', /self.signed/],
    ['sslmode=verify-full&sslrootcert=CERTS/server.crt', /does not match/],
    ['ssl=true', /self.signed/],
  ])('the parameters "%s" are refused', async (parameters, reason) => {
    await expect(transport(parameters)).rejects.toThrow(reason);
  });

  test('PGSSLROOTCERT has the certificate checked, unless its file is missing', async () => {
    onTestFinished(() => vi.unstubAllEnvs());
    for (const authority of [join(folder, 'stranger.crt'), 'system']) {
      vi.stubEnv('PGSSLROOTCERT', authority);
      await expect(transport('')).rejects.toThrow(/self.signed/);
    }
    vi.stubEnv('PGSSLROOTCERT', join(folder, 'missing.crt'));
    expect(await transport('')).toBe('TLS');
  });

  test('PGSSLMODE counts where the URL has no sslmode', async () => {
    vi.stubEnv('PGSSLMODE', 'disable');
    onTestFinished(() => vi.unstubAllEnvs());
    expect([await transport(''), await transport('sslmode=no-verify')]).toEqual(['plaintext', 'TLS']);
    vi.stubEnv('PGSSLMODE', 'require');
    await expect(transport('')).rejects.toThrow(/self.signed/);
  });
});
