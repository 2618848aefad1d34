import { format } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { firstValueFrom, take, toArray } from 'rxjs';
import { z } from 'zod';
import * as v from 'valibot';
import { Address, LimitError, MemoryStore, createNode } from 'vertep';
import { COUNTER, RECORDER, at, chart, stores, typeOf, world, wrap } from './world.js';

const counter = at('counter');

describe.each(Object.keys(stores))('on %s', (store) => {
  test('keys that look like paths name distinct actors', async () => {
    const keys = ['a/b', 'a%2Fb', 'a b', '..', '.', '__proto__', 'x/invoke/y', 'x', 'x/entry/1', 'é#?'];
    const w = await world({ counter: COUNTER }, { store });
    for (const [index, key] of keys.entries())
      for (let i = 0; i <= index; i++) await w.node.send(at('counter', key), 'add');
    await w.restart();
    for (const [index, key] of keys.entries())
      expect(await w.data(at('counter', key))).toEqual({ count: index + 1 });
    expect(new Set((await w.node.find({ type: typeOf('counter') })).map(({ key }) => key))).toEqual(
      new Set(keys),
    );
  });

  test.each([0, 1])(
    'live, replayed and restored values agree (snapshot interval %i)',
    async (snapshotInterval) => {
      const data = {
        when: new Date(5),
        map: new Map([[1n, new Set([undefined])]]),
        none: undefined,
        zero: -0,
        bytes: new Uint8Array([1]),
        tag: { $: 'Date', $type: 1 },
      };
      const w = await world({ log: RECORDER }, { store, snapshotInterval });
      await w.node.send(at('log'), { name: 'e', data });
      expect((await w.data(at('log'))).seen[0].data).toStrictEqual(data);
      await w.restart();
      expect((await w.data(at('log'))).seen[0].data).toStrictEqual(data);
      expect((await w.node.journal(at('log')))[0].input.data).toStrictEqual(data);
    },
  );

  test('a corrupt snapshot is passed over, with a warning', async () => {
    const w = await world({ counter: COUNTER }, { store, snapshotInterval: 3 });
    for (let i = 0; i < 7; i++) await w.node.send(counter, 'add');
    const { body } = await w.storage.snapshot(counter, 7);
    await w.storage.commit([{ actor: counter, snapshot: { position: 7, body: body.replace('6', '9') } }]);
    await w.restart();
    await w.node.send(counter, 'add');
    expect(await w.data(counter)).toEqual({ count: 8 });
    expect(w.logs).toEqual([expect.stringMatching(/^warn: The snapshot at entry 7 is passed over/)]);
  });

  test('find selects by state and by how long an actor has been in it, page by page', async () => {
    const w = await world(
      {
        order:
          '<state id="open"><state id="new"><transition event="bill" target="unpaid"/></state><state id="unpaid"/></state>',
      },
      { store },
    );
    for (const key of ['1', '2', '3', '4']) {
      await w.node.send(at('order', key), 'bill');
      w.clock.advance(1000);
    }
    await w.node.spawn(at('order', '5'));
    const query = { type: typeOf('order'), inState: 'unpaid', enteredBefore: 2500, limit: 2 };
    const first = await w.node.find(query);
    const found = [...first, ...(await w.node.find({ ...query, after: first[1].address }))];
    expect(new Set(found.map(({ key }) => key))).toEqual(new Set(['1', '2', '3']));
    expect(found[0]).toMatchObject({ configuration: ['unpaid'], states: ['open', 'unpaid'] });
  });
});

test('changing a payload after send, or the result of state, leaves the actor alone', async () => {
  const w = await world({ log: RECORDER });
  const data = { items: [1] };
  const sent = w.node.send(at('log'), { name: 'e', data });
  data.items.push(2);
  (await sent).configuration.pop();
  const state = await w.node.state(at('log'));
  state.data.seen[0].data.items.push(3);
  state.states.pop();
  expect(await w.node.state(at('log'))).toMatchObject({
    states: ['on'],
    data: { seen: [{ data: { items: [1] } }] },
  });
});

test('time and random numbers in data are the same when replayed a day later', async () => {
  const w = await world({
    dice: '<datamodel><data id="rolls" expr="[]"/></datamodel><state id="on"><transition event="roll"><script>rolls.push([new Date(), Math.random()])</script></transition></state>',
  });
  for (let i = 0; i < 3; i++) await w.node.send(at('dice'), 'roll');
  const { rolls } = await w.data(at('dice'));
  await w.restart({}, { downMs: 86_400_000 });
  expect((await w.data(at('dice'))).rolls).toEqual(rolls);
  expect(new Set(rolls.map(([, roll]) => roll)).size).toBe(3);
});

test('activation reads one snapshot and the entries after it', async () => {
  const w = await world({ counter: COUNTER }, { snapshotInterval: 10 });
  for (let i = 0; i < 25; i++) await w.node.send(counter, 'add');
  const loaded = [];
  const load = async (actors) => (loaded.push(...(await w.storage.load(actors))), loaded);
  await w.restart({ storage: wrap(w.storage, { load }) });
  expect((await w.node.send(counter, 'add')).position).toBe(26);
  expect(loaded.map(({ snapshot, entries }) => [snapshot.position, entries.length])).toEqual([[20, 5]]);
  expect((await w.node.stateAt(counter, 13)).data).toEqual({ count: 13 });
  await expect(w.node.stateAt(counter, 27)).rejects.toMatchObject({ code: 'no-such-position' });
});

test('data that cannot be encoded costs the snapshot, with one warning, and refuses a fork', async () => {
  const body =
    '<datamodel><data id="next" expr="(() => { let n = 0; return () => ++n; })()"/><data id="count"/></datamodel><state id="on"><transition event="add"><assign location="count" expr="next()"/></transition></state>';
  const w = await world({ counter: body }, { snapshotInterval: 1 });
  for (let i = 0; i < 3; i++) await w.node.send(counter, 'add');
  expect(w.logs).toEqual([expect.stringMatching(/^warn: No snapshot/)]);
  await w.restart();
  await w.node.send(counter, 'add');
  expect(await w.data(counter)).toEqual({ count: 4 });
  await expect(w.node.fork(counter, 2, at('counter', 'b'))).rejects.toThrow(/next/);
});

test('an idle actor is deactivated, and a message brings it back', async () => {
  const w = await world({ counter: COUNTER });
  await w.node.send(counter, 'add');
  await w.node.runFor(59_000);
  expect(w.node.activeActors).toBe(1);
  await w.node.runFor(10_000);
  expect(w.node.activeActors).toBe(0);
  expect((await w.node.send(counter, 'add')).position).toBe(2);
});

test('spawn starts an actor with data, once', async () => {
  const w = await world({ counter: COUNTER });
  await Promise.all([w.node.spawn(counter, { data: { count: 40 } }), w.node.send(counter, 'add')]);
  await w.node.spawn(counter, { data: { count: 0 } });
  await w.restart();
  expect(await w.node.state(counter)).toMatchObject({ position: 2, data: { count: 41 } });
  await expect(w.node.spawn(at('counter', 'b'), { data: { cuont: 1 } })).rejects.toThrow(
    /did you mean `count`/,
  );
});

test('closing finishes what was sent before it', async () => {
  const w = await world({ counter: COUNTER }, { store: 'tiramemsu' });
  const sent = w.node.send(counter, 'add', { id: 'last' });
  await w.node.close();
  expect((await sent).outcome).toBe('journaled');
  await expect(w.node.send(counter, 'add')).rejects.toMatchObject({ code: 'closed' });
});

test('an unknown type is offered a known one only if the part that differs is close', async () => {
  const w = await world({});
  for (const type of ['urn:chart:order', 'https://example.org/charts/order'])
    await w.node.registerType(type, chart(COUNTER));
  const offerFor = (type) => w.node.state(`${type}/1`).catch(({ message }) => /`(.*)`/.exec(message)?.[1]);
  expect(await offerFor('urn:chart:nope')).toBeUndefined();
  expect(await offerFor('https://example.org/charts/invoice')).toBeUndefined();
  expect(await offerFor('urn:chart:odrer')).toBe('urn:chart:order');
  expect(await offerFor('http://example.org/charts/order')).toBe('https://example.org/charts/order');
  await expect(w.node.verify({ type: 'urn:chart:nope' })).rejects.toThrow(/is registered\.$/);
});

test('bad calls are refused by name, and journal nothing', async () => {
  const w = await world({ counter: COUNTER }, { limits: { payloadBytes: 100 } });
  const refusals = [
    [() => w.node.send(at('countre'), 'add'), /did you mean/],
    [() => w.node.send('42', 'add'), /not an address/],
    [() => w.node.send(`${typeOf('counter')}/a%2fb`, 'add'), /not encoded/],
    [() => w.node.send(counter, ''), /An event is/],
    [() => w.node.send(counter, { name: 'add', amount: 1 }), /in `data`/],
    [() => w.node.send(counter, { name: 'add', data: { f() {} } }), /\bf\b/],
    [() => w.node.send(counter, { name: 'add', data: 'x'.repeat(200) }), LimitError],
    [() => w.node.send(at('counter', 'k'.repeat(1025)), 'add'), LimitError],
    [() => w.node.send(counter, 'add', { id: 'i'.repeat(1025) }), LimitError],
    [() => w.node.send(counter, 'add', { id: `${counter}/entry/1/timer/0` }), /runtime's own ids/],
    [() => w.node.registerType('order', chart(COUNTER)), /absolute IRI/],
    [() => createNode({ storage: new MemoryStore() }).send(counter, 'add'), /not started/],
    [async () => createNode({ storage: new MemoryStore(), idleTimeout: 1 }), /did you mean `idleTimeoutMs`/],
    [async () => Address.virtualActor(typeOf('counter'), ''), /not empty/],
  ];
  for (const [call, error] of refusals) await expect(call()).rejects.toThrow(error);
  expect(await w.node.find({})).toEqual([]);
});

test('outside senders are refused past the limit on waiting messages', async () => {
  const w = await world({ counter: COUNTER }, { limits: { waitingMessages: 5 } });
  const results = await Promise.allSettled(Array.from({ length: 8 }, () => w.node.send(counter, 'add')));
  expect(results.map(({ reason }) => reason?.limit)).toEqual([
    ...Array(5).fill(undefined),
    ...Array(3).fill('waitingMessages'),
  ]);
});

test.each([
  ['zod', z.object({ amount: z.number().positive() })],
  ['valibot', v.object({ amount: v.pipe(v.number(), v.minValue(1)) })],
])('a %s schema checks an event before anything is journaled', async (_, pay) => {
  const w = await world({});
  await w.node.registerType(typeOf('log'), chart(RECORDER), { events: { pay } });
  const log = w.node.ref(typeOf('log'), 'a');
  await expect(log.send({ name: 'pay', data: { amount: -1 } })).rejects.toThrow(/data\.amount/);
  expect((await log.send({ name: 'pay', data: { amount: 3 } })).position).toBe(1);
});

test('watch gives every committed state, and resumes by position', async () => {
  const w = await world({ counter: COUNTER });
  const counts = (options, count) =>
    firstValueFrom(w.node.watch(counter, options).pipe(take(count), toArray())).then((states) =>
      states.map(({ data }) => data.count),
    );
  const live = counts({}, 4);
  await Promise.all([1, 2, 3, 4].map(() => w.node.send(counter, 'add')));
  expect(await live).toEqual([1, 2, 3, 4]);
  expect(await counts({ from: 3 }, 2)).toEqual([3, 4]);
  expect(await counts({}, 1)).toEqual([4]);
});

test('explain names the transitions of an entry', async () => {
  const w = await world({
    door: '<state id="shut"><transition event="open" target="ajar"/></state><state id="ajar"/>',
  });
  await w.node.spawn(at('door'));
  await w.node.send(at('door'), 'open');
  expect(await w.node.explain(at('door'), 2)).toMatchObject({
    before: { configuration: ['shut'] },
    after: { configuration: ['ajar'] },
    transitions: [{ source: 'shut', targets: ['ajar'] }],
  });
});

test('the default logger shows control characters and format marks as text', async () => {
  const info = vi.spyOn(console, 'info').mockImplementation(() => {});
  const w = await world(
    { echo: '<state id="on"><transition event="say"><log expr="_event.data"/></transition></state>' },
    { logger: undefined },
  );
  await w.node.send(at('echo'), { name: 'say', data: '100%s \u001b[2J' });
  await w.node.runUntilIdle();
  expect(format(...info.mock.calls[0].slice(0, 2))).toBe('100%s \\u001b[2J');
  info.mockRestore();
});
