// Ordinary XState: nothing here knows of Vertep.
import { assign, fromPromise, sendParent, sendTo, setup } from 'xstate';

export const DAY_MS = 86_400_000;

const shipment = setup({ types: { events: {} as { type: 'scan' } } }).createMachine({
  id: 'shipment',
  initial: 'packed',
  states: {
    packed: { on: { scan: 'underWay' } },
    underWay: {
      on: { scan: 'delivered' },
      after: { [3 * DAY_MS]: { actions: sendParent({ type: 'late' }) } },
    },
    delivered: { type: 'final' },
  },
});

export const order = setup({
  types: {} as {
    input: { customer: string };
    context: { customer: string; total: number; receipt?: string };
    events: { type: 'add'; price: number } | { type: 'pay' } | { type: 'scan' } | { type: 'late' };
    output: { receipt: string | undefined };
  },
  actors: {
    shipment,
    charge: fromPromise<string, { amount: number }>(() => Promise.reject(new Error('Provide `charge`.'))),
  },
  actions: { mail: (_args, _params: { text: string }) => {} },
  guards: { filled: ({ context }) => context.total > 0 },
}).createMachine({
  id: 'order',
  context: ({ input }) => ({ customer: input.customer, total: 0 }),
  initial: 'open',
  states: {
    open: {
      on: {
        add: { actions: assign({ total: ({ context, event }) => context.total + event.price }) },
        pay: { guard: 'filled', target: 'paying' },
      },
      after: { [7 * DAY_MS]: 'expired' },
    },
    paying: {
      invoke: {
        src: 'charge',
        input: ({ context }) => ({ amount: context.total }),
        onDone: { target: 'shipping', actions: assign({ receipt: ({ event }) => event.output }) },
        onError: 'open',
      },
    },
    shipping: {
      entry: { type: 'mail', params: { text: 'Thank you for your order.' } },
      invoke: { id: 'shipment', src: 'shipment', onDone: 'delivered' },
      on: {
        scan: { actions: sendTo('shipment', { type: 'scan' }) },
        late: { actions: { type: 'mail', params: { text: 'Your parcel is late.' } } },
      },
    },
    delivered: { type: 'final' },
    expired: { type: 'final' },
  },
  output: ({ context }) => ({ receipt: context.receipt }),
});
