import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TiramemsuBackend, chartToSvg, fromXState, jobOf, registerCodec, toXStateSnapshot } from 'vertep';
import { describe, expect, onTestFinished, test } from 'vitest';
import { assign, createActor, createMachine, fromPromise, sendParent, sendTo, setup } from 'xstate';
import { ADDRESS, TYPE, hosting, restarted } from './harness.js';

const DAY = 86_400_000;

const courier = createMachine({
  context: { pokes: 0 },
  initial: 'idle',
  states: { idle: { after: { [5 * DAY]: { actions: sendParent({ type: 'late' }) } } } },
  on: { poke: { actions: assign({ pokes: ({ context }) => context.pokes + 1 }) } },
});

function orderMachine({
  open = 'open',
  extra = {},
  child = courier,
  charge = () => new Promise(() => {}),
} = {}) {
  return setup({
    actors: { courier: child, charge: fromPromise(charge) },
    actions: { beLate: assign({ isLate: true }) },
  }).createMachine({
    id: 'order',
    context: ({ input, spawn }) => ({
      customer: input.customer,
      total: 0,
      courier: spawn('courier', { id: 'courier' }),
      ...extra,
    }),
    initial: open,
    states: {
      [open]: {
        tags: 'editable',
        meta: { title: 'Open' },
        initial: 'empty',
        states: { empty: {}, 'has items': {} },
        on: {
          'add item': {
            target: '.has items',
            actions: assign({ total: ({ context, event }) => context.total + event.price }),
          },
          pay: 'paying',
        },
        after: { [10 * DAY]: 'expired' },
      },
      paying: { invoke: { src: 'charge', onDone: 'expired' } },
      expired: { type: 'final' },
    },
    on: {
      poke: { actions: sendTo(({ context }) => context.courier, { type: 'poke' }) },
      late: { actions: 'beLate' },
    },
    output: ({ context }) => ({ total: context.total }),
  });
}

const add = (price) => ({ name: 'add item', data: { price } });

async function opened(options?) {
  const host = await hosting(orderMachine(), options);
  await host.thing.spawn({ input: { customer: 'c7' } });
  await host.thing.send(add(5));
  await host.thing.send('poke');
  await host.thing.send(add(7));
  return host;
}

describe('an actor of a machine', () => {
  test('keeps its timers and children on disk, and gives its output', async () => {
    const directory = mkdtempSync(join(tmpdir(), 'vertep-xstate-'));
    onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
    const first = await opened({
      storage: await TiramemsuBackend.open(directory),
      node: { snapshotInterval: 3 },
    });
    await first.node.close();
    await first.storage.close();
    const storage = await TiramemsuBackend.open(directory);
    const { node, thing, things } = await hosting(orderMachine(), { storage, shell: first.shell });
    await thing.send('poke');
    expect((await node.state(`${ADDRESS}/invoke/courier`)).data).toEqual({ pokes: 2 });
    expect(await things.find({ inState: 'open.has items' })).toMatchObject([{ address: ADDRESS }]);
    await node.runFor(10 * DAY);
    expect(await thing.state()).toMatchObject({
      status: 'done',
      configuration: ['expired'],
      data: { isLate: true },
      output: { total: 12 },
    });
    expect(await node.verify()).toMatchObject({ divergences: [] });
    await node.close();
    await storage.close();
  });

  test('is read, travelled through, explained and forked by a node that lacks its code', async () => {
    const first = await opened();
    const bare = await restarted(first, undefined);
    const { node } = bare;
    expect(await node.stateAt(ADDRESS, 2)).toMatchObject({
      configuration: ['open.has items'],
      data: { total: 5 },
    });
    expect((await node.invocations(ADDRESS, { at: 3 }))[0].state.data).toEqual({ pokes: 1 });
    expect((await node.explain(ADDRESS, 2)).transitions).toMatchObject([
      { source: 'open', targets: ['open.has items'] },
    ]);
    await node.fork(ADDRESS, 3, `${TYPE}/2`);
    await node.send(ADDRESS, add(1));

    const { things, thing, node: third, until } = await restarted(bare, orderMachine());
    await third.resume(`${TYPE}/2`);
    await things.get('2').send(add(100));
    await things.get('2').send('poke');
    expect((await things.get('2').state()).data.total).toBe(105);
    expect((await third.state(`${TYPE}/2/invoke/courier`)).data).toEqual({ pokes: 2 });
    await until(async () => expect((await thing.state()).data.total).toBe(13));
  });

  test('is drawn from its stored chart', async () => {
    const { storage, thing } = await opened();
    const [{ chart }] = await storage.versions();
    const svg = await chartToSvg(JSON.parse(chart), { active: (await thing.state()).configuration });
    for (const text of ['has items', 'add item / assign', 'invoke charge', 'expired'])
      expect(svg).toContain(text);
  });

  test('is rewound, and tried on another machine', async () => {
    const { node, thing } = await opened();
    expect((await node.whatIf(fromXState(orderMachine()))).divergences).toEqual([]);
    expect((await node.whatIf(fromXState(orderMachine({ extra: { total: 1 } })))).divergences).toHaveLength(
      1,
    );
    await node.rewind(ADDRESS, 2);
    await node.resume(ADDRESS);
    await thing.send(add(1));
    expect((await thing.state()).data.total).toBe(6);
  });

  test('keeps the keys of the actions and promises that a fork or a rewind repeats', async () => {
    const keys = { action: [], promise: [] };
    const machine = createMachine({
      context: { heard: 0 },
      initial: 'trial',
      states: {
        trial: { after: { [DAY]: 'due' } },
        due: {
          entry: ({ self }) => {
            keys.action.push(jobOf(self).idempotencyKey);
            self.send({ type: 'hear' });
          },
          invoke: { src: fromPromise(async ({ self }) => keys.promise.push(jobOf(self).idempotencyKey)) },
          on: { hear: { actions: assign({ heard: 1 }) } },
        },
      },
    });
    const { node, thing, until } = await hosting(machine);
    const settled = (address) =>
      until(async () => expect([(await node.state(address)).data.heard, await node.jobs()]).toEqual([1, []]));
    await thing.spawn();
    await node.runFor(DAY);
    await settled(ADDRESS);
    await node.fork(ADDRESS, 1, `${TYPE}/2`);
    await node.rewind(ADDRESS, 1);
    for (const address of [`${TYPE}/2`, ADDRESS]) await node.resume(address).then(() => settled(address));
    for (const all of Object.values(keys)) expect(all).toEqual([all[0], all[0], all[0]]);
    expect((await node.verify()).divergences).toEqual([]);
  });

  test('has the tags and meta of its states', async () => {
    const snapshot = toXStateSnapshot(orderMachine(), await (await opened()).thing.state());
    expect(snapshot.value).toEqual({ open: 'has items' });
    expect([snapshot.hasTag('editable'), snapshot.can({ type: 'pay' })]).toEqual([true, true]);
    expect(snapshot.getMeta()).toEqual({ 'order.open': { title: 'Open' } });
  });

  test('shares no context with another, keeps instances, and records only what changed', async () => {
    class Money {
      constructor(cents) {
        this.cents = cents;
      }
    }
    registerCodec('money', {
      class: Money,
      encode: ({ cents }) => cents,
      decode: (cents) => new Money(cents),
    });
    const shown = [];
    const machine = createMachine({
      context: { lines: Array.from({ length: 500 }, (_, at) => ({ price: new Money(at) })), notes: [] },
      on: {
        next: {
          actions: assign({
            lines: ({ context: { lines } }) => [
              ...lines.slice(1),
              { price: new Money(lines[0].price.cents) },
            ],
          }),
        },
        show: { actions: ({ context }) => shown.push(context.lines[0].price) },
        note: { actions: assign(({ context, event }) => (context.notes.push(event.data), {})) },
      },
    });
    const { node, things, thing, storage, until } = await hosting(machine);
    await thing.send({ name: 'note', data: 'mine' });
    await thing.send('next');
    await things.get('2').spawn();
    expect([(await thing.state()).data.notes, (await things.get('2').state()).data.notes]).toEqual([
      ['mine'],
      [],
    ]);
    expect((await thing.state()).data.lines[0].price).toStrictEqual(new Money(1));
    expect((await storage.read(ADDRESS, 2, 2))[0].detail.length).toBeLessThan(200);
    await thing.send('show');
    await until(async () => expect([shown, await node.jobs()]).toStrictEqual([[new Money(1)], []]));
  });
});

describe('a deploy', () => {
  test('of other function bodies keeps the version, and adds new fields of the context', async () => {
    const first = await opened();
    const { things, thing } = await restarted(first, orderMachine({ extra: { coupon: 'none' } }));
    await thing.send('nothing');
    expect(things.version).toBe(first.things.version);
    expect((await thing.state()).data).toMatchObject({ customer: 'c7', total: 12, coupon: 'none' });
  });

  test('of another structure needs `previous` or `migrate`', async () => {
    const first = await opened();
    const next = orderMachine({ open: 'cart' });
    await expect(restarted(first, next)).rejects.toMatchObject({ code: 'missing-functions' });
    const { thing, things } = await restarted(first, next, { previous: [fromXState(orderMachine())] });
    expect((await thing.send(add(1))).configuration).toEqual(['open.has items']);
    await things.get('2').spawn({ input: {} });
    expect((await things.get('2').state()).configuration).toEqual(['cart.empty']);
  });

  test('migrates states, context, timers and children', async () => {
    const first = await opened();
    await first.node.runFor(4 * DAY);
    const migrate = {
      renameStates: { open: 'cart' },
      transform: (data) => ({ ...data, total: data.total * 100 }),
    };
    const { node, thing } = await restarted(first, orderMachine({ open: 'cart' }), { migrate });
    expect((await thing.send('poke')).configuration).toEqual(['cart.has items']);
    expect((await node.state(`${ADDRESS}/invoke/courier`)).data).toEqual({ pokes: 2 });
    await node.runFor(6 * DAY);
    expect(await thing.state()).toMatchObject({
      status: 'done',
      data: { isLate: true },
      output: { total: 1200 },
    });
    expect(await node.verify()).toMatchObject({ divergences: [] });
  });

  test('gives the actors of an older version the present named functions', async () => {
    const first = await opened();
    const next = orderMachine({ open: 'cart', charge: async () => 1 }).provide({
      actions: { beLate: assign({ isLate: 'very' }) },
    });
    const { node, thing, until } = await restarted(first, next, { previous: [fromXState(orderMachine())] });
    await node.runFor(5 * DAY);
    await thing.send('pay');
    await until(async () =>
      expect(await thing.state()).toMatchObject({
        status: 'done',
        version: first.things.version,
        data: { isLate: 'very' },
      }),
    );
  });

  test('gives a running promise to the new machine', async () => {
    const first = await opened();
    await first.thing.send('pay');
    const next = orderMachine({ open: 'cart', charge: async () => 1 });
    const { thing, until } = await restarted(first, next, { migrate: { renameStates: { open: 'cart' } } });
    await until(async () => expect((await thing.state()).status).toBe('done'));
  });

  test('moves no actor whose running child has changed', async () => {
    const first = await opened();
    const next = orderMachine({ child: createMachine({}) });
    const { thing, logged } = await restarted(first, next, {
      migrate: true,
      previous: [fromXState(orderMachine())],
    });
    await thing.send('poke');
    expect((await thing.state()).version).toBe(first.things.version);
    expect(logged.join()).toContain('the chart of its running child courier has changed');
  });
});

describe('a persisted snapshot', () => {
  function persisted(...events) {
    const actor = createActor(orderMachine(), { input: { customer: 'c7' } }).start();
    for (const event of events) actor.send(event);
    const snapshot = JSON.parse(JSON.stringify(actor.getPersistedSnapshot()));
    actor.stop();
    return snapshot;
  }

  test('starts an actor with its children, and with the timers of all of them armed', async () => {
    const { node, thing } = await hosting(orderMachine());
    await thing.spawn({ snapshot: persisted({ type: 'add item', price: 5 }, { type: 'poke' }) });
    await thing.send('poke');
    expect((await node.state(`${ADDRESS}/invoke/courier`)).data).toEqual({ pokes: 2 });
    await node.runFor(10 * DAY - 1);
    expect(await thing.state()).toMatchObject({
      configuration: ['open.has items'],
      data: { total: 5, isLate: true },
    });
    await node.runFor(1);
    expect((await thing.state()).output).toEqual({ total: 5 });
  });

  test('has its timers count from `enteredAt`', async () => {
    const { node, thing, shell } = await hosting(orderMachine());
    await thing.spawn({ snapshot: persisted(), enteredAt: new Date(shell.now() - 9 * DAY) });
    await node.runFor(DAY);
    expect(await thing.state()).toMatchObject({ status: 'done', data: { isLate: true } });
  });

  test('starts its promise again', async () => {
    const { thing, until } = await hosting(orderMachine({ charge: async () => 1 }));
    await thing.spawn({ snapshot: persisted({ type: 'pay' }) });
    await until(async () => expect((await thing.state()).status).toBe('done'));
  });

  test.each([
    [(snapshot) => JSON.stringify(snapshot), 'parse it first'],
    [(snapshot) => ({ ...snapshot, value: 'gone' }), '`snapshot.value` does not fit'],
    [(snapshot) => ({ ...snapshot, status: 'error' }), 'the status `error`'],
    [(snapshot) => ({ ...snapshot, children: { a: { src: 'gone' } } }), '`snapshot.children.a` runs `gone`'],
  ])('that does not fit is refused (%#)', async (spoil, cause) => {
    const { thing } = await hosting(orderMachine());
    await expect(thing.spawn({ snapshot: spoil(persisted()) })).rejects.toThrow(cause);
    expect((await thing.state()).status).toBe('new');
  });
});
