import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runSuite } from '../../verification/src/conformance/run-suite.js';
import { findTests } from '../../verification/src/conformance/suite.js';
import {
  hasPgBouncer,
  hasPostgres,
  startPgBouncer,
  startPostgres,
} from '../../verification/src/programs/postgres.js';
import { PostgresBackend } from '../src/index.js';

const W3C = fileURLToPath(new URL('../../../../shared/scxml/w3c/', import.meta.url));
const TABLES = 'actors entries states variables tasks dead_letters snapshots versions'.split(' ');

describe.skipIf(!existsSync(W3C) || !hasPostgres())('the W3C suite on PostgreSQL', () => {
  let server;
  beforeAll(async () => void (server = await startPostgres({ fsync: 'off' })));
  afterAll(() => server.stop());

  async function passesAt(url) {
    await using storage = await PostgresBackend.open(url);
    const admin = new pg.Pool({ connectionString: server.url, max: 1 });
    // A replica runs no triggers, which would refuse these.
    const deletes = TABLES.map((table) => `DELETE FROM vertep.${table}`).join(';');
    const empty = () => admin.query(`SET session_replication_role = replica; ${deletes}`);
    const mode = {
      name: 'postgres',
      createDisk: async () => ({ use: (job) => job(storage), remove: empty }),
    };
    const results = await runSuite([...findTests(`${W3C}mandatory`), ...findTests(`${W3C}optional`)], mode);
    await admin.end();
    expect(results.flatMap(({ failed }) => failed)).toEqual([]);
    expect(results.reduce((sum, { passed }) => sum + passed, 0)).toBe(192);
  }

  test('passes on a direct connection', () => passesAt(server.url));

  test.skipIf(!hasPgBouncer())('passes through PgBouncer in transaction mode', async () => {
    await using pooler = await startPgBouncer(server);
    await passesAt(pooler.url);
  });
});
