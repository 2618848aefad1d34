import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import {
  PostgresBackend,
  TiramemsuBackend,
  copyStore,
  createNode,
  enqueue,
  joinCluster,
  readScxml,
} from 'vertep';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { hasPostgres, startPostgres } from '../src/programs/postgres.js';

const TYPE = 'urn:example:patient';
const CHART = readScxml(`
<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
  <datamodel><data id="note" expr="''"/><data id="scan" expr="''"/></datamodel>
  <state id="admitted">
    <invoke id="chart" autoforward="true"><content><scxml version="1.0">
      <datamodel><data id="copy"/></datamodel>
      <state id="on"><transition event="note"><assign location="copy" expr="_event.data"/></transition></state>
    </scxml></content></invoke>
    <transition event="note"><assign location="note" expr="_event.data"/></transition>
    <transition event="scan"><assign location="scan" expr="_event.data.repeat(30000)"/></transition>
    <transition event="echo"><send event="vt:reply" targetexpr="_event.origin"><content expr="note"/></send></transition>
    <transition event="plan">
      <send event="note" delay="30d"><content expr="note"/></send>
      <send event="test" target="urn:example:lab"><content expr="note"/></send>
    </transition>
    <transition event="fail"><assign location="note" expr="_event.data.no.such"/></transition>
  </state>
</scxml>`).chart;

const addressOf = (name: string) => `${TYPE}/key-of-${name}`;
const markersOf = (name: string) => [`key-of-${name}`, `secret-of-${name}`, `id-of-${name}`];
/** Only its id is left, once the entry has been compacted. */
const FROM_ANN = { messageId: `${addressOf('ann')}/entry/9/send/0.stamp`, name: 'note' };
const logger = { info() {}, warn() {}, error() {} };

/** Gives two actors something in every table: a compacted journal, a large snapshot, mail, a job, a lease and the rest. */
async function admit(storage) {
  const node = createNode({ storage, logger, snapshotInterval: 5 });
  await node.registerType(TYPE, CHART, { retain: { entries: 4 } });
  const concurrency = { limit: 1, key: ({ data }) => data };
  node.registerWorker(
    'urn:example:lab',
    { poolSize: 1, concurrency, retry: { backoffMs: 1e6, maxBackoffMs: 1e6 } },
    ({ data }) => {
      throw new Error(`No sample for ${String(data)}`);
    },
  );
  const cluster = await joinCluster(node, { name: 'a', listen: '127.0.0.1:0', spawnable: [TYPE] });
  await node.find({ type: TYPE, where: { note: { gt: '' } } });
  await node.subscribe('audit', {}, () => {});
  for (const name of ['ann', 'bob']) {
    const [actor, data] = [addressOf(name), `secret-of-${name}`];
    await node.spawn(actor, { on: 'a' });
    await node.receive({ to: actor, message: FROM_ANN });
    for (const [index, event] of [
      ...Array(12).fill('note'),
      'plan',
      'fail',
      'stray',
      'scan',
      ...Array(4).fill('note'),
    ].entries())
      await node.send(actor, { name: event, data }, { id: `id-of-${name}-${index}-x` });
    expect(await node.ask(actor, 'echo', { id: `id-of-${name}` })).toBe(data);
    await node.pause(actor);
    await node.send(actor, { name: 'note', data });
    await vi.waitFor(
      async () => expect((await storage.deletion.extent(actor)).first).toBeGreaterThan(1),
      20_000,
    );
  }
  await node.erase(addressOf('ann'));
  await expect(node.send(addressOf('ann'), { name: 'note', data: 'secret-of-ann' })).rejects.toMatchObject({
    code: 'erased',
  });
  await vi.waitFor(async () => expect(await node.subscriptions()).toMatchObject([{ unread: 0 }]), 20_000);
  await cluster.leave();
  await node.close();
  await storage.close();
}

function expectOnlyBob(text: string) {
  expect([...markersOf('ann'), ...markersOf('bob')].filter((marker) => text.includes(marker))).toEqual(
    markersOf('bob'),
  );
}

function scratchDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'vertep-erased-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

test(
  'a tiramemsu directory has no byte of an erased actor once it is closed',
  { timeout: 60_000 },
  async () => {
    const directory = scratchDirectory();
    await admit(await TiramemsuBackend.open(directory, { shards: 2 }));
    expectOnlyBob(
      readdirSync(directory)
        .map((name) => readFileSync(join(directory, name), 'latin1'))
        .join(),
    );
  },
);

describe.skipIf(!hasPostgres())('on PostgreSQL', { timeout: 60_000 }, () => {
  let server;
  beforeAll(async () => void (server = await startPostgres({ fsync: 'off' })));
  afterAll(() => server.stop());
  const dump = (schema: string) =>
    execFileSync('pg_dump', ['-n', schema, server.url], {
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });

  test('a dump has nothing of an erased actor', async () => {
    await admit(await PostgresBackend.open(server.url, { schema: 'clinic' }));
    expectOnlyBob(dump('clinic'));
  });

  test('mail that was enqueued before an erasure and committed after it goes too', async () => {
    await using storage = await PostgresBackend.open(server.url, { schema: 'late' });
    await using node = createNode({ storage });
    await node.registerType(TYPE, CHART);
    await node.start();
    const client = new pg.Client(server.url);
    await client.connect();
    onTestFinished(() => client.end());
    await client.query('BEGIN');
    await enqueue(client, addressOf('ann'), 'note', { schema: 'late' });
    await node.erase(addressOf('ann'));
    await client.query('COMMIT');
    await expect(enqueue(client, addressOf('ann'), 'note', { schema: 'late' })).rejects.toMatchObject({
      code: 'erased',
    });
    await node.runUntilIdle();
    expect(dump('late')).not.toContain('key-of-ann');
  });

  test('a copy keeps tombstones, compacted journals and their ids', async () => {
    const directory = scratchDirectory();
    await admit(await TiramemsuBackend.open(directory));
    await using from = await TiramemsuBackend.open(directory, { readOnly: true });
    await using storage = await PostgresBackend.open(server.url, { schema: 'copied' });
    await copyStore(from, storage);
    await using node = createNode({ storage });
    await node.start();
    expect((await node.state(addressOf('ann'))).status).toBe('erased');
    expect(await node.send(addressOf('bob'), 'note', { id: 'id-of-bob-0-x' })).toMatchObject({
      outcome: 'duplicate',
    });
    expect((await node.receive({ to: addressOf('bob'), message: FROM_ANN })).outcome).toBe('duplicate');
    expect(await node.verify()).toMatchObject({ actors: 1, divergences: [] });
  });
});
