import * as v from 'valibot';
import { setup } from 'vertep';
import { ITEMS, type Item, totalOf } from './catalogue.js';

const place = v.object({ items: v.pipe(v.array(v.string()), v.nonEmpty()), totalCents: v.number() });

/** The server's chart. A page may be older than the server, or lie, so its items and its total are checked. */
export function orderChart(soldOut: readonly string[]) {
  function objectionTo({ items, totalCents }: v.InferOutput<typeof place>): string | undefined {
    const lacking = items.find((item) => soldOut.includes(item) || !ITEMS.includes(item as Item));
    if (lacking !== undefined) return `It has no ${lacking} left.`;
    return totalOf(items as Item[]) === totalCents ? undefined : 'Its prices have changed. Reload the page.';
  }

  return setup({
    data: () => ({ items: [] as string[], totalCents: 0 }),
    events: { place },
    guards: { isAcceptable: ({ event }) => event.name === 'place' && objectionTo(event.data) === undefined },
    actions: { record: ({ data, event }) => Object.assign(data, event.data) },
    values: {
      cart: ({ event }) => event.origin!,
      objection: ({ event }) => event.name === 'place' && objectionTo(event.data),
    },
  }).chart({
    states: {
      open: {
        on: {
          place: [
            { cond: 'isAcceptable', target: 'placed', actions: 'record' },
            {
              actions: {
                send: { type: 'websocket', event: 'declined', targetExpr: 'cart', contentExpr: 'objection' },
              },
            },
          ],
        },
      },
      placed: { entry: { send: { type: 'websocket', event: 'placed', targetExpr: 'cart' } } },
    },
  });
}
