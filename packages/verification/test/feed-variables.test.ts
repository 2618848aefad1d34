import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import {
  createNode,
  fromXState,
  MemoryStore,
  PostgresBackend,
  readScxml,
  setup,
  TiramemsuBackend,
} from 'vertep';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { assign, createMachine } from 'xstate';
import { hasPostgres, startPostgres } from '../src/programs/postgres.js';

const LONG = 'x'.repeat(5000);
const initial = () => ({ n: 0, v: null, cart: { items: [] } });

/** One behaviour in each kind of chart: `tick` counts, `set` replaces `v`, and `add` changes `cart` in place. */
const CHARTS = {
  scxml: readScxml(`<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
    <datamodel><data id="n" expr="0"/><data id="v" expr="null"/><data id="cart" expr="({ items: [] })"/></datamodel>
    <state id="s">
      <transition event="tick"><assign location="n" expr="n + 1"/></transition>
      <transition event="set"><assign location="v" expr="_event.data"/></transition>
      <transition event="add"><script>cart.items.push(_event.data)</script></transition>
    </state></scxml>`).chart,
  typed: setup({ data: initial, events: { tick: v.undefined(), set: v.any(), add: v.any() } }).chart({
    states: {
      s: {
        on: {
          tick: { actions: ({ data }) => void (data.n += 1) },
          set: { actions: ({ data, event }) => void (data.v = event.data) },
          add: { actions: ({ data, event }) => void data.cart.items.push(event.data) },
        },
      },
    },
  }),
  xstate: fromXState(
    createMachine({
      context: initial,
      initial: 's',
      states: { s: {} },
      on: {
        tick: { actions: assign({ n: ({ context }) => context.n + 1 }) },
        set: { actions: assign({ v: ({ event }) => event.data }) },
        add: {
          actions: assign({ cart: ({ context, event }) => ({ items: [...context.cart.items, event.data] }) }),
        },
      },
    }),
  ),
};

let server;
let schemas = 0;
beforeAll(
  async () => void (server = hasPostgres() ? await startPostgres({ fsync: 'off' }) : undefined),
  120_000,
);
afterAll(() => server?.stop());

const STORES = {
  memory: async () => new MemoryStore(),
  tiramemsu() {
    const directory = mkdtempSync(join(tmpdir(), 'vertep-feed-'));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    return TiramemsuBackend.open(directory, { shards: 2, synchronous: 'normal' });
  },
  PostgreSQL: () => PostgresBackend.open(server.url, { schema: `feed_${++schemas}` }),
};

async function started(store, kind) {
  const storage = await STORES[store]();
  // The reader has none of the chart's functions.
  const [node, reader] = [createNode({ storage }), createNode({ storage, actors: false })];
  onTestFinished(() => Promise.all([node.close(), reader.close()]).then(() => storage.close()));
  await node.registerType('urn:example:t', CHARTS[kind]);
  await node.start();
  const send = (key, name, data?) =>
    node.send(`urn:example:t/${key}`, { name, data: kind === 'xstate' ? { data } : data });
  return { node, reader, send };
}

async function batchesOf(reader, name, options = {}) {
  const batches = [];
  for (let batch = { hasMore: true }; batch.hasMore; batches.push(batch.changes))
    batch = await reader.pull(name, { ...options, ack: batch.ack });
  return batches;
}

describe.each(Object.keys(STORES).filter((name) => name !== 'PostgreSQL' || hasPostgres()))(
  'on %s',
  (store) => {
    test.each(Object.keys(CHARTS))(
      'a change of a chart in %s has what changed, whole, and no more',
      async (kind) => {
        const { node, reader, send } = await started(store, kind);
        const steps = [
          ['tick', undefined, { n: 1 }],
          ['set', `${LONG}a`, { v: `${LONG}a` }],
          ['set', `${LONG}b`, { v: `${LONG}b` }],
          ['tick', undefined, { n: 2 }],
          ['add', 1, { cart: { items: [1] } }],
          ['set', 5n, { v: 5n }],
          ['set', new Map([[1, 2]]), { v: new Map([[1, 2]]) }],
          ['set', null, { v: null }],
          ['set', [1], { v: [1] }],
          ['set', [1], {}],
          ['set', undefined, { v: null }],
          ['add', 2, { cart: { items: [1, 2] } }],
        ];
        for (const key of ['a', 'b']) await node.spawn(`urn:example:t/${key}`);
        for (const [name, data] of steps) for (const key of ['a', 'b']) await send(key, name, data);
        await node.rewind('urn:example:t/a', 6);
        const expected = [
          initial(),
          ...steps.map((step) => step[2]),
          { v: `${LONG}b`, cart: { items: [1] } },
        ];
        for (const batchSize of [1000, 5]) {
          const changes = (await batchesOf(reader, `of ${batchSize}`, { batchSize })).flat();
          const of = (key) =>
            changes.filter(({ address }) => address.endsWith(key)).map(({ variables }) => variables);
          expect([of('a'), of('b')]).toEqual([expected, expected.slice(0, -1)]);
        }
        const { records } = await node.storage.feeds.read({ after: '', limit: 1000 });
        const ticks = records.filter(({ entry }) => entry.input?.name === 'tick');
        expect(ticks.map(({ change }) => change.isPartial)).toEqual(Array(4).fill(undefined));
      },
    );

    test('a batch ends once its variables are large, though the entries are small', async () => {
      const { reader, send } = await started(store, 'scxml');
      await send('a', 'add', 'x'.repeat(1_000_000));
      for (let item = 0; item < 11; item++) await send('a', 'add', item);
      const batches = await batchesOf(reader, 'large');
      expect(Math.max(...batches.map(({ length }) => length))).toBeLessThanOrEqual(5);
      expect(batches.flat().map(({ variables }) => variables.cart.items.length)).toEqual(
        Array.from({ length: 12 }, (_, index) => index + 1),
      );
    });
  },
);
