import { MemoryStore, Shell, createNode, fromXState, jobOf } from 'vertep';
import { createActor, fromPromise } from 'xstate';
import { DAY_MS, order } from './order.js';

/** A gateway that takes a payment once for each key, and loses its first answer. */
const payments = new Map<string | undefined, number>();
const machine = order.provide({
  actors: {
    charge: fromPromise(async ({ input, self }) => {
      const job = jobOf(self);
      payments.set(job?.idempotencyKey, input.amount);
      if (job?.attempt === 1) throw new Error('The gateway did not answer.');
      return `receipt for ${input.amount}`;
    }),
  },
  actions: { mail: ({ context }, { text }) => console.log(`mail to ${context.customer}: ${text}`) },
});

const storage = new MemoryStore();
const { shell } = Shell.virtualTime();

async function startNode() {
  const node = createNode({ storage, shell });
  const chart = fromXState(machine, { jobs: { charge: { retry: { maxAttempts: 5 } } } });
  const orders = await node.host('urn:shop:order', chart);
  await node.start();
  return { node, one: orders.get('1') };
}

// An order that began under createActor moves in.
const actor = createActor(machine, { input: { customer: 'c7' } }).start();
actor.send({ type: 'add', price: 20 });
const snapshot = actor.getPersistedSnapshot();
actor.stop();

let { node, one } = await startNode();
await one.spawn({ snapshot });
await one.send({ name: 'add', data: { price: 5 } });
await one.send('pay');
await node.runFor(DAY_MS);
console.log(`payments: ${[...payments.values()].join()}`);
await one.send('scan');
await node.close();

// The shipment and its timer are still there after a restart.
({ node, one } = await startNode());
await node.runFor(4 * DAY_MS);
await one.send('scan');
const { configuration, output } = await one.state();
console.log(`${configuration.join()}, with the ${output?.receipt}`);
console.log(`total at entry 1: ${String((await node.stateAt(one.address, 1)).data.total)}`);
await node.close();
