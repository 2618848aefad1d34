import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { append, creation, entry, range } from '../../store/src/test-kit/samples.js';
import { hasPostgres, startPostgres } from '../../verification/src/programs/postgres.js';
import { RowType } from '../src/connection/row-type.js';
import { keyOf } from '../src/connection/text.js';
import { PostgresBackend } from '../src/index.js';

describe.skipIf(!hasPostgres())('a commit to PostgreSQL', () => {
  let server;
  let schemas = 0;
  beforeAll(async () => void (server = await startPostgres({ fsync: 'off' })));
  afterAll(() => server.stop());

  async function open(url = server.url) {
    const schema = `commit_${++schemas}`;
    const storage = await PostgresBackend.open(url, { schema });
    const session = async () => {
      const client = new pg.Client({ connectionString: server.url, options: `-c search_path=${schema}` });
      await client.connect();
      onTestFinished(() => client.end());
      return async (text, values) => (await client.query({ text, values, rowMode: 'array' })).rows;
    };
    onTestFinished(() => storage.close());
    return { storage, schema, session, sql: await session() };
  }

  test('sends rows that arrive as they were', async () => {
    const { sql } = await open();
    const inner = new RowType('inner_row', {
      b: 'boolean',
      i: 'integer',
      n: 'bigint',
      f: 'float8',
      t: 'text',
    });
    const outer = new RowType('outer_row', { key: 'uuid', parts: inner });
    await sql(inner.definition + outer.definition);
    const parts = [
      { b: true, i: -1, n: Number.MAX_SAFE_INTEGER, f: 0.1, t: '' },
      { b: false, i: 2 ** 31 - 1, n: -(2 ** 32) - 1, f: -1e300, t: '"\\é€😀'.repeat(150) },
      { b: null, i: 0, n: 2 ** 31, f: null, t: '€'.repeat(100_000) },
    ];
    const rows = [{ key: '0123456789abcdef'.repeat(2), parts }, {}];
    expect(await sql('SELECT to_json($1::outer_row[])', [outer.encode(rows)])).toEqual([
      [
        [
          { key: '01234567-89ab-cdef-0123-456789abcdef', parts },
          { key: null, parts: null },
        ],
      ],
    ]);
  });

  test('never deadlocks with erasures and other commits that make the same actors, and keeps the tallies right', async () => {
    const { storage, sql } = await open();
    await sql('SELECT start_tallies()');
    await sql('SELECT fill_tallies()');
    let seed = 1;
    const some = () =>
      range(1, 12)
        .filter(() => (seed = (seed * 48_271) % 0x7fffffff) % 2 === 0)
        .map((n) => creation(`k${n}`));
    const outcomes = new Set();
    const write = async () => {
      const writes = some().map(
        (first, n) =>
          [first, append(first.actor, entry(2), { entered: ['paid'] }), { actor: first.actor }][n % 3],
      );
      for (const refusal of await storage.commit(writes)) outcomes.add(refusal?.name);
    };
    const erase = async () => {
      const actors = some().map(({ actor }) => actor);
      await storage.deletion.beginErasures(
        actors.map((actor) => ({ actor, reusable: true })),
        1,
      );
      await storage.deletion.purge(actors);
    };
    await Promise.all(
      [write, write, write, erase, erase].map(async (act) => {
        for (let round = 0; round < 100; round++) await act();
      }),
    );
    expect(outcomes).toEqual(new Set([undefined, 'ConflictError', 'ErasedError']));
    await storage.commit([creation('last')]);
    const tallied = await storage.counts();
    await sql('DELETE FROM tally_progress');
    expect(tallied).toEqual(await storage.counts());
  });

  test('orders its entries after those that a later transaction gave one of its actors', async () => {
    const { storage, session, sql } = await open();
    const [a, b] = [creation('a').actor, creation('b').actor];
    await storage.commit([creation('a'), creation('b')]);
    // The commit gets its transaction id at the first fence, and waits at the second.
    const [first, second] = ['x', 'y'].sort((x, y) => (keyOf(x) < keyOf(y) ? -1 : 1));
    const blocker = await session();
    await blocker('BEGIN');
    await blocker(`INSERT INTO leases (key, epoch, scope) VALUES ($1, 1, '')`, [keyOf(second)]);
    const early = storage.commit([
      { ...append(a, entry(2)), fencing: { scope: first, epoch: 1 } },
      { ...append(b, entry(3)), fencing: { scope: second, epoch: 1 } },
    ]);
    await vi.waitFor(
      async () => expect(await sql('SELECT FROM pg_locks WHERE NOT granted')).toHaveLength(1),
      10_000,
    );
    await storage.commit([append(b, entry(2))]);
    await blocker('ROLLBACK');
    expect(await early).toEqual([undefined, undefined]);
    const orders = await sql(
      'SELECT commit_order FROM entries WHERE position > 1 UNION SELECT commit_order FROM actors',
    );
    expect(orders).toHaveLength(1);
  });

  test.each(['never analysed', 'analysed when empty', 'analysed when small'])(
    'reads no other actor, in tables %s',
    async (statistics) => {
      const { storage, schema, sql } = await open();
      async function turn(key) {
        const { actor } = creation(key);
        await storage.commit([creation(key, { variables: [['n', 1]] })]);
        const change = { exited: ['open'], entered: ['paid'], variables: [['n', 2]] };
        expect(await storage.commit([append(actor, entry(2), change)])).toEqual([undefined]);
        expect(await storage.known([{ actor, messageId: 'new' }])).toEqual([undefined]);
      }
      if (statistics === 'analysed when small') await turn('first');
      if (statistics !== 'never analysed') await sql('VACUUM ANALYZE');
      await turn('before');
      await storage.commit(range(1, 2000).map((n) => creation(`k${n}`, { variables: [['n', 1]] })));
      const reads = async () => {
        await storage.close();
        // A server process reports what it has read as it ends.
        while ((await sql(`SELECT FROM pg_stat_activity WHERE application_name = 'vertep'`)).length > 0)
          await sleep(10);
        return sql(
          `SELECT indexrelname, idx_tup_read FROM pg_stat_user_indexes WHERE schemaname = $1 AND idx_tup_read > 8000
           UNION ALL SELECT relname, seq_tup_read FROM pg_stat_user_tables WHERE schemaname = $1 AND seq_tup_read > 8000`,
          [schema],
        );
      };
      for (const n of range(1, 10)) await turn(`after ${n}`);
      expect(await reads()).toEqual([]);
    },
  );

  test('is not affected by a default isolation level', async () => {
    const { storage, sql } = await open(
      `${server.url}?options=-c%20default_transaction_isolation%3Dserializable`,
    );
    await sql(`CREATE TABLE seen (level text);
      CREATE FUNCTION see() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN INSERT INTO seen VALUES (current_setting('transaction_isolation')); RETURN NULL; END $$;
      CREATE TRIGGER see AFTER INSERT ON entries EXECUTE FUNCTION see()`);
    await storage.commit([creation('a')]);
    expect(await sql('TABLE seen')).toEqual([['read committed']]);
  });

  test('is a failure if the server refuses it at the very end, and the next one works', async () => {
    const { storage, sql } = await open();
    await sql(`CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'too late'; END $$;
      CREATE CONSTRAINT TRIGGER refuse AFTER INSERT ON entries INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION refuse()`);
    await expect(storage.commit([creation('a')])).rejects.toThrow('too late');
    await sql('DROP TRIGGER refuse ON entries');
    expect(await storage.commit([creation('a')])).toEqual([undefined]);
  });
});
