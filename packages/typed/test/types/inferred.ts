// All of this must compile. `exactly<T>()(value)` does so only if the value's type is T, and not `any`.
import { type Node, defineChart, readScxml, setup } from 'vertep';
import { z } from 'zod';
import { type Item, order, shop } from './order.js';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function exactly<Wanted>(): <Actual>(
  value: Actual,
  ...proof: Same<Actual, Wanted> extends true ? [] : [never]
) => true;
declare const node: Node;

const orders = await node.host('urn:shop:order', order);
const state = await orders.get('42').state();
exactly<{ total: number; items: Item[]; receipt: string }>()(state.data);
exactly<('open' | 'review' | 'paying' | 'paid' | 'expired')[]>()(state.configuration);
exactly<number>()(await orders.get('42').ask({ name: 'add', data: { sku: 'a', price: 1 } }));
exactly<unknown>()(await orders.get('42').ask('pay'));
await orders.get('42').send('pay');
await orders.get('42').spawn({ data: { total: 5 } });
await orders.find({ inState: 'review' });
const top = await orders.find({
  where: { total: { gt: 5 }, receipt: { in: ['r'] } },
  orderBy: 'total',
  select: ['total', 'items'],
});
top[0]!.data.total.toFixed(top[0]!.data.items[0]!.price + (await orders.count({ where: { total: 5 } })));
await node.registerType('urn:shop:order', order);

// Charts that have no functions can be hosted too.
const doors = await node.host(
  'urn:door',
  defineChart({ states: { shut: { on: { open: 'ajar' } }, ajar: {} } }),
);
exactly<('shut' | 'ajar')[]>()((await doors.get('1').state()).states);
await doors.get('1').send('open');
const others = await node.host('urn:other', readScxml('').chart);
await others.get('1').send({ name: 'anything', data: 1 });
exactly<Record<string, unknown>>()((await others.get('1').state()).data);

// Nested states, and each way to write a target.
const nested = shop.chart({
  states: {
    outer: {
      initial: 'first',
      on: { cancel: '.second', pay: 'first' },
      states: {
        first: { on: { pay: 'second', cancel: 'regions.left.idle' } },
        second: { always: { cond: ({ matches }) => matches('outer.first'), target: '#outer.first' } },
        back: { type: 'history', depth: 'deep', default: 'first' },
      },
    },
    regions: {
      type: 'parallel',
      defer: ['add'],
      on: { 'done.state.regions': 'outer.back', 'pay cancel': null },
      states: {
        left: { initial: 'idle', states: { idle: { entry: ({ data }) => data.total++ } } },
        right: null,
      },
    },
  },
});
await (await node.host('urn:nested', nested)).find({ inState: 'regions.left.idle' });

// A chart that holds nothing but a function.
setup({ data: ({ now }) => ({ count: 0, since: now }), events: { add: z.number() } }).chart({
  initial: 'counting',
  states: {
    counting: { on: { add: { actions: ({ data, event }) => (data.count += event.data + data.since) } } },
  },
});
setup({}).chart({ states: { idle: { after: { 1000: 'over' } }, over: { type: 'final' } } });

// Each function gets the event of its place.
shop.chart({
  states: {
    busy: {
      entry: [
        ({ event, raise }) => event.name === 'add' && exactly<Item>()(event.data) && raise('pay'),
        { reminder: { event: 'pay', cron: '0 9 * * *' } },
        {
          send: {
            event: 'hello',
            target: ({ self }) => self,
            data: ({ data }) => data.total,
            at: 'tomorrow',
          },
        },
        // oxlint-disable-next-line unicorn/no-thenable
        { if: ({ data }) => data.total > 0, then: 'notify', else: ({ log }) => log('empty') },
      ],
      on: { add: { actions: ({ event, reply }) => exactly<'add'>()(event.name) && reply(event.data.price) } },
      after: [{ delay: ({ data }) => data.total, target: 'over' }, { at: 'tomorrow' }],
      request: { event: 'quote', targetExpr: 'buyer', data: ({ data }) => data.items, reply: 'over' },
      invoke: [
        {
          job: 'count',
          onDone: { cond: ({ event }) => exactly<number>()(event.data) },
          onError: { cond: ({ event }) => exactly<string>()(event.data.message) },
        },
        {
          job: 'charge',
          input: { amount: 1 },
          onDone: { cond: ({ event }) => exactly<string>()(event.data) },
        },
        {
          chart: order,
          input: ({ data }) => ({ total: data.total }),
          onDone: { cond: ({ event }) => exactly<unknown>()(event.data) },
        },
      ],
    },
    over: { type: 'final', output: ({ data }) => data.receipt },
  },
});

// A sender gives what a schema accepts, and a function gets what it gives.
const parsing = setup({
  events: { 'item.add': z.string().transform(Number), 'item.drop': z.number(), other: z.boolean() },
}).chart({ states: { idle: { on: { 'item.*': { cond: ({ event }) => exactly<number>()(event.data) } } } } });
await (await node.host('urn:parsing', parsing)).get('1').send({ name: 'item.add', data: '1' });

// States that a program makes are checked when the chart is built.
declare const next: string;
shop.chart({ states: Object.fromEntries(['a', 'b'].map((key) => [key, { on: { pay: next } }])) });
shop.chart({
  states: [
    { id: '2', on: { pay: '1' } },
    { id: '1', entry: ({ data }) => data.total++ },
  ],
});
