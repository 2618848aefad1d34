// Each comment gives the code at which the one error of the next statement starts, and then a part of its message.
import type { Node } from 'vertep';
import { order, shop } from './order.js';

declare const node: Node;
const orders = await node.host('urn:shop:order', order);
const one = orders.get('1');

// pay: → '"payed"' is not assignable
shop.chart({ states: { open: { on: { pay: 'payed' } }, paid: {} } });
// target: → "inner"
shop.chart({ states: { a: { states: { inner: {} } }, b: { always: { target: 'inner' } } } });
// 'c' → "c"
shop.chart({ states: { a: { on: { pay: [{ cond: 'large', target: 'b' }, 'c'] } }, b: {} } });
// initial: → "b"
shop.chart({ states: { a: { initial: 'b', states: { c: {} } }, b: {} } });
// initial: → "opn"
shop.chart({ initial: 'opn', states: { open: { entry: ({ data }) => data.total++ } } });
// pey: → pey is not a declared event
shop.chart({ states: { a: { on: { pey: 'a' } } } });
// cond: → "large"
shop.chart({ states: { a: { on: { pay: { cond: 'larg' } } } } });
// entry: → "notify"
shop.chart({ states: { a: { entry: 'notif' } } });
// entri: → entri is not a key
shop.chart({ states: { a: { entri: 'notify' } } });
// guard: → guard is not a key of a transition
shop.chart({ states: { a: { on: { pay: { guard: 'large' } } } } });
// type: → "final"
shop.chart({ states: { a: { type: 'finall' } } });
// '3 days': → is not a delay
shop.chart({ states: { a: { after: { '3 days': 'a' } } } });
// at: → "tomorrow"
shop.chart({ states: { a: { after: [{ at: 'buyer' }] } } });
// entry: → not async
shop.chart({ states: { a: { entry: async () => {} } } });
// data.total } → 'number' is not assignable to type 'boolean'
shop.chart({ states: { a: { always: { cond: ({ data }) => data.total } } } });
// total++ → read-only
shop.chart({ states: { a: { always: { cond: ({ data }) => data.total++ > 0 } } } });
// totl → Did you mean 'total'
shop.chart({ states: { a: { entry: ({ data }) => data.totl } } });
// event.data → 'undefined'
shop.chart({ states: { a: { on: { pay: { actions: ({ event }) => event.data.price } } } } });
// 'c' → "c"
shop.chart({ states: { a: { entry: ({ matches }) => matches('c') }, b: {} } });
// 'pey' → "pey"
shop.chart({ states: { a: { entry: ({ raise }) => raise('pey') } } });
// 'five' → 'number'
shop.chart({ states: { a: { on: { add: { actions: ({ reply }) => reply('five') } } } } });
// job: → Did you mean '"charge"'
shop.chart({ states: { a: { invoke: { job: 'charg' } } } });
// job: → charge needs an input
shop.chart({ states: { a: { invoke: { job: 'charge' } } } });
// amount: → 'string' is not assignable to type 'number'
shop.chart({ states: { a: { invoke: { job: 'charge', input: ({ data }) => ({ amount: data.receipt }) } } } });
// ondone: → ondone is not a key of an invoke
shop.chart({ states: { a: { invoke: { job: 'count', ondone: 'a' } } } });
// reply: → "b"
shop.chart({ states: { a: { request: { event: 'quote', target: 'urn:x', reply: 'b' } } } });

// 'pey' → "pey"
await one.send('pey');
// 'add' → "add"
await one.send('add');
// price: → 'string' is not assignable to type 'number'
await one.send({ name: 'add', data: { sku: 'a', price: '1' } });
// totl: → Did you mean to write 'total'
await one.spawn({ data: { totl: 1 } });
// inState: → Did you mean '"review"'
await orders.find({ inState: 'reviw' });
// totl: → 'totl' does not exist
await orders.find({ where: { totl: 5 } });
// gt: → 'string' is not assignable to type 'number'
await orders.count({ where: { total: { gt: '5' } } });
// orderBy: → '"items"' is not assignable
await orders.find({ orderBy: 'items' });
// 'totl' → '"totl"' is not assignable
await orders.find({ select: ['totl'] });
// receipt) → 'receipt' does not exist
console.log((await orders.find({ select: ['total'] }))[0]!.data.receipt);
