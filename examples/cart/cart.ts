import * as v from 'valibot';
import { setup } from 'vertep/web';
import { ITEMS, type Item, totalOf } from './catalogue.js';

/** The browser's chart. Its functions have names, so that a stored cart finds them after any deploy. */
export const cart = setup({
  data: () => ({ items: [] as Item[], notice: '' }),
  events: {
    add: v.picklist(ITEMS),
    remove: v.picklist(ITEMS),
    checkout: v.object({ order: v.string(), shown: v.array(v.string()) }),
    placed: v.undefined(),
    declined: v.string(),
  },
  guards: {
    // Another tab may have changed the cart just before the click.
    isAsShown: ({ data, event }) =>
      event.name === 'checkout' && data.items.length > 0 && data.items.join() === event.data.shown.join(),
  },
  actions: {
    add({ data, event }) {
      if (event.name === 'add') data.items.push(event.data);
    },
    remove({ data, event }) {
      const at = data.items.findLastIndex((item) => item === event.data);
      if (at >= 0) data.items.splice(at, 1);
    },
    clearNotice: ({ data }) => (data.notice = ''),
    noteChanged: ({ data }) =>
      (data.notice = 'The cart has just changed. Look it over, and check out again.'),
    noteDeclined: ({ data, event }) => (data.notice = `The shop declined the order. ${String(event.data)}`),
    noteUnsent: ({ data }) => (data.notice = 'The order could not be sent. Reload the page, and try again.'),
  },
  values: {
    order: ({ event }) => (event.name === 'checkout' ? event.data.order : ''),
    contents: ({ data }) => ({ items: data.items, totalCents: totalOf(data.items) }),
  },
}).chart({
  states: {
    shopping: {
      on: {
        add: { actions: ['add', 'clearNotice'] },
        remove: { actions: ['remove', 'clearNotice'] },
        checkout: [{ cond: 'isAsShown', target: 'ordering' }, { actions: 'noteChanged' }],
      },
    },
    ordering: {
      // The send waits in the outbox, across reloads, until the server has it on disk.
      entry: [
        'clearNotice',
        { send: { type: 'websocket', event: 'place', targetExpr: 'order', contentExpr: 'contents' } },
      ],
      on: {
        placed: 'ordered',
        declined: { target: 'shopping', actions: 'noteDeclined' },
        'error.communication': { target: 'shopping', actions: 'noteUnsent' },
      },
    },
    ordered: { type: 'final' },
  },
});
