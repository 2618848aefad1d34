import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { Address, Shell, TiramemsuBackend, createNode, readScxml } from 'vertep';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { append, creation, entry, range, task } from '../../store/src/test-kit/samples.js';
import { hasPostgres, startPostgres } from '../../verification/src/programs/postgres.js';
import { PostgresBackend, copyStore, enqueue } from '../src/index.js';

const COUNTER = 'https://example.org/charts/counter';
const counter = (key) => Address.virtualActor(COUNTER, key);
const { chart } = readScxml(`
<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <datamodel><data id="count" expr="0"/></datamodel>
  <state id="counting">
    <transition event="add"><assign location="count" expr="count + _event.data"/></transition>
    <transition event="rest" target="resting"><send event="wake" delay="1h"/></transition>
  </state>
  <state id="resting"><transition event="wake" target="counting"/></state>
</scxml>`);
const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

describe.skipIf(!hasPostgres())('PostgresBackend', () => {
  let server;
  let schemas = 0;
  const newSchema = () => `test_${++schemas}`;
  beforeAll(async () => void (server = await startPostgres({ deadlock_timeout: '100ms' })));
  afterAll(() => server.stop());

  async function open(schema, options) {
    const storage = await PostgresBackend.open(server.url, { schema, ...options });
    onTestFinished(() => storage.close());
    return storage;
  }

  async function connect() {
    const client = new pg.Client(server.url);
    await client.connect();
    onTestFinished(() => client.end());
    return client;
  }

  async function nodeOn(storage, options) {
    const logger = { info() {}, warn() {}, error() {} };
    const node = createNode({ storage, logger, pollIntervalMs: 20, snapshotInterval: 10, ...options });
    onTestFinished(() => node.close());
    await node.registerType(COUNTER, chart);
    await node.start();
    return node;
  }

  test('backends that open an empty schema together all succeed', async () => {
    const schema = newSchema();
    const all = await Promise.all(range(1, 8).map(() => open(schema)));
    expect(await all[0].commit([creation('1')])).toEqual([undefined]);
    expect(await all[7].head(creation('1').actor)).toBe(1);
  });

  test('a schema from a later release, a missing one and bad settings are refused by name', async () => {
    const schema = newSchema();
    await expect(open(schema, { readOnly: true })).rejects.toMatchObject({ code: 'schema-version' });
    await open(schema);
    await (await connect()).query(`UPDATE ${schema}.store SET schema_version = 99`);
    await expect(open(schema)).rejects.toThrow(/version 99.*Upgrade/);
    await expect(open('a"; --')).rejects.toMatchObject({ code: 'invalid-argument' });
    await expect(open(schema, { commitLanes: 0 })).rejects.toThrow(/commitLanes/);
  });

  test('a read-only backend reads, and refuses every write', async () => {
    const schema = newSchema();
    await (await open(schema)).commit([creation('1')]);
    const reader = await open(schema, { readOnly: true });
    expect(await reader.actors({ limit: 9 })).toHaveLength(1);
    expect(await reader.commit([creation('2')])).toMatchObject([{ code: 'unsupported' }]);
    await expect(reader.leases.renew({ id: 'a', card: '' }, 1)).rejects.toMatchObject({
      code: 'unsupported',
    });
  });

  test('lone surrogates, the escape marker and text too long for an index survive', async () => {
    const storage = await open(newSchema());
    const long = range(1, 9000)
      .map((n) => String.fromCharCode(0x4e00 + ((n * n) % 20_000)))
      .join('');
    const texts = ['\ud800', '\udc00\ud800', '\ufde0\ufdd0\ufdd0\ufdd0\ufdd0', '\0', '\ufdd0', long];
    for (const [index, text] of texts.entries()) {
      const write = creation(String(index), { identity: { chartType: text, key: text }, entered: [text] });
      write.actor += text;
      const putTasks = [{ kind: 'timer', id: text, dueAtMs: 1, body: text }];
      expect(await storage.commit([{ ...write, putTasks }])).toEqual([undefined]);
      expect(await storage.tasks(write.actor, 'timer')).toEqual(putTasks);
      expect(await storage.actors({ type: text, inState: text, limit: 9 })).toMatchObject([{ key: text }]);
    }
    expect(await storage.actors({ keyContains: '\0', limit: 9 })).toMatchObject([{ key: '\0' }]);
  });

  test('a write that is too large is refused alone, and large writes that fit are all made', async () => {
    const storage = await open(newSchema());
    const withBody = (key, megabytes) => ({
      ...creation(key),
      snapshot: { position: 1, body: 'x'.repeat(megabytes * 2 ** 20) },
    });
    const writes = [creation('small'), withBody('huge', 300), withBody('large', 20)];
    expect(await storage.commit(writes)).toMatchObject([undefined, { code: 'invalid-write' }, undefined]);
    expect(await Promise.all(writes.map(({ actor }) => storage.head(actor)))).toEqual([1, 0, 1]);
  });

  test('a renamed schema keeps its own writes when another takes its name', async () => {
    const [first, admin] = [await open('live'), await connect()];
    await first.commit([creation('1')]);
    await admin.query('ALTER SCHEMA live RENAME TO old');
    const [live, old] = [await open('live'), await open('old')];
    await old.leases.renew({ id: 'm', card: '' }, 600_000);
    expect(await old.leases.acquire('m', [{ scope: 's' }])).toHaveLength(1);
    expect(await old.commit([creation('2')])).toEqual([undefined]);
    await enqueue(admin, counter('a'), 'add', { id: 'm', schema: 'old' });
    const contents = async (storage) => [
      (await storage.load([creation('1').actor, creation('2').actor])).map(({ head }) => head),
      await storage.known([{ actor: counter('a'), messageId: 'm' }]),
      (await storage.leases.view(0)).leases.length,
    ];
    expect(await contents(old)).toEqual([[1, 1], [{ as: 'mail' }], 1]);
    expect(await contents(live)).toEqual([[0, 0], [undefined], 0]);
  });

  test('commits and grants that cross in opposite orders never deadlock, and one writer wins each position', async () => {
    const schema = newSchema();
    const backends = await Promise.all([open(schema), open(schema), open(schema)]);
    const scopes = range(0, 39).map((n) => `scope ${n}`);
    await backends[2].leases.renew({ id: 'm', card: '' }, 600_000);
    for (const position of range(1, 25)) {
      const writes = scopes.map((scope, n) => ({
        ...append(counter(`k${n}`), entry(position)),
        putTasks: [task('mail', 'same', position)],
        fencing: { scope, epoch: position * 10 },
      }));
      const [one, other] = await Promise.all([
        backends[0].commit(writes),
        backends[1].commit(writes.toReversed()),
        backends[2].leases.acquire(
          'm',
          scopes.toReversed().map((scope) => ({ scope })),
        ),
      ]);
      const winners = [...one, ...other].filter((refusal) => !refusal);
      expect(winners).toHaveLength(scopes.length);
    }
  });

  test('a grant waits for an append in flight, and fences the next', async () => {
    const schema = newSchema();
    const [storage, blocker, observer] = [await open(schema), await connect(), await connect()];
    const write = (position) => ({
      ...append(counter('a'), entry(position)),
      fencing: { scope: 's', epoch: 1 },
    });
    const waiting = (count) =>
      until(async () =>
        expect((await observer.query('SELECT FROM pg_locks WHERE NOT granted')).rowCount).toBe(count),
      );
    await storage.commit([write(1)]);
    await storage.leases.renew({ id: 'next', card: '' }, 600_000);
    await blocker.query(`BEGIN; SELECT FROM ${schema}.actors FOR UPDATE`);
    const appended = storage.commit([write(2)]);
    await waiting(1);
    const granted = storage.leases.acquire('next', [{ scope: 's' }]);
    await waiting(2);
    await blocker.query('COMMIT');
    expect([await appended, await granted]).toMatchObject([[undefined], [{ epoch: 2 }]]);
    expect(await storage.commit([write(3)])).toMatchObject([{ code: 'fenced' }]);
  });

  test('a commit survives a crash of a server that is set not to wait for its disk', async () => {
    await using lax = await startPostgres({ synchronous_commit: 'off', wal_writer_delay: '10s' });
    await using storage = await PostgresBackend.open(lax.url);
    await storage.commit([creation('1')]);
    const restarted = lax.restart('immediate', 500);
    await until(() => expect(storage.head(creation('1').actor)).rejects.toMatchObject({ code: 'storage' }));
    await restarted;
    await until(async () => expect(await storage.head(creation('1').actor)).toBe(1));
  });

  test('a node goes on unaided while its connections are terminated', async () => {
    const [node, admin] = [await nodeOn(await open(newSchema()), { failureBackoffMs: 20 }), await connect()];
    for (const round of range(1, 10)) {
      const sends = range(1, 20).map((n) =>
        node.send(counter(`k${n % 4}`), { name: 'add', data: 1 }, { id: `${round} ${n}` }),
      );
      await admin.query(
        `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'vertep'`,
      );
      await Promise.all(sends);
    }
    await until(async () => expect((await node.state(counter('k0'))).data.count).toBe(50));
  });

  test('enqueue delivers if the transaction of its caller commits, once, and blocks no turn meanwhile', async () => {
    const schema = newSchema();
    const [node, client] = [await nodeOn(await open(schema)), await connect()];
    const add = (data, id) => enqueue(client, counter('a'), { name: 'add', data }, { id, schema });
    await client.query('BEGIN');
    await add(100, 'undone');
    await client.query('ROLLBACK');
    await client.query('BEGIN');
    expect(await add(10, 'kept')).toEqual({ messageId: 'kept', outcome: 'queued' });
    await node.send(counter('a'), { name: 'add', data: 1 });
    expect((await node.state(counter('a'))).data.count).toBe(1);
    await client.query('COMMIT');
    await until(async () => expect((await node.state(counter('a'))).data.count).toBe(11));
    expect(await add(10, 'kept')).toMatchObject({ outcome: 'duplicate' });
    await expect(enqueue(client, 'nowhere', 'add')).rejects.toMatchObject({ code: 'invalid-address' });
    await expect(enqueue(client, counter('a'), 'two words')).rejects.toMatchObject({ code: 'invalid-event' });
    await expect(add(1, `${counter('a')}/entry/1/send/0`)).rejects.toMatchObject({ code: 'invalid-event' });
  });

  test('copyStore carries a directory over, and actors go on where they were', async () => {
    const directory = mkdtempSync(join(tmpdir(), 'vertep-copy-'));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    await using from = await TiramemsuBackend.open(directory, { shards: 2 });
    const { shell, clock } = Shell.virtualTime(1000);
    const before = await nodeOn(from, { shell });
    await Promise.all(
      range(1, 70).map((n) => before.send(counter('busy'), { name: 'add', data: 1 }, { id: `m${n}` })),
    );
    await Promise.all(range(1, 20).map((n) => before.send(counter(`k${n}`), { name: 'add', data: n })));
    clock.advance(5);
    await before.send(counter('k1'), 'rest');
    await before.send(counter('k2'), 'unknown', { id: 'lost' });
    await before.redrive(counter('k2'), 'lost');
    await before.runUntilIdle();
    await before.close();
    await from.commit([{ actor: counter('mail-only'), putTasks: [task('mail', 'm', 1, 'rest')] }]);

    const to = await open(newSchema());
    let progress;
    const report = await copyStore(from, to, { onProgress: (latest) => (progress = latest) });
    expect(report).toMatchObject({ versions: 1, actors: 21, tasks: 2, deadLetters: 1 });
    expect(progress).toEqual({ copied: 22, compared: 22 });
    await expect(copyStore(from, to)).rejects.toMatchObject({ code: 'target-not-empty' });
    const after = await nodeOn(to, { shell });
    expect(await after.find({ type: COUNTER, inState: 'resting', keyContains: 'k1' })).toMatchObject([
      { enteredAtMs: 1005 },
    ]);
    for (const [key, id] of [
      ['busy', 'm7'],
      ['k2', 'lost'],
    ]) {
      expect(await after.send(counter(key), { name: 'add', data: 1 }, { id })).toMatchObject({
        outcome: 'duplicate',
      });
    }
    await after.runUntilIdle();
    expect((await after.state(counter('mail-only'))).configuration).toEqual(['resting']);
    clock.advance(3_600_000);
    await after.runUntilIdle();
    expect(await after.state(counter('k1'))).toMatchObject({
      configuration: ['counting'],
      data: { count: 1 },
    });
  });

  test('copyStore carries over workers, and jobs of every status with their bodies', async () => {
    const directory = mkdtempSync(join(tmpdir(), 'vertep-copy-'));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    await using from = await TiramemsuBackend.open(directory, { shards: 2 });
    await from.jobs.declare(['w', 'idle']);
    await from.jobs.change([], { name: 'w', revision: 0, note: 'used 3' });
    const fixed = { worker: 'w', handle: 'h', createdAtMs: 1, paused: false, key: null, heldIn: null };
    const counts = { attempts: 2, crashes: 1, retries: 0, claims: 3, outcome: 'so far' };
    for (const n of range(1, 80)) {
      const status = ['waiting', 'running', 'failed', 'done'][n % 4];
      const job = { id: `j${n}`, status, dueAtMs: n % 4 < 2 ? n : null, ...fixed, ...counts };
      const body = status === 'done' ? '' : `body ${n}`;
      await from.commit([{ actor: counter(`k${n % 7}`), jobs: [{ kind: 'put', job, body }] }]);
    }

    const to = await open(newSchema());
    expect(await copyStore(from, to)).toMatchObject({ jobs: 80 });
    const query = { worker: 'w', limit: 99, ordered: true };
    expect(await to.jobs.due(query)).toEqual(await from.jobs.due(query));
    expect(await to.jobs.body('j2')).toBe('body 2');
    expect(await to.jobs.list({ status: 'done', limit: 99 })).toHaveLength(20);
    expect(await to.jobs.workers()).toMatchObject([{ name: 'idle' }, { name: 'w', note: 'used 3' }]);
  });

  test('copyStore notices a source that changes under it', async () => {
    const directory = mkdtempSync(join(tmpdir(), 'vertep-copy-'));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    await using from = await TiramemsuBackend.open(directory);
    await from.commit([creation('1')]);
    const to = await open(newSchema());
    const commit = to.commit.bind(to);
    to.commit = async (writes) => {
      if (!writes[0].entries) await from.commit([append(creation('1').actor, entry(2))]);
      return commit(writes);
    };
    await expect(copyStore(from, to)).rejects.toMatchObject({ code: 'copy-differs' });
  });
});
