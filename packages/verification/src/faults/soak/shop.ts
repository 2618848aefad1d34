import * as v from 'valibot';
import { type Node, setup } from 'vertep';

/** The type of the orders, which are erased soon after they end. */
export const ORDER = 'urn:soak:order';
const LEDGER = 'urn:soak:ledger';

/** The one actor that lives for the whole run. Each order tells it of its end. */
export const BOOK: string = `${LEDGER}/book`;

/** The ledger's `retain.entries`. */
export const KEPT_ENTRIES = 500;

const order = setup({
  data: () => ({ serial: 0, note: '' }),
  events: { place: v.object({ serial: v.number(), note: v.string() }) },
  jobs: {
    async reserve(serial: number, { attempt }) {
      if (serial % 10 === 0 && attempt === 1) throw new Error('The warehouse is busy.');
    },
    async charge(serial: number, { signal }) {
      if (serial % 25 === 0) await new Promise((resolve) => signal.addEventListener('abort', resolve));
    },
  },
  actions: { report: ({ send }) => send(BOOK, { name: 'ended' }) },
}).chart({
  states: {
    new: {
      on: {
        place: { target: 'reserving', actions: ({ data, event }) => void Object.assign(data, event.data) },
      },
    },
    reserving: {
      invoke: { job: 'reserve', input: ({ data }) => data.serial, retry: { maxAttempts: 5 }, onDone: 'held' },
      after: { '1h': 'ended' },
    },
    held: { after: { '300ms': 'charging' } },
    charging: {
      invoke: { job: 'charge', input: ({ data }) => data.serial, onDone: 'ended' },
      after: { '1s': 'ended' },
    },
    ended: { type: 'final', entry: 'report' },
  },
});

const ledger = setup({
  data: () => ({ orders: 0 }),
  events: { ended: v.undefined() },
}).chart({
  states: {
    open: { on: { ended: { actions: ({ data }) => data.orders++ } }, after: { '1s': 'open' } },
  },
});

/** A running shop. Its counts take no more memory as they grow. */
export interface Shop {
  /** Resolves once the order is acknowledged. A tenth of the orders retry a job, and a twenty-fifth cancel one. */
  place(serial: number): Promise<unknown>;
  /** How many orders the ledger has heard the end of. */
  booked(): Promise<number>;
  /** How many ends and erasures of orders the subscription has been given. */
  readonly fed: { ends: number; erasures: number };
}

/** Gives a node the orders, the ledger and a subscription to both, and starts it. */
export async function openShop(node: Node): Promise<Shop> {
  const orders = await node.host(ORDER, order, { retain: { done: '2s' } });
  const ledgers = await node.host(LEDGER, ledger, { retain: { entries: KEPT_ENTRIES } });
  await node.start();
  const fed = { ends: 0, erasures: 0 };
  await node.subscribe('tally', {}, (changes) => {
    for (const { status } of changes) {
      if (status === 'done') fed.ends++;
      if (status === 'erased') fed.erasures++;
    }
  });
  return {
    place: (serial) =>
      orders
        .get(`${serial}`)
        .send({ name: 'place', data: { serial, note: 'x'.repeat(200) } }, { id: crypto.randomUUID() }),
    booked: async () => (await ledgers.get('book').state()).data.orders ?? 0,
    fed,
  };
}
