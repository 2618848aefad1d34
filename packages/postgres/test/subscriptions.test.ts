import pg from 'pg';
import * as v from 'valibot';
import { Address, createNode, readScxml } from 'vertep';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { labelOf } from '../../store/src/test-kit/feed-cases.js';
import { append, creation, entry } from '../../store/src/test-kit/samples.js';
import { hasPostgres, startPostgres } from '../../verification/src/programs/postgres.js';
import { keyOf } from '../src/connection/text.js';
import { PostgresBackend, enqueue } from '../src/index.js';

const COUNTER = 'https://example.org/charts/counter';
const A = Address.virtualActor(COUNTER, 'a');
const { chart } = readScxml(`
<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <datamodel><data id="count" expr="0"/></datamodel>
  <state id="counting"><transition event="add"><assign location="count" expr="count + _event.data"/></transition></state>
</scxml>`);
const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });
const add = (data) => ({ name: 'add', data });

describe.skipIf(!hasPostgres())('on PostgreSQL', () => {
  let server;
  let schemas = 0;
  beforeAll(async () => void (server = await startPostgres({ fsync: 'off' })));
  afterAll(() => server.stop());

  async function connect() {
    const client = new pg.Client(server.url);
    await client.connect();
    onTestFinished(() => client.end());
    return client;
  }

  async function open(typeOptions) {
    const schema = `test_${++schemas}`;
    const storage = await PostgresBackend.open(server.url, { schema });
    const node = createNode({ storage, logger: { info() {}, warn() {} }, pollIntervalMs: 20 });
    onTestFinished(() => node.close().then(() => storage.close()));
    await node.registerType(COUNTER, chart, typeOptions);
    await node.start();
    const client = await connect();
    await client.query(`CREATE TABLE ${schema}_log (position bigint)`);
    const log = async () =>
      (await client.query(`SELECT * FROM ${schema}_log`)).rows.map(({ position }) => +position);
    const write = (changes, { client: own }) =>
      own.query(`INSERT INTO ${schema}_log SELECT unnest($1::bigint[]) RETURNING *`, [
        changes.map(({ position }) => position),
      ]);
    return { schema, storage, node, client, log, write };
  }

  test('a feed waits for a commit that began earlier and lands later', async () => {
    const { schema, storage, client } = await open();
    const [slow, quick] = [creation('slow'), creation('quick')];
    await storage.commit([slow]);
    const { cursor: after } = await storage.feeds.read({ after: '', limit: 9 });
    await client.query(`BEGIN; SELECT FROM ${schema}.actors WHERE actor = '${keyOf(slow.actor)}' FOR UPDATE`);
    // Its fence gives it a transaction id before it meets the lock.
    const late = storage.commit([{ ...append(slow.actor, entry(2)), fencing: { scope: 's', epoch: 1 } }]);
    await until(async () =>
      expect((await client.query('SELECT FROM pg_locks WHERE NOT granted')).rowCount).toBe(1),
    );
    await storage.commit([quick]);
    const read = async () => storage.feeds.read({ after, until: await storage.feeds.end(), limit: 9 });
    expect(await read()).toEqual({ records: [], cursor: after, hasMore: true });
    await client.query('COMMIT');
    await late;
    expect((await read()).records.map(labelOf)).toEqual(['slow 2', 'quick 1']);
  });

  test("a long transaction of the user's delays no feed, even if it has called enqueue", async () => {
    const { schema, node, log, write } = await open();
    const user = await connect();
    await user.query(`BEGIN; INSERT INTO ${schema}_log VALUES (0)`);
    await enqueue(user, A, add(1), { schema });
    await node.subscribe('log', {}, write);
    await node.send(A, add(1));
    await until(async () => expect(await log()).toEqual([1]));
  });

  test("a handler's writes commit with the cursor, or not at all", async () => {
    const { node, client, log, write } = await open();
    const failures = [
      () => Promise.reject(new Error('after the write')),
      (own) => own.query('SELECT 1 / 0').catch(() => {}),
      async (own) => {
        const [{ pid }] = (await own.query('SELECT pg_backend_pid() AS pid')).rows;
        await client.query('SELECT pg_terminate_backend($1, 5000)', [pid]);
      },
    ];
    let [rows, lastClient] = [];
    await node.send(A, add(1));
    await node.subscribe('log', {}, async (changes, context) => {
      ({ rows } = await write(changes, context));
      await failures.shift()?.((lastClient = context.client));
    });
    await node.send(A, add(1));
    await until(async () => expect(await node.subscriptions()).toMatchObject([{ unread: 0, attempts: 0 }]));
    expect([await log(), failures, rows.at(-1)]).toEqual([[1, 2], [], { position: '2' }]);
    await expect(lastClient.query('SELECT 1')).rejects.toMatchObject({ code: 'transaction-ended' });
  });

  test('the writes of a handler whose subscription was taken from it are rolled back', async () => {
    const { storage, node, log, write } = await open();
    await node.send(A, add(1));
    let calls = 0;
    await node.subscribe('log', {}, async (changes, context) => {
      await write(changes, context);
      const [{ revision, cursor }] = await storage.feeds.list('log');
      if (++calls === 1) await storage.feeds.save('log', revision, { cursor, revision: 'other', note: '' });
    });
    await until(async () => expect(await node.subscriptions()).toMatchObject([{ unread: 0 }]));
    expect([await log(), calls]).toEqual([[1], 2]);
  });

  test('enqueue refuses what send refuses, with the same error', async () => {
    const { schema, node, client } = await open();
    for (const [to, event, id] of [
      ['nowhere', 'add'],
      [`${COUNTER}s/a`, 'add'],
      [`${COUNTER}/%61`, 'add'],
      [`${COUNTER}/${'k'.repeat(5000)}`, 'add'],
      [A, 'nul\0'],
      [A, 'n'.repeat(5000)],
      [A, { name: 'add', amount: 1 }],
      [A, add(() => {})],
      [A, 'add', ''],
      [A, 'add', 'urn:vertep:mine'],
    ]) {
      const { code, message } = await node.send(to, event, { id }).catch((error) => error);
      await expect(enqueue(client, to, event, { id, schema })).rejects.toMatchObject({ code, message });
    }
  });

  test('mail from enqueue passes the validators, or becomes a dead letter', async () => {
    const { schema, node, client } = await open({ events: { add: v.pipe(v.string(), v.transform(Number)) } });
    await enqueue(client, A, add({ amount: 1 }), { schema });
    await enqueue(client, A, add('5'), { schema });
    await until(async () => expect((await node.state(A)).data.count).toBe(5));
    expect(await node.deadLetters(A)).toMatchObject([
      { event: add({ amount: 1 }), detail: expect.stringContaining('refused') },
    ]);
  });
});
