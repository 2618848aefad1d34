import { chartVersion, defineChart, setup } from 'vertep';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { TYPE, hosting } from './harness.js';

const adding =
  (by) =>
  ({ data }) =>
    void (data.n += by);
const data = () => ({ n: 0 });
const first = setup({ data, actions: { named: adding(1) } }).chart({
  states: {
    a: { on: { named: { actions: 'named' }, inline: { actions: adding(10) } }, after: { '1h': 'late' } },
    late: {},
  },
});
const second = setup({ data: () => ({ n: 0, added: 'new' }), actions: { named: adding(2) } }).chart({
  states: {
    a: {
      on: { named: { actions: 'named' }, inline: { actions: adding(20) }, more: 'late' },
      after: { '1h': 'late' },
    },
    late: {},
  },
});

/** A store in which two actors run on a chart. */
async function storeOn(chart, event = 'named') {
  const { node, storage } = await hosting(chart);
  await Promise.all(['1', '2'].map((key) => node.send(`${TYPE}/${key}`, event)));
  await node.close();
  return storage;
}

describe('a deploy', () => {
  it('is refused if a running actor would lack a function, and leaves the store as it was', async () => {
    const storage = await storeOn(first);
    const error = await hosting(second, { storage }).catch((thrown) => thrown);
    expect(error.code).toBe('missing-functions');
    for (const part of [
      chartVersion(first),
      '2 running actors',
      'a.on.inline.actions',
      'previous',
      'migrate',
    ])
      expect(error.message).toContain(part);
    expect(await storage.versions()).toHaveLength(1);
  });

  it('refuses a copy of a typed chart, which has no functions', async () => {
    await expect(hosting(structuredClone(first))).rejects.toThrow(/not a copy/);
  });

  it("gives an older actor the present named functions, and its own version's inline ones", async () => {
    const { thing } = await hosting(second, { storage: await storeOn(first), previous: [first] });
    await thing.send('named');
    await thing.send('inline');
    expect(await thing.state()).toMatchObject({ data: { n: 13 }, version: chartVersion(first) });
  });

  it('moves each running actor at its next turn, be that a message or a timer', async () => {
    const migrate = { transform: (old) => ({ n: old.n * 100 }) };
    const { node, thing, version } = await hosting(second, { storage: await storeOn(first), migrate });
    await thing.send('inline');
    expect(await thing.state()).toMatchObject({ data: { n: 120, added: 'new' }, version });
    expect((await node.state(`${TYPE}/2`)).version).toBe(chartVersion(first));
    await node.runFor(3_600_000);
    expect(await node.state(`${TYPE}/2`)).toMatchObject({ configuration: ['late'], version });
    expect((await node.verify()).divergences).toEqual([]);
  });

  it('renames the states inside a renamed one, and refuses a migration that has no place for a state', async () => {
    const nested = (key) =>
      setup({}).chart({ states: { [key]: { states: { x: { on: { go: 'y' } }, y: { on: { go: 'x' } } } } } });
    const storage = await storeOn(nested('old'), 'go');
    await expect(hosting(nested('new'), { storage, migrate: true })).rejects.toThrow(/old\.y/);
    const { thing } = await hosting(nested('new'), { storage, migrate: { renameStates: { old: 'new' } } });
    expect((await thing.send('go')).configuration).toEqual(['new.x']);
  });

  it('migrates charts whose code is strings too, and from those to typed ones', async () => {
    const counter = (by) =>
      defineChart({
        data: { n: 0 },
        states: { a: { on: { named: { actions: { assign: { n: `n + ${by}` } } } } } },
      });
    const { node, thing } = await hosting(counter(5), { storage: await storeOn(counter(1)), migrate: true });
    await thing.send('named');
    await node.registerType(TYPE, second, { migrate: true });
    await thing.send('named');
    expect((await thing.state()).data).toEqual({ n: 8, added: 'new' });
  });

  it('keeps a running job and a running child through a migration', async () => {
    let finish;
    const result = new Promise((resolve) => (finish = resolve));
    const chartWith = (by, on) => {
      const child = setup({ data, actions: { add: adding(by) } }).chart({
        states: {
          c: { on: { add: { target: 'end', actions: ['add', adding(100)] } } },
          end: { type: 'final', output: ({ data }) => data.n },
        },
      });
      const onDone = { actions: ({ data, event }) => void (data.n += event.data) };
      return setup({ data, jobs: { work: () => result } }).chart({
        states: {
          a: {
            invoke: [
              { job: 'work', onDone },
              { id: 'kid', chart: child, onDone },
            ],
            on,
          },
        },
      });
    };
    const poke = { actions: ({ send }) => send('#_kid', 'add') };
    const { node, thing } = await hosting(chartWith(1, { poke }));
    await node.spawn(thing.address);
    const version = await node.registerType(TYPE, chartWith(2, { poke, other: 'a' }), { migrate: true });
    await thing.send('poke');
    finish(1000);
    await expect.poll(() => thing.state()).toMatchObject({ data: { n: 1102 }, version });
  });

  it.each(['guard', 'action'])(
    'gives a running actor a field that only `data` gained, at its first %s',
    async (role) => {
      const chartWith = (data, add, cond) =>
        setup({ data }).chart({
          states: {
            a: {
              on: {
                named: { ...(role === 'guard' && { cond }), actions: add },
                drop: { actions: ({ data }) => delete data.tags },
              },
            },
          },
        });
      const storage = await storeOn(chartWith(data, adding(1), () => true));
      const next = chartWith(
        ({ self }) => ({ n: 0, tags: [self], id: Math.random() }),
        ({ data }) => data.tags?.push('x'),
        ({ data }) => data.id < 1,
      );
      const { node, thing } = await hosting(next, { storage });
      await thing.send('named');
      const live = (await thing.state()).data;
      expect(live).toEqual({ n: 1, tags: [thing.address, 'x'], id: expect.any(Number) });
      await node.deactivate(thing.address);
      expect((await thing.state()).data).toEqual(live);
      for (const event of ['drop', 'named']) await thing.send(event);
      expect((await thing.state()).data.tags).toBeUndefined();
      expect((await node.verify()).divergences).toEqual([]);
    },
  );

  it('moves no actor back when an older node restarts, unless it is told to roll back', async () => {
    const storage = await storeOn(first);
    const sendOn = async (chart, migrate, key = '1') => {
      const { node, logged } = await hosting(chart, { storage, migrate });
      await node.send(`${TYPE}/${key}`, 'named');
      const { version } = await node.state(`${TYPE}/${key}`);
      await node.close();
      return { version, logged: logged.join() };
    };
    await sendOn(second, true);
    expect(await sendOn(first, true)).toEqual({
      version: chartVersion(second),
      logged: expect.stringContaining('rollback: true'),
    });
    expect((await sendOn(second, true, '2')).version).toBe(chartVersion(second));
    expect((await sendOn(first, { rollback: true })).version).toBe(chartVersion(first));
  });

  it('leaves an actor on its version if its transform throws', async () => {
    const migrate = { transform: () => JSON.parse('}') };
    const { thing, logged } = await hosting(second, {
      storage: await storeOn(first),
      migrate,
      previous: [first],
    });
    await thing.send('inline');
    expect(await thing.state()).toMatchObject({ data: { n: 11 }, version: chartVersion(first) });
    expect(logged.join()).toMatch(/is not migrated/);
  });
});

describe('an actor whose functions a node lacks', () => {
  it('has its mail stored and its timers left due, until the code comes', async () => {
    const { node, thing, logged } = await hosting(undefined, { storage: await storeOn(first) });
    for (const [to, name] of [
      ['1', 'inline'],
      ['1', 'named'],
      ['new', 'named'],
    ])
      expect((await node.send(`${TYPE}/${to}`, name)).outcome).toBe('queued');
    await node.runFor(7_200_000);
    expect(await thing.state()).toMatchObject({ position: 1, configuration: ['a'] });
    expect(await node.pendingTimers()).toHaveLength(2);
    expect(logged).toEqual([expect.stringContaining('wait for a node that has their functions')]);

    await node.registerType(TYPE, first);
    await node.runUntilIdle();
    expect(await thing.state()).toMatchObject({ data: { n: 12 }, configuration: ['late'] });
    expect((await node.state(`${TYPE}/2`)).configuration).toEqual(['late']);
    expect((await node.state(`${TYPE}/new`)).data.n).toBe(1);
    expect(await node.deadLetters(thing.address)).toEqual([]);
  });

  it.each([
    ['synchronous', z.coerce.number()],
    ['asynchronous', z.coerce.number().refine(async () => true)],
  ])('has the mail that came meanwhile checked by its %s schemas', async (_, add) => {
    const chart = setup({ data, events: { add, named: z.undefined() } }).chart({
      states: { a: { on: { '*': { actions: ({ data, event }) => void (data.n += event.data ?? 1) } } } },
    });
    const { node, thing } = await hosting(undefined, { storage: await storeOn(chart) });
    for (const event of [{ name: 'add', data: 'many' }, 'undeclared', { name: 'add', data: '5' }])
      await thing.send(event);
    await node.registerType(TYPE, chart);
    await node.runUntilIdle();
    expect((await thing.state()).data.n).toBe(6);
    expect(await node.deadLetters(thing.address)).toHaveLength(2);
    expect((await node.verify()).divergences).toEqual([]);
  });

  it('gets the result of a job that ended while it waited', async () => {
    let finish;
    const result = new Promise((resolve) => (finish = resolve));
    const chartWith = (on) =>
      setup({ data, jobs: { work: () => result } }).chart({
        states: {
          a: {
            on,
            invoke: { job: 'work', onDone: { actions: ({ data, event }) => void (data.n += event.data) } },
          },
        },
      });
    const older = await hosting(chartWith({}));
    await older.node.spawn(older.thing.address);
    const next = chartWith({ poke: { actions: adding(1) } });
    const newer = await hosting(next, { storage: older.storage, migrate: true });
    await newer.thing.send('poke');
    await newer.node.close();
    finish(10);
    await older.node.runFor(5000);
    expect((await older.thing.state()).data.n).toBe(1);
    await older.node.registerType(TYPE, next);
    await expect
      .poll(() => older.node.runFor(5000).then(() => older.thing.state()))
      .toMatchObject({ data: { n: 11 } });
    expect(await older.node.deadLetters(older.thing.address)).toEqual([]);
  });

  it('is run by the newer node in a rolling deploy, and is not moved back by the older one', async () => {
    const older = await hosting(first, { migrate: true });
    await older.thing.send('named');
    const newer = await hosting(second, { storage: older.storage, migrate: true });
    await newer.thing.send('inline');
    expect((await older.thing.send('inline')).outcome).toBe('queued');
    await newer.node.runFor(10_000);
    expect(await older.thing.state()).toMatchObject({ data: { n: 41 }, version: newer.version });
  });
});
