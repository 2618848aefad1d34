import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as today from 'vertep';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addressesIn, asJson, readReplayed, readStored, readViews } from '../src/packaging/cases/answers.js';
import { RULE_CASES } from '../src/packaging/cases/rule-charts.js';
import { nodeOn, runOn } from '../src/packaging/cases/run-on.js';
import { actorAt } from '../src/packaging/cases/write-cases.js';
import { SAMPLE_PAYMENT, SAMPLE_START_MS, sampleOrder } from '../src/packaging/sample-store.js';
import { hasPostgres, startPostgres } from '../src/programs/postgres.js';

const { PostgresBackend, Shell, TiramemsuBackend, createNode } = today;
const STORES = fileURLToPath(new URL('stores', import.meta.url));
const HOUR_MS = 3_600_000;
const KEYS = ['done', 'child', 'timer', 'migrated', 'fork'];

function openTiramemsu(folder) {
  const copy = mkdtempSync(join(tmpdir(), 'vertep-released-'));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  cpSync(join(folder, 'tiramemsu'), copy, { recursive: true });
  return TiramemsuBackend.open(copy, { shards: 2, logger: { info() {} } });
}

async function openPostgres(folder) {
  const server = await startPostgres();
  onTestFinished(() => server.stop());
  execFileSync('psql', ['-qX', '-v', 'ON_ERROR_STOP=1', '-f', join(folder, 'postgres.sql'), server.url]);
  return PostgresBackend.open(server.url, { logger: { info() {} } });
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

const answersIn = (folder) => JSON.parse(readFileSync(join(folder, 'answers.json'), 'utf8'));

/** An answer may gain fields, but every field that the release gave must be as it was. */
async function compareAndContinue(storage, answers) {
  vi.stubEnv('TZ', 'UTC');
  const logged = [];
  const note = (message, details) => logged.push(JSON.stringify([message, details]));
  const node = nodeOn(today, storage, { info() {}, warn: note, error: note });
  onTestFinished(() => void vi.unstubAllEnvs());
  onTestFinished(() => storage.close());
  onTestFinished(() => node.close());
  // What the engine decided was not recorded under the first rules, so it replays only on the Node that wrote it.
  const isOtherEngine = answers.nodeMajor !== parseInt(process.versions.node);
  const ruleCases = Object.entries(RULE_CASES).map(([name, each]) => ({
    ...each,
    address: actorAt(`${name}/one`),
  }));
  const excused = ruleCases
    .filter((each) => isOtherEngine && each.followsEngine)
    .map(({ address }) => address);
  const divergences = async () =>
    (await node.verify()).divergences.filter(({ address }) => !excused.includes(address));

  expect(await addressesIn(node)).toEqual(Object.keys(answers.actors));
  for (const [address, { stored, replayed }] of Object.entries(answers.actors)) {
    expect(asJson(today, await readStored(node, address)), address).toMatchObject(stored);
    if (excused.includes(address)) continue;
    expect(asJson(today, await readReplayed(node, address)), address).toMatchObject(replayed);
  }
  expect(await divergences()).toEqual([]);

  expect(asJson(today, await runOn(today, node))).toEqual(answers.afterwards);
  const isOfRuleCase = (line) => ruleCases.some(({ address }) => line.includes(address));
  expect(logged.filter((line) => !isOfRuleCase(line))).toEqual([]);

  // The same events again, under today's rules, make journals that have both.
  for (const { address, events } of ruleCases.filter((each) => !excused.includes(each.address))) {
    for (const event of [...events, 'ping']) await node.send(address, event);
    await node.runUntilIdle();
    await node.deactivate(address);
    expect((await node.state(address)).data.pings, address).toBe(1);
  }
  expect(await divergences()).toEqual([]);
}

describe.each(readdirSync(STORES))('a store written by release %s', (release) => {
  test('opens, verifies and continues on tiramemsu', async () => {
    await verifyAndContinue(await openTiramemsu(join(STORES, release)));
  });

  test.skipIf(!hasPostgres())('opens, verifies and continues on PostgreSQL', async () => {
    await verifyAndContinue(await openPostgres(join(STORES, release)));
  });

  const cases = join(STORES, release, 'cases');

  test('gives the answers that the release gave, and runs on as it did, on tiramemsu', async () => {
    const storage = await openTiramemsu(cases);
    const answers = answersIn(cases);
    expect(asJson(today, await readViews(storage))).toMatchObject(answers.history);
    await compareAndContinue(storage, answers);
  });

  test.skipIf(!hasPostgres())(
    'gives the answers that the release gave, and runs on as it did, on PostgreSQL',
    async () => {
      await compareAndContinue(await openPostgres(cases), answersIn(cases));
    },
  );
});
