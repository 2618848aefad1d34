import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Shell, TiramemsuBackend, createNode, fnActor } from 'vertep';
import { expect, onTestFinished, test } from 'vitest';

// `write.js` beside the store says what it holds.
const STORE = fileURLToPath(new URL('stores/0.1.0/diverged/tiramemsu', import.meta.url));
const NOTE = 'Due Thu Jan 01 1970 12:45:00 GMT+1245 (Chatham Standard Time)';
const FAULT = "Expected property name or '}' in JSON at position 1";
const OWED = 1191.0160000000003;
const DAY_MS = 86_400_000;
const loan = (key) => `urn:chart:loan/${key}`;

async function open() {
  const copy = mkdtempSync(join(tmpdir(), 'vertep-repair-'));
  cpSync(STORE, copy, { recursive: true });
  const storage = await TiramemsuBackend.open(copy);
  onTestFinished(async () => {
    await storage.close();
    rmSync(copy, { recursive: true });
  });
  const { shell } = Shell.virtualTime(1000);
  const posted = [];
  const audits = [];
  const nodeOn = (store = storage) => {
    const logger = { info() {}, warn() {}, error() {} };
    const node = createNode({ storage: store, shell, logger, pollIntervalMs: DAY_MS });
    onTestFinished(() => node.close());
    node.registerActorKind(
      'audit',
      fnActor(async () => audits.push('audit')),
    );
    node.registerTransport({ types: ['post'], deliver: async ({ message }) => posted.push(message) });
    node.registerResolver('post', { resolve: () => ({ transport: 'post' }) });
    return node;
  };
  return { storage, nodeOn, node: nodeOn(), posted, audits };
}

function withoutSnapshots(storage) {
  const methods = {
    snapshot: async () => undefined,
    load: async (actors) =>
      (await storage.load(actors)).map((stored) => ({ ...stored, snapshot: undefined, entries: [] })),
  };
  return new Proxy(storage, {
    get: (target, name) =>
      methods[name] ?? (typeof target[name] === 'function' ? target[name].bind(target) : target[name]),
  });
}

test('a repaired actor runs on with the stored values, its timer, and its unsent send under the same id', async () => {
  const { node, posted } = await open();
  const actor = loan('plain');
  await node.start();
  await expect(node.send(actor, 'pay')).rejects.toThrow(`vertep repair ${actor}`);

  const dry = await node.repair(actor, { dryRun: true });
  expect(dry.repaired).toBe(false);
  expect(dry.differences).toContainEqual({
    position: 4,
    message: expect.stringContaining(`note is "${NOTE}" in the store`),
  });
  expect(await node.journal(actor)).toHaveLength(4);

  expect(await node.repair(actor)).toEqual({ ...dry, repaired: true });
  expect(await node.repair(actor)).toEqual({ repaired: false, differences: [] });
  expect((await node.journal(actor))[4]).toMatchObject({
    kind: 'repair',
    sends: [],
    timers: [],
    differences: dry.differences,
  });
  expect((await node.state(actor)).data).toMatchObject({ owed: OWED, note: NOTE, fault: FAULT, payments: 2 });
  expect(await node.find({ inState: 'open', keyContains: 'plain' })).toMatchObject([
    { position: 5, enteredAtMs: 0 },
  ]);
  expect(await node.send(actor, 'pay', { id: 'm3' })).toMatchObject({ outcome: 'duplicate' });
  expect(await node.send(actor, 'pay')).toMatchObject({ outcome: 'journaled', position: 6 });

  await node.runFor(30 * DAY_MS);
  expect((await node.state(actor)).configuration).toEqual(['late']);
  expect(posted.filter(({ origin }) => origin === actor)).toMatchObject([
    { messageId: `${actor}/entry/2/send/0`, payload: JSON.stringify(NOTE) },
  ]);
});

test('without any snapshot, a repaired actor loads, forks, migrates and verifies, and its past says what it can', async () => {
  const { storage, nodeOn, node: first } = await open();
  const actor = loan('plain');
  await first.repair(actor);
  const node = nodeOn(withoutSnapshots(storage));
  await node.start();

  expect((await node.stateAt(actor, 1)).data.payments).toBe(1);
  await expect(node.stateAt(actor, 3)).rejects.toThrow('Entry 5 repaired it');
  expect(await node.explain(actor, 5)).toMatchObject({ before: undefined, after: { data: { note: NOTE } } });
  expect(await new Promise((next, error) => node.watch(actor).subscribe({ next, error }))).toMatchObject({
    position: 5,
  });
  await node.send(actor, 'pay');
  await node.fork(actor, 6, loan('copy'));
  expect((await node.state(loan('copy'))).data).toMatchObject({ note: NOTE, payments: 3 });

  const { version: from } = await node.state(actor);
  const chart = await node.chart(from);
  const to = await node.registerType('urn:chart:loan', { ...chart, name: 'second' });
  node.registerMigration({ iri: 'urn:test:next', from, to });
  await node.migrate(actor, 'urn:test:next');
  expect(await node.state(actor)).toMatchObject({ version: to, data: { note: NOTE } });
  expect(await node.verify({ address: actor })).toMatchObject({ entries: 7, divergences: [] });
  expect((await node.whatIf(chart, { address: actor })).divergences).toEqual([]);
});

test("a snapshot's values win, at any depth", async () => {
  const { node } = await open();
  const { differences } = await node.repair(loan('snapshot'));
  expect(differences).toContainEqual({
    position: 5,
    message: expect.stringContaining('In the snapshot, terms is'),
  });
  expect((await node.state(loan('snapshot'))).data).toMatchObject({
    terms: { owed: OWED, note: NOTE },
    payments: 4,
  });
  expect((await node.verify({ address: loan('snapshot') })).divergences).toEqual([]);
});

test.each([
  ['reply', 'quoted'],
  ['timeout', 'late'],
])(
  'where a guard goes another way in replay, the stored state wins, and its request gets its %s',
  async (answer, end) => {
    const { node, audits } = await open();
    const actor = loan('routed');
    await node.repair(actor);
    await node.start();
    await node.runFor(DAY_MS / 2);
    expect((await node.state(actor)).configuration).toEqual(['east']);
    if (answer === 'reply') await node.send(`${actor}/request/2.0`, 'vt:reply');
    await node.runFor(DAY_MS);
    expect((await node.state(actor)).configuration).toEqual([end]);
    expect([audits, await node.timers(actor), await node.deadLetters(actor)]).toEqual([[], [], []]);
    expect((await node.verify({ address: actor })).divergences).toEqual([]);
  },
);

test('a node that could not load an actor fires its timer once another has repaired it', async () => {
  const { node, nodeOn } = await open();
  await node.start();
  await node.runFor(31 * DAY_MS);
  await nodeOn().repair(loan('plain'));
  await node.runFor(2 * DAY_MS);
  expect((await node.state(loan('plain'))).configuration).toEqual(['late']);
});

test('an actor that replays is left alone', async () => {
  const { node } = await open();
  expect(await node.repair(loan('sound'))).toEqual({ repaired: false, differences: [] });
  expect(await node.journal(loan('sound'))).toHaveLength(1);
});

test('an actor that cannot be loaded says what to do before it can be terminated', async () => {
  const { node } = await open();
  await expect(node.terminate(loan('plain'))).rejects.toThrow(/vertep repair/);
  await node.repair(loan('plain'));
  expect((await node.terminate(loan('plain'))).status).toBe('terminated');
});

test('a paused actor is still paused after a repair, with its timers', async () => {
  const { node } = await open();
  const actor = loan('snapshot');
  const timers = await node.timers(actor);
  await node.pause(actor);
  expect((await node.repair(actor)).repaired).toBe(true);
  expect((await node.state(actor)).status).toBe('paused');
  expect(await node.timers(actor)).toEqual(timers);
  expect(await node.find({ status: 'paused' })).toMatchObject([{ address: actor }]);
  expect((await node.verify({ address: actor })).divergences).toEqual([]);
});
