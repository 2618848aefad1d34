import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PostgresBackend, Shell, TiramemsuBackend, createNode } from 'vertep';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SAMPLE_PAYMENT, SAMPLE_START_MS, sampleOrder } from '../src/packaging/sample-store.js';
import { hasPostgres, startPostgres } from '../src/programs/postgres.js';

const STORES = fileURLToPath(new URL('stores', import.meta.url));
const HOUR_MS = 3_600_000;
const KEYS = ['done', 'child', 'timer', 'migrated', 'fork'];

function openTiramemsu(folder) {
  const copy = mkdtempSync(join(tmpdir(), 'vertep-released-'));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  cpSync(join(folder, 'tiramemsu'), copy, { recursive: true });
  return TiramemsuBackend.open(copy, { shards: 2 });
}

async function openPostgres(folder) {
  const server = await startPostgres();
  onTestFinished(() => server.stop());
  execFileSync('psql', ['-qX', '-v', 'ON_ERROR_STOP=1', '-f', join(folder, 'postgres.sql'), server.url]);
  return PostgresBackend.open(server.url);
}

/** No chart or migration is registered: all that the node needs must be in the store. */
async function verifyAndContinue(storage) {
  const warnings = [];
  const note = (...args) => warnings.push(args);
  const logger = { debug() {}, info() {}, warn: note, error: note };
  const node = createNode({ storage, logger, shell: Shell.virtualTime(SAMPLE_START_MS + 4 * HOUR_MS).shell });
  // These run last to first.
  onTestFinished(() => storage.close());
  onTestFinished(() => node.close());
  const states = () => Promise.all(KEYS.map((key) => node.state(sampleOrder(key))));
  const configurations = async () => (await states()).flatMap(({ configuration }) => configuration);

  expect(await node.verify()).toMatchObject({ actors: KEYS.length, divergences: [] });
  expect(await configurations()).toEqual(['shipped', 'packing', 'paid', 'settled', 'paid']);
  expect((await node.state(`${sampleOrder('child')}/invoke/warehouse`)).configuration).toEqual(['picking']);
  expect(await node.deadLetters(sampleOrder('done'))).toMatchObject([{ reason: 'terminated' }]);
  expect(await node.pendingTimers()).toHaveLength(4);

  await node.start();
  expect((await node.send(sampleOrder('timer'), 'pay', { id: 'pay-timer' })).outcome).toBe('duplicate');
  await node.runFor(HOUR_MS);
  expect(await configurations()).toEqual(['shipped', 'packing', 'packing', 'packing', 'packing']);
  await node.runFor(2 * HOUR_MS);
  for (const state of await states()) {
    expect(state).toMatchObject({ status: 'done', data: { total: 15, parcel: 'P-1' } });
    expect(state.data.payment).toEqual(SAMPLE_PAYMENT);
  }
  expect((await node.verify()).divergences).toEqual([]);
  // A snapshot that no longer loads is passed over with a warning, which would hide the break.
  expect(warnings).toEqual([]);
}

describe.each(readdirSync(STORES))('a store written by release %s', (release) => {
  test('opens, verifies and continues on tiramemsu', async () => {
    await verifyAndContinue(await openTiramemsu(join(STORES, release)));
  });

  test.skipIf(!hasPostgres())('opens, verifies and continues on PostgreSQL', async () => {
    await verifyAndContinue(await openPostgres(join(STORES, release)));
  });
});
