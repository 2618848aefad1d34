import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PostgresBackend, Shell, TiramemsuBackend, createNode } from 'vertep';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sampleOrder } from '../src/packaging/sample-store.js';
import { hasPostgres, startPostgres } from '../src/programs/postgres.js';

const RELEASE = fileURLToPath(new URL('stores/0.1.0', import.meta.url));
const logger = { info() {}, warn() {}, error() {} };

function nodeOn(storage) {
  const node = createNode({ storage, logger, actors: false });
  onTestFinished(() => node.close().then(() => storage.close()));
  return node;
}

async function nodeOnDirectory(folder) {
  const copy = mkdtempSync(join(tmpdir(), 'vertep-released-'));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  cpSync(join(folder, 'tiramemsu'), copy, { recursive: true });
  return nodeOn(await TiramemsuBackend.open(copy, { logger }));
}

/** Every change of a store, by actor. Small batches make it stop and go on within a journal. */
async function changesOf(node, options = {}) {
  const byActor = {};
  for (let batch = { hasMore: true }; batch.hasMore;) {
    batch = await node.pull('all', { ...options, batchSize: 2, ack: batch.ack });
    for (const change of batch.changes) (byActor[change.address] ??= []).push(change);
  }
  return byActor;
}

test.skipIf(!hasPostgres())(
  'entries of format 1 give the same changes by replay as they do from the store',
  async () => {
    const server = await startPostgres({ fsync: 'off' });
    onTestFinished(() => server.stop());
    execFileSync('psql', ['-qX', '-v', 'ON_ERROR_STOP=1', '-f', join(RELEASE, 'postgres.sql'), server.url]);
    const node = nodeOn(await PostgresBackend.open(server.url, { logger }));
    const stored = await changesOf(await nodeOnDirectory(RELEASE));
    expect(Object.keys(stored)).toHaveLength(5);

    const [timer, head] = [sampleOrder('timer'), stored[sampleOrder('timer')].length];
    const writer = createNode({
      storage: node.storage,
      logger,
      shell: Shell.virtualTime(stored[timer].at(-1).time).shell,
    });
    await writer.start();
    await writer.pause(timer);
    await writer.close();
    await node.storage.feeds.create('all', undefined, 'start');
    expect(await node.subscriptions()).toMatchObject([{ unread: Object.values(stored).flat().length + 1 }]);
    const replayed = await changesOf(node);
    expect(replayed[timer].pop()).toMatchObject({ position: head + 1, status: 'paused' });
    expect(replayed).toEqual(stored);
  },
);

test('a journal that must be replayed and diverges holds the subscription up until it is repaired', async () => {
  const node = await nodeOnDirectory(join(RELEASE, 'diverged'));
  const changes = [];
  await node.subscribe('all', { select: [] }, (batch) => changes.push(...batch));
  await vi.waitFor(
    async () => expect((await node.subscriptions())[0].lastError.message).toMatch(/diverges/),
    30_000,
  );
  const repairer = createNode({ storage: node.storage, logger });
  await repairer.start();
  const { divergences } = await repairer.verify();
  for (const { address } of divergences) await repairer.repair(address);
  await repairer.close();
  await vi.waitFor(async () => expect(await node.subscriptions()).toMatchObject([{ unread: 0 }]), 30_000);
  for (const { address } of divergences) {
    const { position, configuration, data } = await node.state(address);
    const last = changes.findLast((change) => change.address === address);
    expect(last).toMatchObject({ position, configuration });
    expect(data).toMatchObject(last.variables);
  }
});
