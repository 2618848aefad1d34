import { describe, expect, test } from 'vitest';
import { StorageError, createNode, fnActor } from 'vertep';
import { COUNTER, RECORDER, at, chart, typeOf, world, wrap } from './world.js';

const log = at('log');
const names = async (w, address = log) => (await w.data(address)).seen.map(({ name }) => name);
const kinds = async (w, address) => (await w.node.journal(address)).map(({ kind }) => kind);
const due = (w) => w.storage.due({ untilMs: Number.MAX_SAFE_INTEGER, limit: 100 });

const TIMED = `
  <datamodel><data id="seen" expr="[]"/></datamodel>
  <state id="on">
    <onentry><send event="ring" delay="10s"/></onentry>
    <onexit><send event="left" target="${at('log', 'witness')}"/></onexit>
    <transition event="finish" target="end"/>
    <transition event="*"><script>seen.push({ name: _event.name })</script></transition>
  </state>
  <final id="end"/>`;

const ASKER = `
  <datamodel><data id="got"/></datamodel>
  <state id="asking">
    <vt:request target="${log}" event="question"/>
    <transition event="vt:reply error" target="told"><assign location="got" expr="_event.data"/></transition>
  </state>
  <state id="told"/>`;

describe.each(['memory', 'tiramemsu'])('on %s', (store) => {
  test('a paused actor takes no turn, through a restart and a snapshot, and then takes all in order', async () => {
    const w = await world({ log: TIMED }, { store, snapshotInterval: 2 });
    await w.node.send(log, 'a');
    expect(await w.node.pause(log, { reason: 'audit' })).toEqual({
      changed: true,
      status: 'paused',
      position: 2,
    });
    expect(await w.node.pause(log)).toEqual({ changed: false, status: 'paused', position: 2 });
    expect((await w.node.send(log, 'b', { id: 'b' })).outcome).toBe('queued');
    await w.node.runFor(20_000);
    await w.restart();
    expect((await w.node.send(log, 'c')).outcome).toBe('queued');
    expect((await w.node.send(log, 'b', { id: 'b' })).outcome).toBe('duplicate');
    expect(await w.node.state(log)).toMatchObject({ status: 'paused', position: 2 });
    expect(await w.node.timers(log)).toMatchObject([{ event: 'ring', dueAtMs: 10_000 }]);
    expect(await due(w)).toEqual([]);
    expect(await w.node.find({ status: 'paused' })).toMatchObject([{ address: log }]);
    expect(await w.node.find({ status: 'running' })).toEqual([]);
    await expect(w.node.removeVersion(w.versions['log'])).rejects.toMatchObject({ code: 'in-use' });

    await w.node.resume(log);
    await w.node.runUntilIdle();
    expect(await names(w)).toEqual(['a', 'b', 'ring', 'c']);
    expect((await w.node.journal(log))[1]).toMatchObject({ kind: 'pause', reason: 'audit' });
    expect(await w.node.find({ status: 'running' })).toHaveLength(1);
    await w.node.runUntilIdle();
    expect(await due(w)).toEqual([]);
    expect((await w.node.verify()).divergences).toEqual([]);
    expect((await w.node.whatIf(chart(TIMED))).divergences).toEqual([]);
  });

  test('terminate runs no chart code, ends the timers, and makes dead letters of waiting and later mail', async () => {
    const w = await world({ log: TIMED }, { store, snapshotInterval: 3 });
    await w.node.spawn(log);
    const statuses = [];
    const watched = w.node.watch(log, { from: 1 }).forEach(({ status }) => statuses.push(status));
    await w.node.pause(log);
    await w.node.send(log, 'waiting');
    await w.node.terminate(log, { reason: 'fraud' });
    await watched;
    await w.restart();
    expect((await w.node.send(log, 'later')).outcome).toBe('dead-letter');
    await w.node.runFor(20_000);

    expect(statuses).toEqual(['running', 'paused', 'terminated']);
    expect(await w.node.state(log)).toMatchObject({
      status: 'terminated',
      configuration: ['on'],
      position: 3,
    });
    expect(await w.reasons(log)).toEqual([
      ['waiting', 'terminated'],
      ['later', 'terminated'],
    ]);
    expect(await w.node.timers(log)).toEqual([]);
    expect(await due(w)).toEqual([]);
    expect(await w.node.find({})).toMatchObject([{ address: log, status: 'terminated' }]);
    const { rows } = await w.storage.query(
      'SELECT ?status { ?actor <https://w3id.org/vertep/vt#status> ?status }',
    );
    expect(rows.map(({ status }) => status.value)).toEqual(['terminated']);
    expect((await w.node.terminate(log)).changed).toBe(false);
    await expect(w.node.resume(log)).rejects.toThrow(/it is terminated/);
    expect((await w.node.verify()).divergences).toEqual([]);
    expect(await w.node.repair(log)).toEqual({ repaired: false, differences: [] });
    await w.node.removeVersion(w.versions['log']);
  });
});

test('control goes ahead of the backlog, and several calls at once leave no task behind', async () => {
  const w = await world({ log: TIMED });
  await w.node.spawn(log);
  const sends = Array.from({ length: 50 }, () => w.node.send(log, 'a'));
  await Promise.all([
    w.node.pause(log),
    w.node.resume(log),
    w.node.pause(log),
    w.node.terminate(log),
    ...sends,
  ]);
  await w.node.runUntilIdle();
  expect(await kinds(w, log)).toEqual(['start', 'pause', 'resume', 'pause', 'terminate']);
  expect(await w.node.deadLetters(log)).toHaveLength(50);
  expect(await w.storage.tasks(log, 'timer')).toEqual([]);
});

test('a reply waits for a paused asker', async () => {
  const answering = `<state id="on"><transition event="question">
    <send event="vt:reply" targetexpr="_event.correlationid" delay="1s"><content expr="42"/></send></transition></state>`;
  const w = await world({ asker: ASKER, log: answering });
  await w.node.spawn(at('asker'));
  await w.node.pause(at('asker'));
  await w.node.runFor(2000);
  await w.restart();
  expect(await w.in(at('asker'))).toEqual(['asking']);
  await w.node.resume(at('asker'));
  await w.node.runUntilIdle();
  expect(await w.data(at('asker'))).toEqual({ got: 42 });
});

test('each open request to a terminated actor gets an error: taken, waiting or later, from an actor or an ask', async () => {
  const w = await world({ asker: ASKER, log: RECORDER });
  const asks = [];
  const ask = async (key) => {
    asks.push(w.node.ask(log, 'question').catch((error) => error));
    await w.node.spawn(at('asker', key));
    await w.node.runUntilIdle();
  };
  await ask('taken');
  await w.node.pause(log);
  await ask('waiting');
  await w.node.terminate(log);
  await ask('later');
  for (const key of ['taken', 'waiting', 'later'])
    expect((await w.data(at('asker', key))).got).toMatchObject({ code: 'terminated' });
  for (const error of await Promise.all(asks))
    expect(error).toMatchObject({ code: 'ask-failed', message: expect.stringMatching(/was terminated/) });
  expect(await due(w)).toEqual([]);
});

test('a node that is not started can terminate, and the next to start tells those who asked', async () => {
  const w = await world({ asker: ASKER, log: RECORDER });
  await w.node.spawn(at('asker'));
  await w.node.runUntilIdle();
  await w.node.close();
  await using operator = createNode({ storage: w.storage });
  await operator.terminate(log);
  await w.restart();
  expect(await w.in(at('asker'))).toEqual(['told']);
});

test("terminate aborts a running job, and runs no child's code", async () => {
  let signal;
  const setUp = (node) =>
    node.registerActorKind(
      'urn:kind:slow',
      fnActor((_, context) => new Promise(() => (signal = context.signal))),
    );
  const w = await world(
    {
      log: RECORDER,
      parent: `<state id="on"><invoke type="urn:kind:slow"/><invoke><content><scxml version="1.0">
        <state id="inner"><onexit><log expr="'left'"/></onexit></state></scxml></content></invoke></state>`,
    },
    { setUp },
  );
  await w.node.spawn(at('parent'));
  await w.node.runUntilIdle();
  await w.node.terminate(at('parent'));
  await w.node.runUntilIdle();
  expect(signal.aborted).toBe(true);
  expect(await w.node.invocations(at('parent'))).toEqual([]);
  expect(w.logs).toEqual([]);
});

test.each(['pause', 'terminate', 'rewind'])(
  '%s adds one entry after a commit of unknown outcome',
  async (call) => {
    const w = await world({ counter: COUNTER });
    await w.node.send(at('counter'), 'add');
    let isFirst = true;
    const commit = async (writes) => {
      const refusals = await w.storage.commit(writes);
      if (!isFirst) return refusals;
      isFirst = false;
      throw new StorageError('The connection was lost.');
    };
    await w.restart({ storage: wrap(w.storage, { commit }) });
    const report = await w.node[call](at('counter'), ...(call === 'rewind' ? [1] : []));
    expect(report).toMatchObject({ changed: true, position: 2 });
    expect(await kinds(w, at('counter'))).toEqual(['input', call]);
  },
);

test('another process stops a runaway', async () => {
  const storage = (await world({})).storage;
  const slow = wrap(storage, {
    commit: (writes) => new Promise((resolve) => setTimeout(resolve, 20)).then(() => storage.commit(writes)),
  });
  await using owner = createNode({ storage, pollIntervalMs: 20, logger: { ...console, warn() {} } });
  await using operator = createNode({ storage: slow });
  const loop = `<state id="on"><onentry><send event="again"/></onentry><transition event="again" target="on"/></state>`;
  await owner.registerType(typeOf('loop'), chart(loop));
  await owner.start();
  await owner.spawn(at('loop'));
  const { position } = await operator.terminate(at('loop'));
  await owner.runUntilIdle();
  expect(await owner.state(at('loop'))).toMatchObject({ status: 'terminated', position });
});

test('a paused actor is migrated, and stays paused with its timer', async () => {
  const w = await world({ log: TIMED });
  await w.node.spawn(log);
  await w.node.pause(log);
  const to = await w.node.registerType(typeOf('log'), chart(`${TIMED}<state id="other"/>`));
  w.node.registerMigration({ iri: 'urn:migration:1', from: w.versions['log'], to, renameStates: {} });
  expect((await w.node.migrateAll('urn:migration:1')).migrated).toBe(1);
  await w.node.runFor(20_000);
  expect(await w.node.state(log)).toMatchObject({ status: 'paused', version: to, data: { seen: [] } });
  await w.node.resume(log);
  await w.node.runUntilIdle();
  expect(await names(w)).toEqual(['ring']);
});

test('a dry run writes nothing, and a wrong call says what is wrong', async () => {
  const w = await world({ log: TIMED });
  await expect(w.node.pause(log)).rejects.toMatchObject({ code: 'no-such-actor' });
  await w.node.spawn(log);
  expect(await w.node.terminate(log, { dryRun: true })).toEqual({
    changed: true,
    status: 'terminated',
    position: 2,
  });
  expect(await w.node.rewind(log, 1, { dryRun: true })).toMatchObject({ status: 'paused' });
  await expect(w.node.pause(`${log}/invoke/child`)).rejects.toThrow(/whole actor/);
  await expect(w.node.pause(log, { reason: 7 })).rejects.toThrow(/reason/);
  await expect(w.node.rewind(log, 9)).rejects.toMatchObject({ code: 'no-such-position' });
  await w.node.send(log, 'finish');
  await expect(w.node.pause(log)).rejects.toThrow(/it is done/);
  await expect(w.node.rewind(log, 2)).rejects.toThrow(/was done at position 2/);
  expect(await kinds(w, log)).toEqual(['start', 'input']);
});
