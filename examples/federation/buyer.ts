import { setup } from 'vertep';
import * as z from 'zod';

export const PURCHASE = 'urn:buyer:purchase';

/** Asks a supplier for a price, and offers its budget if the price is above that. */
export const purchase = setup({
  data: () => ({ order: '', budget: 0, price: 0 }),
  events: {
    begin: z.object({ order: z.string(), quantity: z.number(), budget: z.number() }),
    quote: z.object({ price: z.number() }),
    confirm: z.object({ price: z.number() }),
    decline: z.undefined(),
  },
}).chart({
  initial: 'new',
  states: {
    new: {
      on: {
        begin: {
          target: 'enquiring',
          actions: ({ data, event, send }) => {
            data.order = event.data.order;
            data.budget = event.data.budget;
            send(data.order, { name: 'enquire', data: { quantity: event.data.quantity } });
          },
        },
      },
    },
    enquiring: {
      on: {
        quote: {
          target: 'offering',
          actions: ({ data, event, send }) =>
            send(data.order, { name: 'offer', data: { price: Math.min(event.data.price, data.budget) } }),
        },
      },
      after: { '2d': 'lapsed' },
    },
    offering: {
      on: {
        confirm: {
          target: 'agreed',
          actions: ({ data, event }) => {
            data.price = event.data.price;
          },
        },
        decline: 'lapsed',
      },
    },
    agreed: { type: 'final' },
    lapsed: { type: 'final' },
  },
});
