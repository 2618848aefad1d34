// An order saga with compensation. Kill it at any point and run it again on the same directory: it goes on.
//   npx jiti examples/saga/main.ts DIRECTORY [COUNTRY]
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Address, NonRetryableError, TiramemsuBackend, createNode, loadChart } from 'vertep';
import type { WorkerContext } from 'vertep/types';

const ORDER_TYPE = 'https://example.org/charts/order-saga';
const [directory = './saga-data', country = 'NL'] = process.argv.slice(2);

interface Call {
  name: string;
  data: { order?: { country: string } };
}

/** Stands in for the shop's services. A real one takes `messageId` as its idempotency key. */
async function callService({ name, data }: Call, { messageId, signal }: WorkerContext) {
  console.log(`${name} with key ${messageId}`);
  await setTimeout(500, undefined, { signal });
  if (name === 'parcel.ship' && data.order?.country !== 'NL') {
    throw new NonRetryableError(`No carrier goes to ${data.order?.country}.`);
  }
  return { reference: messageId };
}

const storage = await TiramemsuBackend.open(directory);
const node = createNode({ storage });
const { chart } = await loadChart(fileURLToPath(new URL('order.scxml', import.meta.url)));
await node.registerType(ORDER_TYPE, chart);
node.registerWorker(
  'urn:shop:services',
  { poolSize: 8, timeoutMs: 10_000, retry: { maxAttempts: 5 } },
  callService,
);
await node.start();

// The id makes this safe to repeat on every run.
const order = Address.virtualActor(ORDER_TYPE, '42');
await node.send(order, { name: 'place', data: { item: 'teapot', country } }, { id: 'checkout-42' });

await node.watch(order).forEach(() => {});
const { configuration, data } = await node.state(order);
console.log([`the order is ${configuration[0]}`, data.failure].filter(Boolean).join(': '));

await node.close();
await storage.close();
