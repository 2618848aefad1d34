import { describe, expect, test } from 'vitest';
import { FencedError, StorageError, StoreMailboxes, streamActor } from 'vertep';
import { RECORDER, at, world, wrap } from './world.js';

const GATE = `
  <datamodel><data id="seen" expr="[]"/></datamodel>
  <state id="closed" vt:defer="item"><transition event="open" target="opened"/></state>
  <state id="opened"><transition event="item"><script>seen.push(_event.data)</script></transition></state>`;

const gate = at('gate');
const item = (data) => ({ name: 'item', data });
const names = async (w, address) => (await w.data(address)).seen.map(({ name }) => name);
/** Lets a node do what it has begun, without the scan of the wake index that `runUntilIdle` starts. */
async function letItRun() {
  for (let round = 0; round < 20; round++) await new Promise((resolve) => setImmediate(resolve));
}
const wakeIndex = (w) => w.storage.due({ untilMs: Number.MAX_SAFE_INTEGER, limit: 10 });

/** Two nodes on one store, each with the gate in memory. */
async function twoAtTheGate(settings = {}) {
  const w = await world({ gate: GATE }, settings);
  const nodes = [w.node, await w.open()];
  for (const node of nodes) await node.spawn(gate);
  return [w, ...nodes];
}

describe('deferred mail', () => {
  test('keeps its order when another node defers it while this one looks for it', async () => {
    const opensLater = GATE.replace('<transition', '<onentry><send event="open" delay="10ms"/></onentry>$&');
    const w = await world({ gate: opensLater }, { mailboxes: new StoreMailboxes() });
    const body = JSON.stringify({ message: { messageId: '1', name: 'item', payload: '1' }, arrivedAtMs: 0 });
    const first = { kind: 'mail', id: '1', dueAtMs: 0, body };
    const stamp = { kind: 'work', id: 'parked/other/0', dueAtMs: null, body: '{}' };
    let deferral;
    const due = async (query) => {
      if (deferral) await letItRun().then(() => w.storage.commit(deferral.splice(0)));
      deferral = undefined;
      return w.storage.due(query);
    };
    await w.restart({ storage: wrap(w.storage, { due }) });
    await w.node.spawn(gate);
    await w.node.runUntilIdle();
    await w.storage.commit([{ actor: gate, putTasks: [first] }]);
    deferral = [{ actor: gate, putTasks: [{ ...first, dueAtMs: null }, stamp] }];
    await w.node.send(gate, item(2));
    await letItRun().then(letItRun);
    await w.node.runFor(10);
    expect((await w.data(gate)).seen).toEqual([1, 2]);
  });

  test('keeps its order when two nodes defer it in turn', async () => {
    const [w, a, b] = await twoAtTheGate();
    await a.send(gate, item(1));
    await b.send(gate, item(2));
    await b.send(gate, 'open');
    await b.runUntilIdle();
    expect((await w.data(gate)).seen).toEqual([1, 2]);
  });

  test('is handled when another node ends the deferral', async () => {
    const [w, a, b] = await twoAtTheGate();
    await a.send(gate, item(1));
    await a.close();
    await b.send(gate, 'open');
    await b.runUntilIdle();
    expect((await w.data(gate)).seen).toEqual([1]);
  });

  test('is handled after a crash just behind the entry that freed it', async () => {
    const w = await world({ gate: GATE });
    await w.node.send(gate, item(1));
    await w.restart({ crashAt: 'after-append' });
    await expect(w.node.send(gate, 'open')).rejects.toMatchObject({ code: 'simulated-crash' });
    await w.restart();
    expect((await w.data(gate)).seen).toEqual([1]);
  });

  test('leaves nothing in the wake index, even if the actor is deactivated between scans', async () => {
    const [w, a, b] = await twoAtTheGate({ idleTimeoutMs: 0 });
    await a.send(gate, item(1));
    await a.close();
    await b.send(gate, 'open');
    for (let scan = 0; scan < 3; scan++) await b.runUntilIdle();
    expect(await wakeIndex(w)).toEqual([]);
  });
});

describe('stored mail', () => {
  const recorder = at('recorder');
  const mailboxes = new StoreMailboxes();

  test('is not overtaken after a commit that stored it but reported failure', async () => {
    const w = await world({ recorder: RECORDER }, { mailboxes });
    let lies = 0;
    const commit = async (writes) => {
      const refusals = await w.storage.commit(writes);
      if (lies-- > 0) throw new StorageError('The answer was lost.');
      return refusals;
    };
    await w.restart({ storage: wrap(w.storage, { commit }) });
    await w.node.spawn(recorder);
    lies = 1;
    await expect(w.node.send(recorder, 'first', { id: '1' })).rejects.toMatchObject({ code: 'storage' });
    await w.node.send(recorder, 'first', { id: '1' });
    await w.node.send(recorder, 'second');
    await letItRun();
    await w.node.runUntilIdle();
    expect(await names(w, recorder)).toEqual(['first', 'second']);
  });

  test('is not overtaken by mail that comes through memory after its repeat', async () => {
    const w = await world({ recorder: RECORDER });
    const inMemory = w.node;
    await inMemory.spawn(recorder);
    const message = { messageId: '1', name: 'first' };
    const body = JSON.stringify({ message, arrivedAtMs: 0 });
    await w.storage.commit([{ actor: recorder, putTasks: [{ kind: 'mail', id: '1', dueAtMs: 0, body }] }]);
    await inMemory.send(recorder, 'first', { id: '1' });
    await inMemory.send(recorder, 'second');
    await inMemory.runUntilIdle();
    expect(await names(w, recorder)).toEqual(['first', 'second']);
  });
});

describe('sends of an actor to itself', () => {
  const self = at('self');
  const SELF = `
    <datamodel><data id="seen" expr="[]"/></datamodel>
    <state id="on">
      <transition event="go">
        <send event="one"/><send event="two" target="wire:${self}"/><send event="three"/>
      </transition>
      <transition event="*"><script>seen.push({ name: _event.name })</script></transition>
    </state>`;
  const wired = (deliver) => (node) => {
    node.registerResolver('wire', { resolve: (to) => ({ address: to.slice(5), transport: 'urn:wire' }) });
    node.registerTransport({ types: ['urn:wire'], deliver: (envelope) => deliver(node, envelope) });
  };

  test('keep their order when a resolver sends one through a transport', async () => {
    const w = await world({ self: SELF }, { setUp: wired((node, envelope) => node.receive(envelope)) });
    await w.node.send(self, 'go');
    await w.node.runUntilIdle();
    expect(await names(w, self)).toEqual(['one', 'two', 'three']);
  });

  test('keep their order when another node stores the one that took a transport', async () => {
    const storeIt = async (node, { message }) => {
      const body = JSON.stringify({ message, arrivedAtMs: 0 });
      await node.storage.commit([
        { actor: self, putTasks: [{ kind: 'mail', id: message.messageId, dueAtMs: 0, body }] },
      ]);
    };
    const w = await world({ self: SELF }, { setUp: wired(storeIt) });
    await w.node.runUntilIdle();
    await w.node.send(self, 'go');
    await letItRun();
    await w.node.runUntilIdle();
    expect(await names(w, self)).toEqual(['one', 'two', 'three']);
  });

  test('keep their order when a later one is announced before an earlier one is found', async () => {
    const chart = SELF.replace('<send event="three"/>', `$&<send event="four" target="wire:${self}"/>`);
    const refuse = () => Promise.reject(new Error('Not now.'));
    const w = await world({ self: chart }, { setUp: wired(refuse), mailboxes: new StoreMailboxes() });
    await w.node.send(self, 'go');
    await w.node.runUntilIdle();
    // Another node that reads the same outbox stores the first, and hands the second to this node.
    const sent = (index, name) => ({ messageId: `${self}/entry/1/send/${index}`, name, origin: self });
    const body = JSON.stringify({ message: sent(1, 'two'), arrivedAtMs: 0 });
    const task = { kind: 'mail', id: sent(1, 'two').messageId, dueAtMs: 0, body };
    await w.storage.commit([{ actor: self, putTasks: [task] }]);
    await w.node.receive({ to: self, message: sent(3, 'four') });
    await letItRun();
    expect(await names(w, self)).toEqual(['one', 'two', 'three', 'four']);
  });
});

describe('an actor that leaves its node as a commit ends', () => {
  test('does not send what that commit holds ahead of an earlier send', async () => {
    const sender = `<state id="on">
      <transition event="go"><send eventexpr="_event.data" target="urn:far" type="urn:wire"/></transition>
      <transition event="spin"><script>while (true) {}</script></transition>
    </state>`;
    const tried = [];
    let location = { kind: 'local' };
    const deliver = async ({ message }) => (tried.push(message.name), Promise.reject(new Error('Not now.')));
    const setUp = (node) => {
      node.registerTransport({ types: ['urn:wire'], deliver });
      node.setPlacement({ locate: () => location });
    };
    const w = await world({ sender }, { setUp, failureBackoffMs: 0, limits: { scriptSteps: 100 } });
    await w.node.send(at('sender'), { name: 'go', data: 'first' });
    // The failed turn has the actor loaded again as soon as the turn before it is committed.
    const sends = [{ name: 'go', data: 'second' }, 'spin'].map((event) => w.node.send(at('sender'), event));
    location = { kind: 'hold' };
    await Promise.all(sends);
    await w.node.runUntilIdle();
    expect(await w.inputs(at('sender'))).toEqual(['go', 'go']);
    expect(tried).toEqual(['first']);
  });

  test('lets the node close, if that commit is fenced', async () => {
    const w = await world({
      alarm:
        '<state id="s"><onentry><send event="ring" delay="1s"/></onentry><transition event="ring"/></state>',
    });
    await w.node.spawn(at('alarm'));
    let release;
    const released = new Promise((resolve) => (release = resolve));
    const commit = (writes) => released.then(() => writes.map(() => new FencedError('urn:shard', 1)));
    await w.restart({ storage: wrap(w.storage, { commit }) });
    w.clock.advance(1000);
    await letItRun();
    const closed = w.node.close();
    await letItRun();
    release();
    await closed;
    expect(await w.inputs(at('alarm'))).toEqual([undefined]);
  });
});

test('a stream loses no item to a turn that cancelled it but was never committed', async () => {
  const reader = `<datamodel><data id="seen" expr="[]"/></datamodel>
    <state id="reading"><invoke type="urn:stream"/>
      <transition event="item"><script>seen.push(_event.data)</script></transition>
      <transition event="stop" target="stopped"/>
    </state><state id="stopped"/>`;
  let flow, fail;
  const flowing = new Promise((resolve) => (flow = resolve));
  const stream = streamActor(async function* () {
    await flowing;
    yield* [1, 2].map(item);
  });
  const setUp = (node) => node.registerActorKind('urn:stream', stream);
  const w = await world({ reader }, { setUp, failureBackoffMs: 0 });
  const failing = new Promise((resolve) => (fail = resolve));
  const commit = async (writes) => {
    if (!writes.some(({ entries }) => entries?.some(({ input }) => input?.name === 'stop')))
      return w.storage.commit(writes);
    await failing;
    throw new StorageError('The disk is full.');
  };
  await w.restart({ storage: wrap(w.storage, { commit }) });
  await w.node.spawn(at('reader'));
  const stopped = expect(w.node.send(at('reader'), 'stop')).rejects.toMatchObject({ code: 'storage' });
  for (const next of [flow, fail]) await letItRun().then(next);
  await w.node.runFor(1000);
  await stopped;
  expect((await w.data(at('reader'))).seen).toEqual([1, 2]);
});

test('a node that closes during a scan of the wake index wakes no actor', async () => {
  const w = await world({
    alarm: '<state id="s"><onentry><send event="ring" delay="1s"/></onentry></state>',
  });
  await w.node.spawn(at('alarm'));
  await w.node.close();
  w.clock.advance(2000);
  let reached, release;
  const scanning = new Promise((resolve) => (reached = resolve));
  const released = new Promise((resolve) => (release = resolve));
  const due = async (query) => {
    if (query.kind === 'mail') await (reached(), released);
    return w.storage.due(query);
  };
  const node = await w.open({ storage: wrap(w.storage, { due }) });
  await scanning;
  const closed = node.close();
  // Closing waits for calls in flight, so the scan is let go only once the node has stopped taking work.
  await letItRun();
  release();
  await closed;
  expect(node.activeActors).toBe(0);
  expect(w.logs).toEqual([]);
});
