import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasPostgres, startPostgres } from '../../verification/src/programs/postgres.js';
import { keyOf } from '../src/connection/text.js';
import { PostgresBackend } from '../src/index.js';

const BACKLOG = 20_000;
const STATE = { status: 'waiting', dueAtMs: 1, attempts: 0, crashes: 0, retries: 0, claims: 0 };
const WAITING = { ...STATE, key: null, heldIn: null, outcome: null };
const put = (id, fields = {}) => ({
  kind: 'put',
  job: { id, worker: 'w', handle: id, createdAtMs: 1, paused: false, ...WAITING, ...fields },
  body: '{}',
});

describe.skipIf(!hasPostgres())('jobs on PostgreSQL', () => {
  let server, admin;
  beforeAll(async () => {
    server = await startPostgres({ fsync: 'off', autovacuum: 'off' });
    admin = new pg.Client({ connectionString: server.url });
    await admin.connect();
  });
  afterAll(async () => {
    await admin.end();
    await server.stop();
  });

  test('are committed and changed in opposite orders without a deadlock', async () => {
    await using store = await PostgresBackend.open(server.url, { schema: 'locks' });
    const actors = Array.from({ length: 100 }, (_, n) => `urn:${n}`);
    const writes = actors.map((actor) => ({ actor, jobs: [{ kind: 'cancel' }, put(actor)] }));
    const changes = actors.map((actor) => ({ id: actor, actor, ifClaims: 0, to: WAITING }));
    await store.commit(writes);
    for (let round = 0; round < 10; round++) {
      const [, , ...changed] = await Promise.all([
        store.commit(writes),
        store.commit(writes.toReversed()),
        store.jobs.change(changes),
        store.jobs.change(changes.toReversed()),
      ]);
      expect(changed.flat()).not.toContain(false);
    }
  });

  test.each(['never analysed', 'analysed when empty', 'analysed when full'])(
    'a backlog of jobs and tasks is not read, in tables %s',
    async (statistics) => {
      const schema = statistics.replaceAll(' ', '_');
      await admin.query(`SET search_path = ${schema}; SET vertep.format = 2`);
      const store = await PostgresBackend.open(server.url, { schema, maxConnections: 1 });
      const actor = 'urn:busy';
      const offer = { worker: 'w', limit: 5, ordered: true };
      async function useEverything() {
        await store.commit([{ actor, jobs: ['a', 'b', 'c', 'd', 'e'].map((id) => put(id)) }]);
        await store.commit([{ actor: 'urn:other', jobs: [put('f', { dueAtMs: null, heldIn: 'late' })] }]);
        await store.jobs.declare(['w', 'stuck']);
        expect(await store.jobs.due(offer)).toHaveLength(5);
        expect(await store.jobs.due({ ...offer, worker: 'stuck' })).toEqual([]);
        expect(await store.jobs.held(offer)).not.toEqual([]);
        expect(await store.jobs.held({ ...offer, groups: ['late'] })).toHaveLength(1);
        expect((await store.jobs.workers()).map(({ hasJobs }) => hasJobs)).toEqual([false, true]);
        for (const filter of [{}, { actor }, { actor: 'urn:other' }, { worker: 'w' }, { status: 'running' }])
          await store.jobs.list({ ...filter, limit: 5 });
        const changes = [null, WAITING].map((to, n) => ({ id: 'ab'[n], actor, ifClaims: 0, to }));
        expect(await store.jobs.change(changes)).toEqual([true, true]);
        const ends = [
          { kind: 'remove', id: 'c' },
          { kind: 'fail', id: 'd', outcome: '' },
          { kind: 'cancel', handle: 'e' },
        ];
        const putTasks = [{ kind: 'timer', id: 't', dueAtMs: 5, body: '' }];
        await store.commit([
          { actor, jobs: ends, putTasks, removeTasks: [{ kind: 'timer', id: 'gone' }] },
          { actor: 'urn:other', jobs: [{ kind: 'pause', paused: true }, { kind: 'cancel' }] },
        ]);
        expect(await store.due({ kind: 'timer', untilMs: 9, limit: 5 })).toHaveLength(1);
        await store.due({ untilMs: 9, limit: 5 });
      }

      if (statistics === 'analysed when empty') await admin.query('VACUUM ANALYZE actor_jobs, tasks, actors');
      if (statistics !== 'analysed when full') await useEverything();
      // A third are due, a third are held in one group, and a third have failed.
      await admin.query(
        `INSERT INTO actor_jobs (job, actor, worker, handle_key, group_key, created_at_ms, due_at_ms, attempts, crashes,
           retries, claims, paused, live, status, id, address, worker_name, body)
         SELECT gen_random_uuid(), '${keyOf(actor)}', (CASE n % 3 WHEN 2 THEN '${keyOf('stuck')}' ELSE '${keyOf('w')}' END)::uuid,
           gen_random_uuid(), CASE n % 3 WHEN 1 THEN '${keyOf('big')}'::uuid END, 1, CASE n % 3 WHEN 0 THEN 1 END, 0, 0,
           0, 0, false, n % 3 < 2, CASE n % 3 WHEN 2 THEN 'failed' ELSE 'waiting' END, n, '${actor}', 'w', ''
         FROM generate_series(1, ${BACKLOG}) n;
         INSERT INTO tasks (actor, task, due_at_ms, kind, address, id, body)
         SELECT gen_random_uuid(), gen_random_uuid(), 1, 'send', n, n, '' FROM generate_series(1, ${BACKLOG}) n`,
      );
      if (statistics === 'analysed when full') await admin.query('ANALYZE actor_jobs, tasks');
      await useEverything();

      // A server process reports what it has read as it ends.
      await store.close();
      const others = `SELECT FROM pg_stat_activity WHERE application_name = 'vertep'`;
      while ((await admin.query(others)).rowCount > 0) await sleep(10);
      const { rows } = await admin.query(
        `SELECT indexrelname AS name, idx_tup_read::int AS read FROM pg_stat_user_indexes WHERE schemaname = $1
         UNION ALL SELECT relname, seq_tup_read::int FROM pg_stat_user_tables WHERE schemaname = $1`,
        [schema],
      );
      expect(rows.find(({ name }) => name === 'actor_jobs_by_due_time').read).toBeGreaterThan(0);
      expect(rows.filter(({ read }) => read > 500)).toEqual([]);
    },
  );
});
