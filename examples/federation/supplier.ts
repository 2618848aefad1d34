import { setup } from 'vertep';
import * as z from 'zod';

export const ORDER = 'urn:supplier:order';

const UNIT_PRICE = 12;
const LARGEST_DISCOUNT = 0.1;

/** Quotes a price, and takes an offer that is not far below it. */
export const order = setup({
  data: () => ({ customer: '', purchase: '', price: 0 }),
  events: {
    enquire: z.object({ quantity: z.number().int().positive() }),
    offer: z.object({ price: z.number() }),
  },
}).chart({
  initial: 'new',
  states: {
    new: {
      on: {
        enquire: {
          target: 'quoted',
          actions: ({ data, event, send }) => {
            data.customer = event.verifiedSender!;
            data.purchase = event.origin!;
            data.price = event.data.quantity * UNIT_PRICE;
            send(data.purchase, { name: 'quote', data: { price: data.price } });
          },
        },
      },
    },
    quoted: {
      on: {
        // Every customer may send to every order, so the chart checks that this order is the sender's.
        offer: [
          {
            cond: ({ data, event }) =>
              event.verifiedSender === data.customer &&
              event.data.price >= data.price * (1 - LARGEST_DISCOUNT),
            target: 'confirmed',
            actions: ({ data, event, send }) => {
              data.price = event.data.price;
              send(data.purchase, { name: 'confirm', data: { price: data.price } });
            },
          },
          {
            cond: ({ data, event }) => event.verifiedSender === data.customer,
            target: 'declined',
            actions: ({ data, send }) => send(data.purchase, 'decline'),
          },
        ],
      },
    },
    confirmed: { type: 'final' },
    declined: { type: 'final' },
  },
});
