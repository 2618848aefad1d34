import { describe, expect, test } from 'vitest';
import { StorageError } from '@vertep/store';
import { Shell } from 'vertep';
import { COUNTER, at, chart, typeOf, world, wrap } from './world.js';

const ORDER = `
  <datamodel><data id="total" expr="0"/><data id="note" expr="'new'"/><data id="items" expr="[]"/></datamodel>
  <parallel id="open">
    <state id="payment"><state id="unpaid"><transition event="pay" target="paid"/></state><state id="paid"/></state>
    <state id="basket">
      <transition event="add"><script>total += _event.data; items.push(_event.data)</script></transition>
      <transition event="clear"><assign location="note" expr="null"/></transition>
    </state>
    <transition event="ship" target="shipped"/>
  </parallel>
  <final id="shipped"/>`;

const [A, B] = [at('order', 'a'), at('order', 'b')];
const add = (data) => ({ name: 'add', data });

/** Subscribes, and gives the changes as they come. */
async function follow(node, name = 'feed', options = {}) {
  const changes = [];
  const subscription = await node.subscribe(name, options, (batch) => void changes.push(...batch));
  await node.runUntilIdle();
  return Object.assign(changes, { subscription });
}

const positions = (changes) => Array.from(changes, ({ position }) => position);

describe.each(['memory', 'tiramemsu'])('on %s', (store) => {
  test('a change has the event, the configuration, the status and the variables that changed', async () => {
    const w = await world({ order: ORDER }, { store });
    await w.node.spawn(A);
    const changes = await follow(w.node);
    for (const event of [add(5), 'pay', 'clear', 'ship']) await w.node.send(A, event);
    await w.node.runUntilIdle();
    const change = {
      address: A,
      time: 0,
      status: 'running',
      configuration: ['paid', 'basket'],
      variables: {},
    };
    const unpaid = { ...change, configuration: ['unpaid', 'basket'] };
    expect([...changes]).toEqual([
      { ...unpaid, position: 1, variables: { note: 'new', total: 0, items: [] } },
      { ...unpaid, position: 2, event: add(5), variables: { total: 5, items: [5] } },
      { ...change, position: 3, event: { name: 'pay' } },
      { ...change, position: 4, event: { name: 'clear' }, variables: { note: null } },
      { ...change, position: 5, event: { name: 'ship' }, configuration: ['shipped'], status: 'done' },
    ]);
  });

  test('it goes on from its cursor after a restart, whatever has happened to the actor since', async () => {
    const w = await world({ order: ORDER }, { store });
    await w.node.send(A, add(1));
    await follow(w.node);
    await w.restart();
    await w.node.send(A, add(2));
    await w.node.pause(A);
    await w.node.resume(A);
    await w.node.send(A, 'pay');
    await w.node.terminate(A);
    const changes = await follow(w.node, 'feed', { from: 'now' });
    expect(
      changes.map(({ position, status, configuration }) => `${position} ${status} ${configuration}`),
    ).toEqual([
      '2 running unpaid,basket',
      '3 paused unpaid,basket',
      '4 running unpaid,basket',
      '5 running paid,basket',
      '6 terminated paid,basket',
    ]);
  });

  test('a reader that starts just before, or at, the migration of a paused actor gets both right', async () => {
    const w = await world({ order: ORDER }, { store });
    await w.node.send(A, add(1));
    await w.storage.feeds.create('before', undefined, 'now');
    await w.node.send(A, 'pay');
    await w.node.pause(A);
    await w.storage.feeds.create('at', undefined, 'now');
    const to = await w.node.registerType(typeOf('order'), chart(ORDER.replaceAll('"paid"', '"settled"')));
    w.node.registerMigration({ iri: 'urn:m', from: w.versions.order, to, renameStates: { paid: 'settled' } });
    await w.node.migrate(A, 'urn:m');
    const migrated = { position: 4, status: 'paused', configuration: ['settled', 'basket'] };
    expect([...(await follow(w.node, 'before'))]).toMatchObject([
      { position: 2, status: 'running', configuration: ['paid', 'basket'], variables: {} },
      { position: 3, status: 'paused' },
      migrated,
    ]);
    expect([...(await follow(w.node, 'at'))]).toMatchObject([migrated]);
  });
});

test('`type`, `from` and `batchSize` choose what a handler gets', async () => {
  const w = await world({ order: ORDER, counter: COUNTER });
  await w.node.send(A, add(1));
  const batches = [];
  await w.storage.feeds.create('orders', typeOf('order'), 'now');
  for (const to of [A, B, A, at('counter')]) await w.node.send(to, add(1));
  await w.node.subscribe('orders', { type: typeOf('order'), batchSize: 2 }, (batch) =>
    batches.push(positions(batch)),
  );
  const late = await follow(w.node, 'late', { from: 'now' });
  expect([batches, late.length]).toEqual([[[2, 1], [3]], 0]);
});

test('`select` gives variables of any kind', async () => {
  const w = await world({ order: ORDER });
  for (const price of [1, 2]) await w.node.send(A, add(price));
  const changes = await follow(w.node, 'feed', { select: ['items'] });
  expect(changes.map(({ data, variables }) => [data, variables])).toEqual([
    [{ items: [1] }, { note: 'new', total: 1, items: [1] }],
    [{ items: [1, 2] }, { total: 3, items: [1, 2] }],
  ]);
});

test('a handler that throws gets the same batch again after a growing backoff, and the list shows why', async () => {
  const w = await world({ order: ORDER });
  await w.node.send(A, add(1));
  const calls = [];
  await w.node.subscribe('feed', {}, (batch) => {
    calls.push([w.clock.now(), ...positions(batch.splice(0))]);
    if (calls.length < 3) throw new Error('cannot reach postgres://app:secret@db/shop');
  });
  await w.node.runUntilIdle();
  await w.node.send(A, add(1));
  await w.node.runFor(150);
  expect(await w.node.subscriptions()).toEqual([
    {
      name: 'feed',
      unread: 2,
      lagMs: 150,
      node: expect.any(String),
      attempts: 2,
      lastError: { name: 'Error', message: expect.not.stringContaining('secret'), time: 100 },
      nextAttemptAt: 300,
    },
  ]);
  await w.node.runFor(150);
  expect(calls).toEqual([
    [0, 1],
    [100, 1],
    [300, 1],
    [300, 2],
  ]);
  expect(await w.node.subscriptions()).toEqual([
    { name: 'feed', unread: 0, lagMs: 0, node: expect.any(String), attempts: 0 },
  ]);
  expect(w.logs.filter((line) => line.startsWith('warn: The subscription feed failed'))).toHaveLength(2);
});

test('a handler that never returns is aborted, and gets the batch again', async () => {
  const w = await world({ order: ORDER });
  await w.node.send(A, add(1));
  const signals = [];
  await w.node.subscribe(
    'feed',
    { timeoutMs: 20_000 },
    (_, { signal }) => signals.push(signal) > 1 || new Promise(() => {}),
  );
  await w.node.runFor(21_000);
  expect(signals.map(({ reason }) => reason?.code)).toEqual(['timeout', undefined]);
});

test('one node runs it at a time, and the other takes over when that closes', async () => {
  const w = await world({ order: ORDER });
  const [first, second] = [w.node, await w.open()];
  const [ofFirst, ofSecond] = [await follow(first), await follow(second)];
  for (let round = 0; round < 10; round++) {
    await second.send(A, add(1));
    await first.runFor(1000);
    await second.runUntilIdle();
  }
  await ofFirst.subscription.close();
  await second.send(A, add(1));
  await second.runUntilIdle();
  expect([ofFirst.length, positions(ofSecond)]).toEqual([10, [11]]);
});

test('a node that is cut off gives its batch up, and cannot move the cursor once another has taken over', async () => {
  const w = await world({ order: ORDER });
  await w.node.send(A, add(1));
  let [isCutOff, finish, signal] = [false];
  const save = (...args) =>
    isCutOff ? Promise.reject(new StorageError('cut off')) : w.storage.feeds.save(...args);
  const [other, cutOff] = [
    w.node,
    await w.open({ storage: wrap(w.storage, { feeds: wrap(w.storage.feeds, { save }) }) }),
  ];
  await cutOff.subscribe(
    'feed',
    {},
    (_, context) => new Promise((resolve) => ([finish, signal] = [resolve, context.signal])),
  );
  await cutOff.runUntilIdle();
  isCutOff = true;
  const changes = await follow(other);
  await other.send(A, add(1));
  for (let second = 0; second < 5; second++) await other.runFor(1000);
  expect(changes).toHaveLength(0);
  for (let second = 0; second < 5; second++) await other.runFor(1000);
  expect([positions(changes), signal.aborted]).toEqual([[1, 2], true]);
  isCutOff = false;
  finish();
  await cutOff.runUntilIdle();
  expect(await other.subscriptions()).toMatchObject([{ unread: 0 }]);
});

test('closing lets a running handler finish, and keeps its progress', async () => {
  const w = await world({ order: ORDER });
  await w.node.send(A, add(1));
  let finish;
  await w.node.subscribe('feed', {}, () => new Promise((resolve) => (finish = resolve)));
  await w.node.runUntilIdle();
  const closed = w.node.close({ drainMs: 5000 });
  finish();
  await closed;
  expect(await (await w.open()).subscriptions()).toEqual([
    { name: 'feed', unread: 0, lagMs: 0, attempts: 0 },
  ]);
});

test('dropping a subscription stops the node that runs it', async () => {
  const w = await world({ order: ORDER });
  const runner = w.node;
  const changes = await follow(runner);
  await (await w.open()).dropSubscription('feed');
  await runner.runFor(2000);
  await runner.send(A, add(1));
  await runner.runUntilIdle();
  expect([changes.length, await runner.subscriptions()]).toEqual([0, []]);
  expect(w.logs).toEqual(['warn: The subscription feed has been dropped, so this node no longer runs it.']);
  await expect(runner.dropSubscription('feed')).rejects.toMatchObject({ code: 'no-such-subscription' });
});

test('wrong calls are refused, and store nothing', async () => {
  const w = await world({ order: ORDER });
  const codeOf = (...args) => w.node.subscribe(...args).catch(({ code }) => code);
  const handler = (_, { client }) => client.query('SELECT 1');
  for (const args of [
    ['', {}, handler],
    ['a', handler],
    ['a', { form: 'now' }, handler],
    ['a', { from: 'later' }, handler],
    ['a', { type: 'order' }, handler],
    ['a', { batchSize: 0 }, handler],
    ['a', { select: 'items' }, handler],
  ])
    expect(await codeOf(...args)).toBe('invalid-argument');
  expect(await w.node.subscriptions()).toEqual([]);
  await w.node.subscribe('a', {}, handler);
  expect(await codeOf('a', {}, handler)).toBe('already-subscribed');
  expect(await codeOf('a', { type: typeOf('order') }, handler)).toBe('subscription-differs');
  await w.node.send(A, add(1));
  await w.node.runUntilIdle();
  expect((await w.node.subscriptions())[0].lastError.message).toMatch(/^Only on PostgreSQL/);
});

test('a type that no node has registered gets a warning', async () => {
  const w = await world({ order: ORDER });
  await follow(w.node, 'feed', { type: typeOf('orders') });
  expect(w.logs).toEqual([expect.stringMatching(/^warn: .*no node has registered.*charts\/order\b/)]);
});

test('a handler that blocks the thread past its lease keeps its batch, if no other node has taken it', async () => {
  const w = await world({ order: ORDER });
  await w.node.send(A, add(1));
  // This shell has no `clock`, so the node takes it for the real one.
  const node = await w.open({
    shell: { ...Shell.real(), now: () => w.clock.now(), setTimer: w.clock.setTimer.bind(w.clock) },
  });
  const signals = [];
  await node.subscribe('feed', {}, async (_, { signal }) => {
    if (signals.push(signal) === 1) w.clock.advance(10_000);
    await Promise.resolve();
  });
  await node.runUntilIdle();
  expect([signals.map(({ aborted }) => aborted), await node.subscriptions()]).toMatchObject([
    [false],
    [{ unread: 0 }],
  ]);
});
