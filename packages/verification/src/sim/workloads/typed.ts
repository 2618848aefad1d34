import { type Chart, encodeValue } from '@vertep/core';
import * as v from 'valibot';
import { setup } from 'vertep';
import type { SimProcess } from '../world/process.js';
import { type WorkloadMaker, addresses, firstUnsound } from './workload.js';

const TYPE = 'sim:till';

/** What the chart's functions do in one life of a process. */
function tillOf(process: SimProcess): Chart {
  const { world } = process;
  const { random, ledger } = world;
  const markup = random.between(1, 1000);
  const generosity = random.next();
  let calls = 0;
  return setup({
    data: () => ({ sold: 0, refused: 0, booked: 0, total: 0, banked: 0, open: [] as number[], wrong: '' }),
    events: { sell: v.number(), book: v.number(), bank: v.undefined() },
    guards: { willing: () => random.chance(0.5 + generosity / 2) },
    actions: {
      sell: ({ data, event, self, send }) => {
        if (event.name !== 'sell') return;
        const price = event.data * markup + ++calls;
        data.sold++;
        data.total += price;
        data.open.push(price);
        send(self, { name: 'book', data: price }, { delayMs: random.between(0, 150) });
      },
    },
    jobs: {
      deposit: async (amount: number, { idempotencyKey }) => {
        if (process.acts())
          ledger.sawEffect('A job', {
            messageId: idempotencyKey,
            name: 'deposit',
            payload: encodeValue(amount),
          });
        await process.sleep(random.between(0, 20));
        if (world.strikes('worker fails', 0.1, process.name)) throw new Error('The bank failed.');
        return amount;
      },
    },
  }).chart({
    states: {
      trading: {
        on: {
          sell: [{ cond: 'willing', actions: 'sell' }, { actions: ({ data }) => data.refused++ }],
          book: {
            actions: ({ data, event }) => {
              const index = data.open.indexOf(event.data);
              if (index < 0) data.wrong = 'a price that no sale had';
              data.open.splice(index, 1);
              data.booked += event.data;
            },
          },
          bank: null,
        },
        states: {
          idle: { on: { bank: 'counting' } },
          counting: { after: [{ delay: () => random.between(1, 80), target: 'banking' }] },
          banking: {
            invoke: {
              job: 'deposit',
              input: ({ data }) => data.booked - data.banked,
              retry: { maxAttempts: 2, backoffMs: 10 },
              onDone: { target: 'idle', actions: ({ data, event }) => (data.banked += event.data) },
              onError: 'idle',
            },
          },
        },
      },
    },
  });
}

/**
 * A typed chart whose functions draw random numbers, count their calls, and differ after each restart. So replay
 * agrees only if it runs none of them. Each sale must be booked once, at the price that it had.
 */
export const typed: WorkloadMaker = ({ random, ledger }) => {
  const tills = addresses(TYPE, 3);
  return {
    install: (node, process) => node.registerType(TYPE, tillOf(process)),
    act(client) {
      const till = random.pick(tills);
      if (random.chance(0.1)) return client.read(till);
      return client.send(till, random.chance(0.2) ? 'bank' : { name: 'sell', data: random.between(1, 9) });
    },
    check: (finals) =>
      firstUnsound(finals, TYPE, ({ data }, actor) => {
        const offers = ledger.of(actor).entries.filter(({ input }) => input?.name === 'sell').length;
        return (
          data['sold']! + data['refused']! === offers &&
          data['booked'] === data['total'] &&
          data['banked']! <= data['booked']!
        );
      }),
  };
};
