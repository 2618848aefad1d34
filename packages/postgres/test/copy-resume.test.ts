import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Address, TiramemsuBackend, createNode, readScxml } from 'vertep';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { range } from '../../store/src/test-kit/samples.js';
import { hasPostgres, startPostgres } from '../../verification/src/programs/postgres.js';
import { PostgresBackend, copyStore } from '../src/index.js';

const COUNTER = 'https://example.org/charts/counter';
const counter = (key) => Address.virtualActor(COUNTER, `${key}`);
const { chart } = readScxml(`
<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <datamodel><data id="count" expr="0n"/></datamodel>
  <state id="counting">
    <onentry><send event="add" delay="1h"/></onentry>
    <transition event="add"><assign location="count" expr="count + 1n"/></transition>
  </state>
</scxml>`);

describe.skipIf(!hasPostgres())('copyStore', () => {
  let server;
  let schemas = 0;
  beforeAll(async () => void (server = await startPostgres({ fsync: 'off' })));
  afterAll(() => server.stop());

  const nodeOn = (storage) => createNode({ storage, logger: { info() {}, warn() {} } });

  async function source(fill = async (_node?) => {}) {
    const directory = mkdtempSync(join(tmpdir(), 'vertep-copy-'));
    const storage = await TiramemsuBackend.open(directory, { shards: 2 });
    onTestFinished(() => storage.close().then(() => rmSync(directory, { recursive: true })));
    await using node = nodeOn(storage);
    await node.registerType(COUNTER, chart);
    await node.start();
    await Promise.all(range(0, 99).map((n) => node.send(counter(n < 35 ? n : 0), 'add')));
    await node.send(counter(1), 'unknown');
    await fill(node);
    return storage;
  }

  async function open(schema) {
    const storage = await PostgresBackend.open(server.url, { schema });
    onTestFinished(() => storage.close());
    return storage;
  }

  /** Makes a store's commits land and then fail, from the nth on. */
  function failFrom(storage, nth) {
    const commit = storage.commit.bind(storage);
    storage.commit = (writes) =>
      commit(writes).then((done) => (--nth > 0 ? done : Promise.reject(new Error('cut off'))));
    return storage;
  }

  test('goes on where it failed, and no node can write to the target until it has finished', async () => {
    const [from, schema] = [await source(), `test_${++schemas}`];
    let [report, attempts] = [undefined, 0];
    for (; !report; attempts++) {
      const to = failFrom(await open(schema), Math.min(attempts + 1, 4));
      report = await copyStore(from, to).catch((error) => {
        if (error.message !== 'cut off') throw error;
      });
      if (attempts > 0) continue;
      await using early = nodeOn(await open(schema));
      await early.start();
      await expect(early.send(counter('new'), 'add')).rejects.toThrow(/unfinished copy/);
    }
    expect(attempts).toBeGreaterThan(3);
    expect(report).toMatchObject({ actors: 35, entries: 101, tasks: 35, deadLetters: 1 });
    await using node = nodeOn(await open(schema));
    await node.start();
    await node.send(counter(0), 'add');
    expect([(await node.state(counter(0))).data, (await node.verify()).divergences]).toEqual([
      { count: 67n },
      [],
    ]);
  });

  test('does not go on from a source that has changed', async () => {
    const [from, schema] = [await source(), `test_${++schemas}`];
    await expect(copyStore(from, failFrom(await open(schema), 1))).rejects.toThrow('cut off');
    await using node = nodeOn(from);
    await node.start();
    await node.send(counter(3), 'add');
    await expect(copyStore(from, await open(schema))).rejects.toThrow(/before it changed/);
  });

  test('carries subscriptions, so that none misses a change or an erasure', async () => {
    const from = await source(async (node) => {
      await node.pull('behind', { from: 'now' });
      await node.erase(counter(2));
      await node.pull('level', { from: 'now' });
    });
    const to = await open(`test_${++schemas}`);
    await expect(copyStore(from, to)).rejects.toMatchObject({ code: 'subscription-behind' });
    await from.feeds.drop('behind');
    await from.feeds.create('behind', COUNTER, 'start');
    expect(await copyStore(from, to)).toMatchObject({ restartedSubscriptions: ['behind'] });
    await using node = nodeOn(to);
    expect(await node.subscriptions()).toMatchObject([
      { name: 'behind', unread: 100 },
      { name: 'level', unread: 0 },
    ]);
    const { changes } = await node.pull('behind', { type: COUNTER });
    expect(
      changes.filter(({ address }) => address === counter(0)).map(({ variables }) => variables.count),
    ).toEqual(range(1, 66).map(BigInt));
  });
});
