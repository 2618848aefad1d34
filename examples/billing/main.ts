// A year of one customer, on a virtual clock. Run it with `npx jiti examples/billing/main.ts`.
import { MemoryStore, Shell, createNode } from 'vertep';
import { DAY_MS, MAILER, SUBSCRIPTION } from './billing.js';
import { FlakyGateway } from './gateway.js';
import { format } from './money.js';
import { subscription } from './subscription.js';

const gateway = new FlakyGateway();
const node = createNode({
  storage: new MemoryStore(),
  shell: Shell.virtualTime(Date.UTC(2027, 0, 17, 12)).shell,
});
node.registerWorker<{ owed: string }>(MAILER, { poolSize: 1 }, ({ data }) =>
  console.log(`mail: you owe ${data.owed}`),
);
const subscriptions = await node.host(SUBSCRIPTION, subscription(gateway));
await node.start();

const ada = subscriptions.get('ada');
await ada.spawn({ data: { zone: 'Europe/Kyiv' } });
await node.runFor(90 * DAY_MS);
await ada.send({ name: 'changePlan', data: 'pro' });
gateway.declining.add(ada.address);
await node.runFor(15 * DAY_MS);
gateway.declining.clear();
await node.runFor(260 * DAY_MS);

for (const { cents } of gateway.payments.values()) console.log(`paid ${format(cents)}`);
console.log(`balance ${await ada.ask('statement')}`);
await node.close();
