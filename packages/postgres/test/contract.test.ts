import { leaseTestCases, queryTestCases, storeTestCases, triageTestCases } from '@vertep/store/test-kit';
import { afterAll, beforeAll, describe, test } from 'vitest';
import {
  hasPgBouncer,
  hasPostgres,
  startPgBouncer,
  startPostgres,
} from '../../verification/src/programs/postgres.js';
import { PostgresBackend } from '../src/index.js';

describe.skipIf(!hasPostgres())('the store contract', () => {
  let server;
  let schemas = 0;
  beforeAll(async () => void (server = await startPostgres({ fsync: 'off' })));
  afterAll(() => server.stop());

  const passesEveryCase = (url) => {
    for (const { name, run } of [
      ...storeTestCases,
      ...queryTestCases,
      ...leaseTestCases,
      ...triageTestCases,
    ]) {
      test(name, () => run(() => PostgresBackend.open(url(), { schema: `case_${++schemas}` })));
    }
  };

  describe('on a direct connection', () => passesEveryCase(() => server.url));

  describe.skipIf(!hasPgBouncer())('through PgBouncer in transaction mode', () => {
    let pooler;
    beforeAll(async () => void (pooler = await startPgBouncer(server)));
    afterAll(() => pooler.stop());
    passesEveryCase(() => pooler.url);
  });
});
