import * as v from 'valibot';
import { setup } from 'vertep';
import { charge } from './payments.js';

/** The command's short name for this type is `order`, as in `vertep state order/42`. */
export const ORDER = 'urn:chart:order';

export const order = setup({
  data: () => ({ total: 0, receipt: '' }),
  events: { add: v.object({ price: v.pipe(v.number(), v.minValue(0)) }), pay: v.undefined() },
  guards: { filled: ({ data }) => data.total > 0 },
  jobs: { charge: (amount: number, { idempotencyKey }) => charge(amount, idempotencyKey) },
}).chart({
  initial: 'open',
  states: {
    open: {
      on: {
        add: { actions: ({ data, event }) => (data.total += event.data.price) },
        pay: { cond: 'filled', target: 'paying' },
      },
      after: { '2d': 'expired' },
    },
    paying: {
      invoke: {
        job: 'charge',
        input: ({ data }) => data.total,
        retry: { maxAttempts: 3 },
        onDone: { target: 'paid', actions: ({ data, event }) => (data.receipt = event.data) },
      },
    },
    paid: { type: 'final' },
    expired: { type: 'final' },
  },
});
