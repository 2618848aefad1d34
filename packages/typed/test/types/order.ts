// The chart that the other files here build on.
import { setup } from 'vertep';
import { z } from 'zod';

export const itemSchema = z.object({ sku: z.string(), price: z.number() });
export type Item = z.infer<typeof itemSchema>;

declare function pay(input: { amount: number }, key: string, signal: AbortSignal): Promise<string>;
declare function nextWorkingDay(now: number): number;

export const shop = setup({
  data: () => ({ total: 0, items: [] as Item[], receipt: '' }),
  events: { add: itemSchema, pay: z.undefined(), cancel: z.undefined() },
  replies: { add: z.number() },
  guards: { large: ({ data }) => data.total > 100 },
  actions: { notify: ({ data, send }) => send('urn:shop:mailer', { name: 'paid', data: data.total }) },
  values: { tomorrow: ({ now }) => now + 86_400_000, buyer: ({ self }) => `${self}-buyer` },
  jobs: {
    charge: async (input: { amount: number }, { idempotencyKey, signal }) =>
      pay(input, idempotencyKey, signal),
    count: async () => 5,
  },
});

export const order = shop.chart({
  initial: 'open',
  states: {
    open: {
      on: {
        add: {
          actions: ({ data, event }) => {
            data.items.push(event.data);
            data.total += event.data.price;
          },
        },
        pay: [{ cond: 'large', target: 'review' }, 'paying'],
      },
      after: { '30min': 'expired' },
    },
    review: { after: [{ at: ({ now }) => nextWorkingDay(now), target: 'paying' }] },
    paying: {
      invoke: {
        job: 'charge',
        input: ({ data }) => ({ amount: data.total }),
        retry: { maxAttempts: 5 },
        onDone: {
          target: 'paid',
          actions: ({ data, event }) => {
            data.receipt = event.data;
          },
        },
        onError: 'open',
      },
    },
    paid: { type: 'final', entry: 'notify' },
    expired: { type: 'final' },
  },
});
