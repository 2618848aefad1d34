import { inspect } from 'node:util';
import { copyOf, encodeValue, registerCodec, setup } from 'vertep';
import { describe, expect, it } from 'vitest';
import { hosting } from './harness.js';

/** A chart with one action, which the event `run` calls. */
const running = (data, action, cond) =>
  setup({ data }).chart({ states: { a: { on: { run: { cond, actions: action } } } } });

const bytesOfEntry = async (storage, address, position) =>
  (await storage.read(address, position, 1))[0].detail.length;

/** A small variable is copied for a function, and a large one is drafted. */
const SIZES = [0, 200];
const filler = (size) => Array.from({ length: size }, (_, at) => at);

class Money {
  #cents;
  constructor(cents) {
    this.#cents = cents;
  }
  get cents() {
    return this.#cents;
  }
  add(cents) {
    this.#cents += cents;
  }
}
registerCodec('money', { class: Money, encode: (money) => money.cents, decode: (cents) => new Money(cents) });

describe('what an entry records of a function', () => {
  it('gives every past state back after each function is replaced by one that throws', async () => {
    let calls = 0;
    const chartWith = (fn) =>
      setup({
        data: fn(() => ({ id: crypto.randomUUID(), log: [], first: ++calls })),
        guards: { lucky: fn(() => Math.random() < 0.5) },
        actions: {
          note: fn(({ data }) => data.log.push([Date.now(), Math.random(), crypto.randomUUID(), ++calls])),
        },
      }).chart({
        states: {
          a: {
            on: {
              go: [{ cond: 'lucky', target: 'b' }, { actions: 'note' }],
              fail: { actions: fn(() => JSON.parse(crypto.randomUUID() + '}')) },
            },
          },
          b: {
            entry: fn(({ self, send }) => send(self, { name: 'echo', data: Math.random() })),
            after: [{ delay: fn(() => 1 + Math.random() * 50), target: 'a', actions: 'note' }],
            on: { '*': { actions: fn(({ data, event }) => void (data.last = event.data)) } },
          },
        },
        errors: 'continue',
      });
    const first = await hosting(
      chartWith((run) => run),
      { snapshotInterval: 7 },
    );
    const states = [];
    await first.thing.send('fail');
    const watching = first.thing.watch().subscribe((state) => states.push(state));
    for (let round = 0; round < 30; round++) {
      await first.thing.send('go');
      await first.node.runFor(60);
    }
    await expect.poll(async () => states.at(-1)).toEqual(await first.thing.state());
    watching.unsubscribe();
    await first.node.close();

    const callsBefore = calls;
    const broken = chartWith(() => () => {
      throw new Error(`called ${++calls}`);
    });
    for (const chart of [broken, undefined]) {
      const { node, thing } = await hosting(chart, { storage: first.storage });
      for (const state of states) expect(await node.stateAt(thing.address, state.position)).toEqual(state);
      expect(await node.verify()).toMatchObject({ entries: states.at(-1).position, divergences: [] });
      await node.close();
    }
    expect(states.length).toBeGreaterThan(30);
    expect(calls).toBe(callsBefore);
  });

  it.each([
    [
      'a guard that changes data',
      { cond: ({ data }) => data.items[0].n++ },
      /guard at `a.on.run.cond` changed data.items\[0\].n/,
    ],
    ['a guard that changes a date', { cond: ({ data }) => data.at.setTime(5) }, /changed data.at/],
    [
      'a promise',
      { action: async ({ data }) => (await Promise.resolve(), data.items.pop()) },
      /action at `a.on.run.actions` returned a promise/,
    ],
    [
      'a function in the data',
      { action: ({ data }) => data.items.push({ f() {} }) },
      /a.on.run.actions.*a function at data.items\[1\].f/,
    ],
    [
      'an instance with no codec',
      { action: ({ data }) => (data.url = new URL('urn:a')) },
      /URL at data.url.*registerCodec/,
    ],
    [
      'a cycle',
      {
        action: ({ data }) => {
          const a = {};
          a.b = a;
          data.a = a;
        },
      },
      /contains itself at data.a.b/,
    ],
    [
      'a symbol in a payload',
      { action: ({ send, self }) => send(self, { name: 'e', data: [Symbol()] }) },
      /symbol at send's payload\[0\]/,
    ],
    [
      'a throw after a change',
      {
        action: ({ data }) => {
          data.at.setTime(9);
          data.items.pop();
          throw new Error('no');
        },
      },
      /^no$/,
    ],
  ])('fails the turn for %s', async (_, { action, cond }, message) => {
    const initial = () => ({ items: [{ n: 1 }], at: new Date(0) });
    const { node, thing } = await hosting(running(initial, action, cond));
    await thing.send('other');
    const { outcome, errors } = await thing.send('run');
    expect([outcome, errors[0].message]).toEqual(['dead-letter', expect.stringMatching(message)]);
    expect((await thing.state()).data).toEqual(initial());
    expect((await node.verify()).divergences).toEqual([]);
  });

  it.each(SIZES)(
    'is not changed by a reference that a function kept, or that state() gave, with %i more items',
    async (size) => {
      const own = { n: 1 };
      const fresh = () => ({
        at: new Date(0),
        bytes: new Uint8Array(1),
        list: [own, ...filler(size)],
        map: new Map([['k', new Date(0)]]),
      });
      let kept;
      const { thing } = await hosting(
        running(fresh, ({ data }) => {
          data.own = own;
          data.both = [...data.list, 1];
          kept = {
            both: data.both,
            data,
            at: data.at,
            bytes: data.bytes,
            list: data.list,
            inMap: data.map.get('k'),
          };
        }),
      );
      await thing.send('run');
      const expected = structuredClone({ ...fresh(), own, both: [{ n: 1 }, ...filler(size), 1] });
      own.n = 2;
      kept.at.setTime(1);
      kept.inMap.setTime(1);
      kept.bytes[0] = 1;
      for (const change of [() => kept.list.push(1), () => (kept.both[0].n = 3)]) {
        if (size === 0) change();
        else expect(change).toThrow(/after it had returned/);
      }
      expect(() => kept.data.bytes).toThrow(/after it had returned/);
      (await thing.state()).data.list.push(1);
      expect((await thing.state()).data).toEqual(expected);
    },
  );

  it('keeps instances of a class that has a codec, and reads those of an unknown one as they are stored', async () => {
    const chart = running(
      () => ({ total: new Money(1), lines: [], other: { $codec: 'unknown', value: 1 } }),
      ({ data, event, reply }) => {
        data.total.add(event.data.cents);
        data.lines.push({ price: event.data });
        reply(data.lines[0].price);
      },
    );
    const { node, thing } = await hosting(chart);
    await thing.send({ name: 'run', data: new Money(2) });
    expect((await thing.ask({ name: 'run', data: new Money(4) })).cents).toBe(2);
    const { total, lines, other } = (await thing.state()).data;
    expect([total.cents, lines[1].price.cents, other]).toEqual([7, 4, { $codec: 'unknown', value: 1 }]);
    expect((await node.verify()).divergences).toEqual([]);
  });

  it.each([
    ['push', ({ data, event }) => data.messages.push({ text: event.data })],
    ['spread', ({ data, event }) => (data.messages = [...data.messages, { text: event.data }])],
    [
      'a sliding window',
      ({ data, event }) => (data.messages.shift(), data.messages.push({ text: event.data })),
    ],
    ['unshift', ({ data, event }) => data.messages.unshift({ text: event.data })],
    ['a filter', ({ data }) => (data.messages = data.messages.filter((_, at) => at % 100 !== 5))],
    ['text', ({ data, event }) => (data.text += event.data)],
  ])('holds the change, not the data, for %s', async (_, action) => {
    const messages = Array.from({ length: 200 }, (_, at) => ({ text: `${at}`.repeat(500) }));
    const { storage, thing } = await hosting(
      running(() => ({ messages, text: 'x'.repeat(100_000) }), action),
    );
    await thing.send('other');
    const { position } = await thing.send({ name: 'run', data: 'y'.repeat(1000) });
    expect(await bytesOfEntry(storage, thing.address, position)).toBeLessThan(1150);
  });

  it.each([1, 2, 3, 4, 5, 6])(
    'gives what plain code would, live and in replay, for random changes of seed %i',
    async (seed) => {
      const more = () => filler(SIZES[seed % 2]);
      const initial = () => ({
        object: { b: 1, a: [1, 2, 3], more: more() },
        list: [{ n: 1 }, new Date(1), ...more()],
        map: new Map([
          ['k', { n: 1 }],
          ['more', more()],
        ]),
        set: new Set([1, ...more()]),
      });
      const chart = running(initial, ({ data, event }) => changeAtRandom(data, event.data));
      const { node, thing } = await hosting(chart, { snapshotInterval: 16 });
      const model = initial();
      const texts = [];
      for (let turn = 0; turn < 150; turn++) {
        changeAtRandom(model, seed * 1000 + turn);
        expect((await thing.send({ name: 'run', data: seed * 1000 + turn })).errors).toBeUndefined();
        texts.push(encodeValue(model));
        expect(encodeValue((await thing.state()).data), `turn ${turn}`).toBe(texts.at(-1));
      }
      for (let at = 0; at < texts.length; at += 7)
        expect(encodeValue((await node.stateAt(thing.address, at + 1)).data)).toBe(texts[at]);
      expect((await node.verify()).divergences).toEqual([]);
    },
  );

  describe.each(SIZES)('with %i more items in a variable', (size) => {
    const initial = () => ({
      order: { line: { n: 1 }, at: new Date(1), more: filler(size) },
      map: new Map(),
    });

    it.each([
      ['clones a variable', (data) => (data.copy = structuredClone(data.order))],
      ['clones all the data', (data) => (data.copy = structuredClone(data))],
      ['freezes a variable', (data) => (data.copy = Object.freeze(data.order))],
      ['defines a property', (data) => Object.defineProperty(data.order.line, 'n', { value: 5 })],
      ['keys a Map by an object', (data) => data.map.set(data.order.line, 1)],
      ['goes through a descriptor', (data) => Object.getOwnPropertyDescriptor(data, 'order').value.line.n++],
    ])('does once what plain code would, for an action that %s', async (_, change) => {
      const action = ({ data, event, reply }) => {
        data.order.line.n += event.data.pop();
        reply(data.order.line.n);
        change(data);
      };
      const model = initial();
      action({ data: model, event: { data: [10, 20] }, reply() {} });
      const { node, thing, storage } = await hosting(running(initial, action));
      expect(await thing.ask({ name: 'run', data: [10, 20] })).toBe(21);
      expect((await thing.state()).data).toEqual(model);
      await node.close();
      expect((await (await hosting(undefined, { storage })).thing.state()).data).toEqual(model);
    });

    it('lets a guard clone the data, and change its own copy of the payload', async () => {
      const cond = ({ data, event }) => event.data.pop() && structuredClone(data).order.line.n === 1;
      const { thing } = await hosting(running(initial, ({ event, reply }) => reply(event.data), cond));
      expect(await thing.ask({ name: 'run', data: [1] })).toEqual([1]);
    });
  });

  it('prints a small variable as it is', async () => {
    const initial = () => ({ order: { lines: [{ n: 1 }], tags: new Set(['a']) } });
    const { thing } = await hosting(running(initial, ({ data, reply }) => reply(inspect(data.order))));
    expect(await thing.ask('run')).toBe(inspect(initial().order));
  });

  it('gives instances to a worker, and to those who hear what it emits', async () => {
    const action = ({ send }) => send('urn:test:bank', { name: 'pay', data: new Money(3) });
    const { node, thing } = await hosting(running(() => ({}), action));
    node.registerWorker('urn:test:bank', { poolSize: 1 }, async ({ data }, { emit }) =>
      emit(new Money(data.cents + 1)),
    );
    const heard = [];
    node.emitted(thing.address).subscribe(({ data }) => heard.push(data.cents));
    await thing.send('run');
    await node.runUntilIdle();
    expect(heard).toEqual([4]);
  });

  it('keeps each place apart once an action has put one object in two', async () => {
    const chart = running(
      () => ({ a: { n: 0 } }),
      ({ data }) => (data.b ? data.a.n++ : (data.b = [data.a, data.a])),
    );
    const { thing } = await hosting(chart);
    await thing.send('run');
    await thing.send('run');
    expect(encodeValue((await thing.state()).data)).toBe('{"a":{"n":1},"b":[{"n":0},{"n":0}]}');
  });
});

function changeAtRandom(data, seed) {
  let state = Math.imul(seed, 2654435761);
  const below = (limit) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % limit;
  const pick = (items) => items[below(items.length)];
  const key = () => pick(['a', 'b', 'c', '1', '0', '$']);
  const value = () =>
    pick([
      () => pick([1, 2, -0, NaN, undefined, null, 'x', 5n, 'long'.repeat(20 + below(3))]),
      () => new Date(below(9)),
      () => new Uint8Array([below(9)]),
      () => ({ [key()]: value() }),
      () => [value(), below(3)],
      () => Object.assign(Object.create(null), { a: value() }),
      () => new Map([[pick([key(), 7, { k: 1 }]), value()]]),
      () => new Set([value()]),
    ])();
  const childrenOf = (node) =>
    node instanceof Map || node instanceof Set ? [...node.values()] : Object.values(node);
  for (let count = 1 + below(3); count > 0; count--) {
    let node = data[pick(['object', 'list', 'map', 'set'])];
    for (let depth = below(4); depth > 0; depth--)
      node = pick(
        childrenOf(node)
          .filter((child) => typeof child === 'object' && child !== null)
          .concat([node]),
      );
    if (node instanceof Date) node.setTime(below(99));
    else if (node instanceof Uint8Array) node[0] = below(99);
    else if (node instanceof Set)
      pick([() => node.add(value()), () => node.add(below(3)), () => node.delete(below(3))])();
    else if (node instanceof Map) pick([() => node.set(key(), value()), () => node.delete(key())])();
    else if (Array.isArray(node)) {
      pick([
        () => node.push(value(), value()),
        () => node.shift(),
        () => node.unshift(value()),
        () => node.reverse(),
        () => node.splice(below(4), below(3), value()),
      ])();
    } else pick([() => (node[key()] = value()), () => delete node[key()]])();
  }
}

describe('a draft', () => {
  const more = filler(200);
  const data = () => ({
    list: [{ inner: { n: 0 }, more }],
    map: new Map([['k', { inner: { n: 0 }, more }]]),
    set: new Set([{ inner: { n: 0 }, more }]),
    at: new Date(0),
  });
  const past = (holder, key) => Object.getOwnPropertyDescriptor(holder, key).value;

  it('records a change that is made through a property descriptor', async () => {
    const { node, thing } = await hosting(
      running(data, ({ data }) => {
        Object.getOwnPropertyDescriptors(data).at.value.setTime(5);
        past(past(past(data, 'list'), 0), 'inner').n++;
        past(data.map.get('k'), 'inner').n++;
        for (const [, item] of data.map) past(item, 'inner').n++;
        data.set.forEach((item) => past(item, 'inner').n++);
        for (const item of data.set) past(item, 'inner').n += Number(data.set.has(item));
      }),
    );
    await thing.send('run');
    await node.deactivate(thing.address);
    expect((await thing.state()).data).toEqual({
      list: [{ inner: { n: 1 }, more }],
      map: new Map([['k', { inner: { n: 2 }, more }]]),
      set: new Set([{ inner: { n: 2 }, more }]),
      at: new Date(5),
    });
  });

  it('is copied by copyOf', async () => {
    let copy;
    const { thing } = await hosting(running(data, ({ data }) => void (copy = copyOf(data))));
    await thing.send('run');
    expect(copy).toEqual(data());
  });

  it('is not made of a variable that the function leaves alone', async () => {
    let decoded = 0;
    class Costly {}
    registerCodec('costly', { class: Costly, encode: () => 0, decode: () => (decoded++, new Costly()) });
    const { thing } = await hosting(
      running(
        () => ({ n: 0, costly: new Costly(), list: [] }),
        ({ data }) => data.list.push(++data.n),
      ),
    );
    await thing.send('run');
    expect(decoded).toBe(0);
  });
});
