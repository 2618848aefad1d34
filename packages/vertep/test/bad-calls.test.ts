import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import * as vertep from 'vertep';

const { Address, MemoryStore, OxigraphStore, Tiramemsu, TiramemsuBackend, compile, start, step } = vertep;
const TYPE = 'https://example.org/charts/dice';
const YAML = 'data: { roll: { expr: Math.random() } }\nstates: { ready: { on: { go: ready } } }';
const { chart } = vertep.readYaml(YAML);
const input = { sessionId: 's', time: 0, seed: 'x' };

function scratch() {
  const directory = mkdtempSync(join(tmpdir(), 'vertep-test-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

async function expectRefused(calls, code = 'invalid-argument') {
  for (const [call, message] of calls) {
    await expect(async () => call(), String(call)).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  }
}

test('start and step say which argument is wrong', async () => {
  const machine = compile(chart);
  const started = start(machine, input);
  const go = { ...input, event: 'go' };
  await expectRefused([
    [() => start(chart, input), /compile\(chart\)/],
    [() => start(machine), /\{ sessionId, time, seed \}/],
    [() => start(machine, { ...input, sessionId: undefined }), /sessionId/],
    [() => start(machine, { ...input, time: new Date() }), /milliseconds/],
    [() => start(machine, { ...input, seed: undefined }), /`seed`/],
    [() => start(machine, { ...input, limits: { microsteps: 5 } }), /scriptSteps/],
    [() => step(chart, started.session, go), /compile\(chart\)/],
    [() => step(machine, started, go), /the `session` of/],
    [() => step(machine, started.session, 'go'), /\{ event, time, seed \}/],
    [() => step(machine, started.session, { ...input, event: { type: 'go' } }), /\{ name, data \}/],
  ]);
});

test('a number seeds random numbers as its text does', () => {
  const roll = (seed) => start(compile(chart), { ...input, seed }).session.data.roll;
  expect(roll(1)).toBe(roll('1'));
  expect(roll(1)).not.toBe(roll(2));
});

test.each(['compile', 'chartVersion', 'chartToQuads', 'writeScxml', 'writeYaml', 'writeTurtle'])(
  '%s refuses what is no chart',
  async (name) => {
    await expectRefused([
      [() => vertep[name](), /takes a chart, not undefined/],
      [() => vertep[name](YAML), /not a string/],
      [() => vertep[name](vertep.readYaml(YAML)), /the `chart` of/],
      [() => vertep[name](Promise.resolve(chart)), /await/],
    ]);
  },
);

test('readers refuse a missing source, and a misspelt option or limit', async () => {
  await expectRefused([
    [() => vertep.loadChart(), /path/],
    [() => vertep.loadChart('a.yaml', { limit: {} }), /did you mean `limits`/],
    [() => vertep.readTurtle(), /utf8/],
    [() => vertep.readYaml(YAML, { limits: { state: 1 } }), /did you mean `states`/],
    [
      () => vertep.readScxml('<scxml/>', { limits: { states: '5' } }),
      /`states` of `limits` must be a number/,
    ],
    [() => vertep.defineChart({ states: { a: {} } }, { name: 'a' }), /no option `name`/],
    [() => vertep.chartFromQuads(vertep.writeTurtle(chart)), /list of RDF\/JS quads/],
  ]);
});

test('a limit that is undefined keeps its default', () => {
  const tooMany = `<scxml>${'<state/>'.repeat(20_001)}</scxml>`;
  expect(() => vertep.readScxml(tooMany, { limits: { states: undefined } })).toThrow(/limit of 20000/);
});

test('a node refuses a misspelt option, and migrates nobody for a misspelt dryRun', async () => {
  await using node = vertep.createNode({ storage: new MemoryStore() });
  const from = await node.registerType(TYPE, chart);
  const actor = Address.virtualActor(TYPE, 'a');
  await node.start();
  await node.send(actor, 'go');
  const to = await node.registerType(TYPE, { ...chart, name: 'next' });
  const migration = { iri: 'urn:m', from, to };
  node.registerMigration(migration);
  await expectRefused([
    [() => node.migrateAll('urn:m', { dryrun: true }), /did you mean `dryRun`/],
    [() => node.registerType(TYPE, chart, { event: {} }), /did you mean `events`/],
    [() => node.registerActorKind(vertep.fnActor(() => 1)), /<invoke>/],
    [() => node.journal(actor, 2), /\{ from, limit \}/],
    [() => node.pendingTimers(actor), /\{ limit \}/],
    [() => new Promise((next, error) => node.watch(actor, 1).subscribe({ next, error })), /\{ from, select/],
    [() => node.find({ status: 'finished' }), /`status` of find must be one of 'running'/],
    [() => node.verify(actor), /\{ address, type/],
    [() => node.whatIf(vertep.readYaml(YAML)), /the `chart` of/],
    [() => node.deactivate(), /address/],
    [() => Address.virtualActor(undefined, 'a'), /chart type/],
  ]);
  await expectRefused([[() => node.verify({ type: `${TYPE}s` }), /did you mean/]], 'unknown-type');
  await expectRefused(
    [[() => node.migrate(`${actor}/invoke/k`, 'urn:m'), /virtual actor/]],
    'migration-refused',
  );
  await expectRefused(
    [
      [() => node.registerMigration({ ...migration, renameStates: new Map([['a', 'b']]) }), /renameStates/],
      [() => node.registerMigration({ ...migration, transform: {} }), /must be a function/],
      [
        () => {
          node.registerMigration({ ...migration, mapConfiguration: () => 'ready' });
          return node.migrate(actor, 'urn:m');
        },
        /array of state ids/,
      ],
    ],
    'invalid-migration',
  );
  expect(await node.state(actor)).toMatchObject({ version: from, position: 1 });
});

test('an option of the wrong kind is refused by its path, and text is never quoted', async () => {
  await using node = vertep.createNode({ storage: new MemoryStore() });
  const worker = (options) => () => node.registerWorker('urn:w', options, () => 1);
  await expectRefused([
    [worker({}), /^`poolSize` of registerWorker must be a number of at least 1\.$/],
    [worker({ poolSize: 1, retry: { maxAttempts: 0 } }), /^`retry.maxAttempts` .* at least 1, not 0\.$/],
    [worker({ poolSize: 1, retry: { backofMs: 1 } }), /no option `retry.backofMs`; did you mean `backoffMs`/],
    [worker({ poolSize: 1, rateLimit: { limit: 1 } }), /^`rateLimit.perMs` of registerWorker must be/],
    [worker({ poolSize: 'secret' }), /not a string\.$/],
    [() => node.repair(`${TYPE}/a`, { dryRun: 'false' }), /`dryRun` of repair must be true or false/],
    [() => vertep.createNode(), /`storage` of createNode must be a store/],
    [() => vertep.createNode({ storage: Promise.resolve() }), /lacks its `await`/],
    [() => vertep.PostgresBackend.open('postgres://127.0.0.1:1/db', { readonly: true }), /`readOnly`/],
  ]);
});

test('a store is not made without a path, or under a misspelt option', async () => {
  const directory = scratch();
  await expectRefused([
    [() => TiramemsuBackend.open(), /path of a directory, not undefined/],
    [() => TiramemsuBackend.open(''), /empty string/],
    [() => TiramemsuBackend.open(directory, 4), /\{ shards/],
    [() => TiramemsuBackend.open(directory, { readonly: true }), /did you mean `readOnly`/],
    [() => Tiramemsu.open(), /path of a file/],
    [() => new MemoryStore(directory), /takes an object/],
    [() => new OxigraphStore(directory), /takes an object/],
    [() => new vertep.SparqlEndpoint('http://127.0.0.1:1/', { timeout: 1 }), /timeoutMs/],
  ]);
  expect(readdirSync(directory)).toEqual([]);
});

test('graphs, views and statements refuse what would give a wrong answer', async () => {
  const directory = scratch();
  await using storage = await TiramemsuBackend.open(pathToFileURL(directory));
  const shard = storage.shardOf(`${TYPE}/a`);
  const graphs = new OxigraphStore();
  const fact = { subject: 'urn:tea', predicate: 'urn:price', object: 3 };
  const price = await shard.assert(fact);
  await expectRefused([
    ...[storage, graphs, new MemoryStore()].flatMap((store) => [
      [() => store.insertQuads([fact]), /RDF\/JS quads/],
      [() => store.removeQuads(price.quad), /RDF\/JS quads/],
      [() => store.query('ASK {}', { state: 'paid' }), /no option `state`/],
      [() => store.query('ASK {}', { maxQuads: NaN }), /maxQuads/],
    ]),
    [() => storage.backup(), /path of a directory/],
    [() => storage.shardOf(), /address/],
    [() => storage.view({ tx: 1 }), /no option `tx`/],
    [() => shard.view(1), /\{ tx, timeMs, validAtMs \}/],
    [() => shard.stateHistory(), /address/],
    [() => shard.history({ subjekt: 'urn:tea' }), /did you mean `subject`/],
    [() => shard.assert({ ...fact, validFromMs: 5 }), /no option `validFromMs`/],
    [() => shard.assert(fact, { validFrom: 5 }), /did you mean `validFromMs`/],
    [() => shard.correct(price, { value: 4 }), /no option `value`/],
    [() => shard.retract(), /by its id/],
    [() => shard.transact(), /function/],
    [() => new vertep.Projector(graphs, storage), /in that order/],
    [() => new vertep.Projector(storage, graphs).follow(), /AbortSignal/],
    [() => new vertep.SplitStorage(Promise.resolve(storage), graphs), /await/],
  ]);
  await expectRefused(
    [
      [() => shard.viewAsOf(), /tx is undefined/],
      [() => storage.viewAsOfTime(), /timeMs is undefined/],
    ],
    'invalid-time',
  );
  expect(await shard.history()).toEqual([price]);
});
