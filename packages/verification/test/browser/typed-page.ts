// Runs in Chromium, in a page whose policy forbids `eval`.
import { createNode } from '@vertep/runtime';
import { setup } from '@vertep/typed';
import { IndexedDbStore } from '@vertep/web';
import * as v from 'valibot';

const cart = setup({
  data: () => ({ prices: [] as number[], receipt: '' }),
  events: { add: v.number(), pay: v.undefined() },
  guards: { filled: ({ data }) => data.prices.length > 0 },
  jobs: { charge: async (prices: number[]) => `${prices.join('+')} ${crypto.randomUUID()}` },
}).chart({
  states: {
    open: {
      on: {
        add: { actions: ({ data, event }) => data.prices.push(event.data) },
        pay: { cond: 'filled', target: 'paying' },
      },
    },
    paying: {
      invoke: {
        job: 'charge',
        input: ({ data }) => data.prices,
        onDone: { target: 'thanking', actions: ({ data, event }) => (data.receipt = event.data) },
      },
    },
    thanking: { after: [{ delay: () => 1, target: 'paid' }] },
    paid: { type: 'final' },
  },
});

const violations: string[] = [];
document.addEventListener('securitypolicyviolation', ({ blockedURI }) => violations.push(blockedURI));

/** It runs in a task of the page's own, since the policy does not bind code that the test evaluates. */
async function shop() {
  const node = createNode({ storage: await IndexedDbStore.open('shop') });
  const mine = (await node.host('urn:shop:cart', cart)).get('mine');
  await node.start();
  await mine.send({ name: 'add', data: 3 }, { id: 'first' });
  await mine.send({ name: 'add', data: 4 }, { id: 'second' });
  await mine.send('pay', { id: 'pay' });
  await mine.watch().forEach(() => {});
  const result = { state: await mine.state(), divergences: (await node.verify()).divergences, violations };
  await node.close();
  return result;
}

Object.assign(globalThis, { shopped: shop() });
