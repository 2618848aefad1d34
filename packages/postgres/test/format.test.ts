import { execFileSync } from 'node:child_process';
import { decodeValue } from '@vertep/core';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { append, creation, entry, range } from '../../store/src/test-kit/samples.js';
import { hasPostgres, startPostgres } from '../../verification/src/programs/postgres.js';
import { keyOf } from '../src/connection/text.js';
import { PostgresBackend, enqueue } from '../src/index.js';

const [A, B] = [creation('a').actor, creation('b').actor];

describe.skipIf(!hasPostgres())('format 2 on PostgreSQL', () => {
  let server;
  let schemas = 0;
  beforeAll(async () => void (server = await startPostgres({ fsync: 'off' })));
  afterAll(() => server.stop());

  async function open({ url } = server, schema = `format_${++schemas}`) {
    const storage = await PostgresBackend.open(url, { schema });
    const session = async () => {
      const client = new pg.Client({ connectionString: url, options: `-c search_path=${schema}` });
      await client.on('error', () => {}).connect();
      onTestFinished(() => client.end());
      return client;
    };
    const client = await session();
    onTestFinished(() => storage.close());
    const sql = async (text, values) => (await client.query({ text, values, rowMode: 'array' })).rows;
    const settled = async () =>
      (
        await sql(`SELECT address || ' ' || position FROM entries e JOIN actors USING (actor)
          WHERE e.commit_order < settled_order() ORDER BY e.commit_order, actor, position`)
      ).flat();
    return { storage, schema, client, session, sql, settled };
  }

  test('an entry is not settled while a commit that began before it is in flight', async () => {
    const { storage, session, sql, settled } = await open();
    await storage.commit([creation('a')]);
    await vi.waitFor(async () => expect(await settled()).toEqual([`${A} 1`]));
    const blocker = await session();
    await blocker.query('BEGIN; LOCK TABLE snapshots');
    const late = storage.commit([{ ...append(A, entry(2)), snapshot: { position: 2, body: '' } }]);
    await vi.waitFor(
      async () => expect(await sql('SELECT FROM pg_locks WHERE NOT granted')).toHaveLength(1),
      10_000,
    );
    await storage.commit([creation('b')]);
    expect(await settled()).toEqual([`${A} 1`]);
    await blocker.query('COMMIT');
    await late;
    await vi.waitFor(async () => expect(await settled()).toEqual([`${A} 1`, `${A} 2`, `${B} 1`]));
  });

  test('the order goes on after a restore to a server with lower transaction ids', async () => {
    const before = await open();
    await before.sql(
      'DO $$ BEGIN FOR i IN 1..3000 LOOP PERFORM pg_current_xact_id(); COMMIT; END LOOP; END $$',
    );
    await before.storage.commit([creation('a')]);
    const other = await startPostgres({ fsync: 'off' });
    onTestFinished(() => other.stop());
    const input = execFileSync('pg_dump', ['--schema', before.schema, server.url]);
    execFileSync('psql', ['-qX', '-v', 'ON_ERROR_STOP=1', other.url], { input });
    const { storage, settled } = await open(other, before.schema);
    const outcomes = await Promise.all([storage.commit([creation('b')]), storage.commit([creation('b')])]);
    expect(outcomes.flat().filter((refusal) => !refusal)).toHaveLength(1);
    await storage.commit([append(A, entry(2))]);
    await vi.waitFor(async () => expect(await settled()).toEqual([`${A} 1`, `${B} 1`, `${A} 2`]));
  });

  test("each entry keeps its own state change, and an actor's row the time at which it ended", async () => {
    const { storage, sql } = await open();
    const changes = [
      { entered: [], exited: [], variables: [['due', new Date(5)]] },
      undefined,
      { entered: ['paid'], exited: ['open'], variables: [['due', null]], status: 'done' },
    ];
    await storage.commit([creation('a')]);
    await storage.commit([
      { actor: A, expected: 1, entries: range(2, 4).map((position) => entry(position)), changes },
    ]);
    const stored = await sql('SELECT change FROM entries WHERE position > 1 ORDER BY position');
    expect(stored.map(([text]) => decodeValue(text))).toEqual([
      [[['due', new Date(5)]]],
      [],
      [[['due', null]], ['paid'], ['open'], { status: 'done' }],
    ]);
    expect(await sql('SELECT ended_at_ms FROM actors')).toEqual([[entry(4).time]]);
  });

  test('history can be deleted only below the first position or in an erasure, and ids outlive their entries', async () => {
    const { storage, schema, client, sql } = await open();
    await storage.commit([creation('a'), creation('b')]);
    await storage.commit([append(A, entry(2))]);
    const { messageId } = (await storage.read(A, 1, 1))[0].input;
    for (const statement of [
      'DELETE FROM entries',
      'DELETE FROM actors',
      'TRUNCATE entries',
      'DELETE FROM actor_tombstones',
    ]) {
      await expect(sql(statement)).rejects.toThrow(/only erasure and retention/);
    }

    const key = [keyOf(A)];
    const ids = [{ stem: '#m', last: 1, count: 1, position: 1, untilMs: null }];
    const snapshot = { position: 1, body: '' };
    await storage.deletion.compact({
      actor: A,
      first: 1,
      generation: 0,
      snapshot,
      note: '',
      ids,
      receivers: [],
      nowMs: 0,
    });
    await expect(sql('DELETE FROM kept_message_ids')).rejects.toThrow(/only erasure/);
    await expect(sql('DELETE FROM entries WHERE actor = $1', key)).rejects.toThrow(/only erasure/);
    expect(await storage.known([{ actor: A, messageId }])).toEqual([{ as: 'entry', position: 1 }]);
    expect(await enqueue(client, A, 'add', { id: messageId, schema })).toMatchObject({
      outcome: 'duplicate',
    });

    await sql('INSERT INTO actor_erasures (actor, commit_order, time) VALUES ($1, 1, 0)', key);
    for (const table of ['entries', 'kept_message_ids', 'actors'])
      await sql(`DELETE FROM ${table} WHERE actor = $1`, key);
    expect([await storage.head(A), await storage.head(B)]).toEqual([0, 1]);
  });

  test('a long journal is erased in bounded steps', async () => {
    const { storage, sql } = await open();
    await storage.commit([creation('a'), creation('b')]);
    await storage.commit([
      { actor: A, expected: 1, entries: range(2, 5000).map((position) => entry(position)) },
    ]);
    await storage.deletion.beginErasures([{ actor: A, reusable: false }], 1);
    expect([await storage.deletion.purge([A]), await storage.deletion.purge([A])]).toEqual([false, true]);
    expect(await sql('SELECT count(*)::integer FROM entries')).toEqual([[1]]);
  });

  test("enqueue leaves the settings of its caller's transaction alone", async () => {
    const { schema, client, sql } = await open();
    await sql('BEGIN');
    await sql('SET LOCAL search_path = public');
    await enqueue(client, A, 'add', { schema });
    expect(await sql('SHOW search_path')).toEqual([['public']]);
    await sql('COMMIT');
  });
});
