import { Shell, createNode } from 'vertep';
import { describe, expect, test, vi } from 'vitest';
import { firstValueFrom, toArray } from 'rxjs';
import { COUNTER, RECORDER, at, typeOf, world, wrap } from './world.js';

const [customer, mailer, counter] = [at('customer'), at('mailer'), at('counter')];
const CUSTOMER = `
  <datamodel><data id="results" expr="[]"/></datamodel>
  <state id="on">
    <invoke id="helper"><content><scxml version="1.0"><state id="idle"/></scxml></content></invoke>
    <transition event="mail"><send event="letter" target="${mailer}"/></transition>
    <transition event="remind"><send event="mail" delay="1h"/></transition>
    <transition event="work"><send event="go" target="urn:worker"><content expr="_event.data"/></send></transition>
    <transition event="call"><send event="ring" type="urn:phone" target="urn:phone:1"/></transition>
    <transition event="vt:reply"><script>results.push(_event.data)</script></transition>
    <transition event="echo"><send event="vt:reply" targetexpr="_event.origin"><content expr="_event.data"/></send></transition>
    <transition event="ponder"/>
  </state>`;
const SHOP = `
  <datamodel><data id="code"/></datamodel>
  <state id="on">
    <transition event="greet"><send event="ponder" target="${customer}"/></transition>
    <transition event="error.communication"><assign location="code" expr="_event.data.code"/></transition>
  </state>`;
const CHARTS = { customer: CUSTOMER, mailer: RECORDER, counter: COUNTER, shop: SHOP };
const erased = { code: 'erased' };

describe.each(['memory', 'tiramemsu'])('on %s', (store) => {
  test('an erased actor has no state, history, timers or children, and takes nothing', async () => {
    const w = await world(CHARTS, { store });
    for (const name of ['mail', 'remind', 'unknown']) await w.node.send(customer, name);
    await w.node.runUntilIdle();
    const entries = (await w.node.journal(customer)).length;
    expect(await w.node.erase(customer, { dryRun: true })).toEqual({ entries, sentTo: [mailer] });
    expect(await w.node.erase(customer)).toEqual({ entries, sentTo: [mailer] });
    await w.restart({}, { downMs: 7_200_000 });

    const { node } = w;
    expect(await node.state(customer)).toMatchObject({ status: 'erased', data: {}, position: 0 });
    expect((await node.state(`${customer}/invoke/helper`)).status).toBe('erased');
    expect([
      await node.journal(customer),
      await node.deadLetters(customer),
      await node.pendingTimers(),
    ]).toEqual([[], [], []]);
    expect([await node.find({ type: typeOf('customer') }), await w.inputs(mailer)]).toEqual([[], ['letter']]);
    await expect(node.send(customer, 'mail')).rejects.toMatchObject(erased);
    await expect(node.ask(customer, 'echo', { id: 'q' })).rejects.toMatchObject(erased);
    await expect(node.spawn(customer)).rejects.toMatchObject(erased);
    await expect(node.pause(customer)).rejects.toMatchObject(erased);
    await expect(node.stateAt(customer, 1)).rejects.toMatchObject(erased);
    await expect(node.fork(mailer, 1, customer)).rejects.toMatchObject(erased);
    expect(await node.erase(customer)).toEqual({ entries: 0, sentTo: [] });
    await expect(node.erase(customer, { reusable: true })).rejects.toMatchObject({ code: 'erased' });
    expect([
      (await node.state(customer)).status,
      (await node.verify()).divergences,
      node.activeActors,
    ]).toEqual(['erased', [], 0]);
    expect(w.logs.filter((line) => line.startsWith('error'))).toEqual([]);
  });

  test('a reusable address starts afresh, with no id or reply of the erased actor', async () => {
    const w = await world(CHARTS, { store });
    expect(await w.node.ask(customer, { name: 'echo', data: 'old' }, { id: 'q' })).toBe('old');
    await w.node.erase(customer, { reusable: true });
    expect((await w.node.state(customer)).status).toBe('new');
    expect(await w.node.ask(customer, { name: 'echo', data: 'new' }, { id: 'q' })).toBe('new');
    expect(await w.node.ask(customer, { name: 'echo', data: 'again' }, { id: 'q' })).toBe('new');
  });

  test('a node that still holds the erased actor neither shows nor extends it', async () => {
    const w = await world(CHARTS, { store });
    const stale = w.node;
    await stale.send(counter, 'add');
    await stale.send(counter, 'add');
    const other = await w.open();
    await other.erase(counter, { reusable: true });
    await other.spawn(counter);
    await other.send(counter, 'add');
    expect(await stale.state(counter)).toMatchObject({ position: 2, data: { count: 1 } });
    await stale.send(counter, 'add');
    expect([(await other.state(counter)).data, (await other.verify()).divergences]).toEqual([
      { count: 2 },
      [],
    ]);
    await other.erase(counter);
    await expect(stale.send(counter, 'add')).rejects.toMatchObject(erased);
  });

  test('sends that race an erasure are either erased with the actor or refused', async () => {
    const w = await world(CHARTS, { store });
    await w.node.send(counter, 'add');
    let acknowledged = 1;
    const sending = Array.from({ length: 8 }, async () => {
      for (;;) await w.node.send(counter, 'add').then(() => acknowledged++);
    });
    const ends = Promise.allSettled(sending);
    const { entries } = await w.node.erase(counter);
    expect((await ends).map(({ reason }) => reason.code)).toEqual(Array(8).fill('erased'));
    expect(entries).toBeGreaterThanOrEqual(acknowledged);
    expect(await w.storage.read(counter, 1, 10)).toEqual([]);
  });

  test('the next node finishes an erasure that a crash cut short', async () => {
    const w = await world(CHARTS, { store });
    await w.node.send(counter, 'add');
    const deletion = wrap(w.storage.deletion, { purge: () => Promise.reject(new Error('killed')) });
    await w.restart({ storage: wrap(w.storage, { deletion }) });
    await expect(w.node.erase(counter)).rejects.toThrow('killed');
    await expect(w.node.send(counter, 'add')).rejects.toMatchObject(erased);
    expect(await w.storage.read(counter, 1, 10)).toHaveLength(1);
    await w.restart();
    expect([await w.storage.read(counter, 1, 10), await w.storage.deletion.unfinished(9)]).toEqual([[], []]);
  });

  test('tombstones erase the same actors in a restored backup', async () => {
    const [live, backup] = [await world(CHARTS, { store }), await world(CHARTS, { store })];
    const actors = ['gone', 'reused', 'kept'].map((key) => at('counter', key));
    for (const { node } of [live, backup]) for (const actor of actors) await node.send(actor, 'add');
    await live.node.erase(actors[0]);
    await live.node.erase(actors[1], { reusable: true });
    const tombstones = await live.storage.deletion.tombstones(undefined, 100);
    expect(await backup.node.applyTombstones(tombstones)).toEqual({ erased: 2 });
    const views = await Promise.all(actors.map((actor) => backup.node.state(actor)));
    expect(views.map(({ status }) => status)).toEqual(['erased', 'new', 'running']);
    await expect(backup.node.applyTombstones([{ hash: 'x' }])).rejects.toThrow('Tombstone 1');
  });
});

test('a chart that sends to an erased actor is told so', async () => {
  const w = await world(CHARTS);
  await w.node.erase(customer);
  await w.node.send(at('shop'), 'greet');
  await w.node.runUntilIdle();
  expect(await w.data(at('shop'))).toEqual({ code: 'erased' });
});

test('those who wait for an answer or watch the actor are told', async () => {
  const w = await world(CHARTS);
  const answers = Promise.allSettled([
    w.node.ask(customer, 'ponder'),
    w.node.ask(customer, 'ponder', { id: 'q' }),
  ]);
  await w.node.runUntilIdle();
  const views = firstValueFrom(w.node.watch(customer).pipe(toArray()));
  await w.node.runUntilIdle();
  await w.node.erase(customer);
  expect((await answers).map(({ reason }) => reason.message)).toEqual(
    Array(2).fill(expect.stringContaining('erased')),
  );
  expect((await views).map(({ status }) => status)).toEqual(['running', 'erased']);
});

test('a running job is aborted, a waiting one never starts, and neither reaches the next actor', async () => {
  const signals = [];
  const handler = ({ data }, { signal }) =>
    new Promise((resolve) => (signals.push(signal), signal.addEventListener('abort', () => resolve(data))));
  const w = await world(CHARTS, {
    setUp: (node) => node.registerWorker('urn:worker', { poolSize: 1 }, handler),
  });
  for (const data of [1, 2]) await w.node.send(customer, { name: 'work', data });
  await w.node.runUntilIdle();
  expect((await w.node.erase(customer, { reusable: true })).sentTo).toEqual([]);
  await w.node.runFor(60_000);
  expect([
    signals.map(({ aborted }) => aborted),
    await w.node.jobs(),
    (await w.node.state(customer)).status,
  ]).toEqual([[true], [], 'new']);
});

test('a send that is being retried stops when another process erases its sender', async () => {
  let calls = 0;
  const deliver = () => Promise.reject(new Error(`busy for the ${++calls}th time`));
  const w = await world(CHARTS, {
    setUp: (node) => node.registerTransport({ types: ['urn:phone'], deliver }),
  });
  const owner = w.node;
  await owner.send(customer, 'call');
  await owner.runFor(1000);
  await (await w.open({ actors: false })).erase(customer);
  const before = calls;
  await owner.runFor(600_000);
  expect([before > 1, calls, owner.activeActors]).toEqual([true, before, 0]);
});

test('a subscription hears of an erasure between the two actors at an address', async () => {
  const w = await world(CHARTS);
  const seen = [];
  await w.node.subscribe('all', {}, (changes) => void seen.push(...changes.map(({ status }) => status)));
  await w.node.send(counter, 'add');
  await w.node.runUntilIdle();
  await w.node.erase(counter, { reusable: true });
  await w.node.send(counter, 'add');
  await w.node.runUntilIdle();
  expect(seen).toEqual(['running', 'erased', 'running']);
});

test('only a whole actor of a known type can be erased', async () => {
  const { node } = await world(CHARTS);
  await expect(node.erase(`${customer}/invoke/helper`)).rejects.toThrow('whole actor');
  await expect(node.erase(at('nothing'))).rejects.toMatchObject({ code: 'unknown-type' });
  await expect(node.erase(customer, { reusable: 'yes' })).rejects.toMatchObject({ code: 'invalid-argument' });
});

test('a reusable erasure that a crash cut short frees its address only once the leases of its jobs have ended', async () => {
  const w = await world({ counter: COUNTER });
  const actor = at('counter');
  await w.node.spawn(actor);
  await w.node.close();
  await w.storage.deletion.beginErasures([{ actor, reusable: true }], 0);
  // This shell has no `clock`, so the node takes it for the real one.
  const shell = { ...Shell.real(), now: () => w.clock.now(), setTimer: w.clock.setTimer.bind(w.clock) };
  const node = createNode({ storage: w.storage, shell });
  await node.start();
  await vi.waitFor(async () => {
    w.clock.advance(500);
    expect((await node.state(actor)).status).toBe('new');
  }, 30_000);
  expect(w.clock.now()).toBeGreaterThanOrEqual(6000);
  await node.close({ drainMs: 0 });
});
