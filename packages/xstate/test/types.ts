// The compiler checks this file, in the test of typed charts' types. It is never run.
import { type Node, fromXState, toXStateSnapshot } from 'vertep';
import { createMachine, setup } from 'xstate';

declare const node: Node;

const machine = setup({
  types: {} as {
    context: { total: number };
    events: { type: 'add'; price: number } | { type: 'pay' } | { type: 'note'; text?: string };
    input: { customer: string };
    output: { receipt: string };
    tags: 'editable';
  },
}).createMachine({
  context: { total: 0 },
  initial: 'open',
  states: { open: { initial: 'empty', states: { empty: {}, filled: {} } }, paid: { type: 'final' } },
  output: { receipt: '' },
});

const orders = await node.host('urn:shop:order', fromXState(machine));
const order = orders.get('1');
await order.spawn({ input: { customer: 'c7' } });
await order.send({ name: 'add', data: { price: 5 } });
await order.send('pay');
await order.send('note');
await orders.find({ inState: 'open.filled' });
const state = await order.state();
state.data.total satisfies number;
state.output?.receipt satisfies string | undefined;
toXStateSnapshot(machine, state).hasTag('editable');

// @ts-expect-error: no such event
await order.send('refund');
// @ts-expect-error: it needs its data
await order.send('add');
// @ts-expect-error: the price is a number
await order.send({ name: 'add', data: { price: '5' } });
// @ts-expect-error: the customer is a string
await order.spawn({ input: { customer: 7 } });
// @ts-expect-error: no such state
await orders.find({ inState: 'open.full' });
// @ts-expect-error: no such field
state.data.totl satisfies unknown;
// @ts-expect-error: no such tag
toXStateSnapshot(machine, state).hasTag('locked');

const untyped = await node.host(
  'urn:shop:any',
  fromXState(createMachine({ initial: 'a', states: { a: {} } })),
);
await untyped.get('1').send({ name: 'anything', data: { at: 'all' } });
await untyped.get('1').send('anything');
await untyped.find({ inState: 'a' });
