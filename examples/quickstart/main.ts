import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Address, TiramemsuBackend, createNode, loadChart } from 'vertep';

const ORDER_TYPE = 'https://example.org/charts/order';

const directory = await mkdtemp(join(tmpdir(), 'vertep-quickstart-'));
const storage = await TiramemsuBackend.open(directory);
const node = createNode({ storage });

const { chart } = await loadChart(fileURLToPath(new URL('order.scxml', import.meta.url)));
console.log('chart version', await node.registerType(ORDER_TYPE, chart));
await node.start();

// A virtual actor exists for every key. Its first message activates it.
const order = Address.virtualActor(ORDER_TYPE, '42');
await node.send(order, 'pay');

// Entry 1 holds a durable timer, which fires 200 ms later as entry 2.
await new Promise((resolve, reject) =>
  node.watch(order, { from: 2 }).subscribe({ next: resolve, error: reject }),
);

const now = await node.state(order);
console.log(`now: ${JSON.stringify(now.configuration)} after ${now.position} entries`);
for (const { position, input, timers } of await node.journal(order)) {
  console.log(`entry ${position}: ${input?.name} (timers scheduled: ${timers.length})`);
}

// The past by replay...
console.log(`as of entry 1: ${JSON.stringify((await node.stateAt(order, 1)).configuration)}`);

// ...and from the store's own history, with no chart run.
const shard = storage.shardOf(order);
for (const { id: tx } of await shard.transactions()) {
  const states = await shard.viewAsOf(tx).activeStates(order);
  if (states.length > 0) console.log(`tiramemsu tx ${tx}: in ${JSON.stringify(states)}`);
}

await node.close();
await storage.close();
await rm(directory, { recursive: true });
