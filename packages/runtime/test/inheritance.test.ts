import { describe, expect, test } from 'vitest';
import { fnActor } from 'vertep';
import { COUNTER, at, chart, world } from './world.js';

const [source, copy, bank] = [at('order'), at('order', 'copy'), at('bank')];

const BANK = `
  <datamodel><data id="count" expr="0"/><data id="waiting" expr="[]"/></datamodel>
  <state id="on">
    <transition event="charge"><assign location="count" expr="count + 1"/>
      <if cond="_event.correlationid"><script>waiting.push(_event.correlationid)</script></if>
    </transition>
    <transition event="answer"><foreach array="waiting.splice(0)" item="id">
      <send event="vt:reply" targetexpr="id"><content expr="'paid'"/></send></foreach></transition>
  </state>`;

/** After two timers it charges the bank, a worker and a function. `again` does the same at once. */
const SUBSCRIPTION = `
  <state id="trial"><onentry><send event="end" delay="10s"/></onentry><transition event="end" target="grace"/></state>
  <state id="grace"><onentry><send event="end" delay="1s"/></onentry><transition event="end" target="charging"/></state>
  <state id="charging">
    <onentry><send event="charge" target="${bank}"/><send event="charge" target="urn:worker:pay"/></onentry>
    <invoke type="urn:kind:pay"/><transition event="done.invoke" target="paid"/>
  </state>
  <state id="paid"><transition event="again" target="charging"/></state>`;

const asking = (target) => `
  <state id="paying"><vt:request target="${target}" event="charge" timeout="5s" reply="paid" ontimeout="late"/></state>
  <state id="paid"/><state id="late"/>`;

async function shop(order) {
  const keys = [];
  const setUp = (node) => {
    node.registerWorker('urn:worker:pay', { poolSize: 2 }, (_, { messageId }) => keys.push(messageId));
    node.registerActorKind(
      'urn:kind:pay',
      fnActor((_, { idempotencyKey }) => keys.push(idempotencyKey)),
    );
  };
  const w = await world({ order, bank: BANK }, { setUp, snapshotInterval: 2 });
  await w.node.spawn(source);
  await w.node.runUntilIdle();
  return Object.assign(w, { keys, charges: async () => (await w.data(bank)).count });
}

describe.each([
  ['a fork', copy, (node) => node.fork(source, 1, copy)],
  ['a rewound actor', source, (node) => node.rewind(source, 1)],
])('%s', (_, heir, goBack) => {
  test('starts paused, and what its timer leads to keeps its key, but new work does not', async () => {
    const w = await shop(SUBSCRIPTION);
    await w.node.runFor(20_000);
    await goBack(w.node);
    await w.node.runFor(20_000);
    await w.restart();
    expect(await w.node.state(heir)).toMatchObject({ status: 'paused', configuration: ['trial'] });
    expect(w.keys).toHaveLength(2);

    await w.node.resume(heir);
    await w.node.runFor(2000);
    expect(await w.in(heir)).toEqual(['paid']);
    expect(new Set(w.keys.slice(2))).toEqual(new Set(w.keys.slice(0, 2)));
    expect(await w.charges()).toBe(1);
    const sent = (await w.node.journal(heir)).flatMap(({ sends }) => sends);
    expect(w.keys).toContain(sent.at(-1).messageId);

    await w.node.send(heir, 'again');
    await w.node.runUntilIdle();
    expect(new Set(w.keys).size).toBe(4);
    expect(await w.charges()).toBe(2);
    expect((await w.node.verify()).divergences).toEqual([]);
    expect((await w.node.whatIf(chart(SUBSCRIPTION), { address: heir })).divergences).toEqual([]);
  });

  test('asks a worker again when it is resumed, under the same key and with its whole timeout', async () => {
    const w = await shop(asking('urn:worker:pay'));
    await goBack(w.node);
    await w.node.runFor(60_000);
    expect(await w.node.state(heir)).toMatchObject({ status: 'paused', configuration: ['paying'] });
    await w.node.resume(heir);
    await w.node.runUntilIdle();
    expect(await w.in(heir)).toEqual(['paid']);
    expect(w.keys).toEqual([w.keys[0], w.keys[0]]);
    expect((await w.node.verify()).divergences).toEqual([]);
  });

  test('gets the answer that an actor has given already, which is not charged twice', async () => {
    const w = await shop(asking(bank));
    await w.node.send(bank, 'answer');
    await w.node.runUntilIdle();
    await goBack(w.node);
    await w.node.resume(heir);
    await w.node.runUntilIdle();
    expect(await w.in(heir)).toEqual(['paid']);
    expect(await w.charges()).toBe(1);
  });

  test('gets the answer that an actor has yet to give', async () => {
    const w = await shop(asking(bank));
    await goBack(w.node);
    await w.node.resume(heir);
    await w.node.runUntilIdle();
    await w.node.send(bank, 'answer');
    await w.node.runUntilIdle();
    expect([await w.in(source), await w.in(heir)]).toEqual([['paid'], ['paid']]);
    expect(await w.charges()).toBe(heir === source ? 1 : 2);
  });
});

test('a second rewind, and a fork of a rewound actor, still keep the first keys', async () => {
  const w = await shop(SUBSCRIPTION);
  await w.node.runFor(20_000);
  const { position } = await w.node.rewind(source, 1);
  for (const back of [1, position]) {
    await w.node.resume(source);
    await w.node.runFor(2000);
    await w.node.rewind(source, back);
  }
  await w.node.fork(source, position, copy);
  for (const heir of [source, copy]) await w.node.resume(heir);
  await w.node.runFor(2000);
  expect([await w.in(source), await w.in(copy)]).toEqual([['paid'], ['paid']]);
  expect(new Set(w.keys).size).toBe(2);
  expect(await w.charges()).toBe(1);
});

test('rewind keeps the history and the ids, and brings back a terminated actor', async () => {
  const w = await world({ counter: COUNTER });
  const counter = at('counter');
  for (const id of ['a', 'b', 'c']) await w.node.send(counter, 'add', { id });
  await w.node.terminate(counter);
  await w.node.rewind(counter, 1, { reason: 'a bad import' });
  await w.restart();
  expect(await w.node.state(counter)).toMatchObject({ status: 'paused', data: { count: 1 }, position: 5 });
  expect(await w.node.find({ status: 'paused', inState: 'on' })).toHaveLength(1);
  expect((await w.node.journal(counter)).at(-1)).toMatchObject({
    kind: 'rewind',
    rewoundTo: 1,
    reason: 'a bad import',
  });
  expect((await w.node.stateAt(counter, 3)).data).toEqual({ count: 3 });
  await w.node.resume(counter);
  expect((await w.node.send(counter, 'add', { id: 'c' })).outcome).toBe('duplicate');
  await w.node.send(counter, 'add');
  expect(await w.data(counter)).toEqual({ count: 2 });
});

test('a fork with nothing pending runs at once', async () => {
  const w = await world({ counter: COUNTER });
  await w.node.send(at('counter'), 'add');
  await w.node.fork(at('counter'), 1, at('counter', 'b'));
  expect((await w.node.state(at('counter', 'b'))).status).toBe('running');
});
