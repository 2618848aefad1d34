// One node of a cluster fault run, with default settings. It takes its orders from the process that forked it.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@vertep/core';
import { PostgresBackend, createNode, joinCluster } from 'vertep';
import { batchAt, registerJobs } from './job-workload.js';
import { addToMeters, keepReadModel } from './read-model.js';
import { COUNTER, counterAt, counterChart, echoAt, type Order, type View } from './workload.js';

process.once('disconnect', () => process.exit(1));
const [name, url, listen, advertise] = process.argv.slice(2);
const storage = await PostgresBackend.open(url!);
const node = createNode({ storage });
await node.registerType(COUNTER, counterChart());
await registerJobs(node);
const cluster = await joinCluster(node, { name, listen, advertise });

const countOf = async (actor: string): Promise<number> => (await node.state(actor)).data.count as number;

/** Resolves once the actor has handled the message, which for stored mail is later than the receipt. */
async function send(key: number, number: number): Promise<void> {
  const event = { name: 'next', data: { number, echo: echoAt(key) } };
  const { position } = await node.send(counterAt(key), event, { id: `${number}` });
  if (position === undefined) while ((await countOf(counterAt(key))) < number) await sleep(200);
}

/** Sends to the actors of every member as fast as the cluster takes it, and gives the count. */
async function flood(forMs: number): Promise<number> {
  const endMs = performance.now() + forMs;
  const call = async (caller: number): Promise<number> => {
    const actor = `${COUNTER}/${name}-${caller}`;
    let number = 0;
    while (performance.now() < endMs) await node.send(actor, { name: 'next', data: { number: ++number } });
    return number;
  };
  const counts = await Promise.all(Array.from({ length: 256 }, (_, caller) => call(caller)));
  return counts.reduce((sum, count) => sum + count);
}

function view(keys: number): View {
  const members = cluster.members().filter(({ status }) => status === 'healthy');
  const nameOf = (id: string | undefined): string | undefined => members.find((m) => m.id === id)?.name;
  return {
    shards: members.map(({ shards }) => shards).filter((shards) => shards > 0),
    epochs: cluster.shards().reduce((sum, { epoch }) => sum + epoch, 0),
    owners: Array.from({ length: keys }, (_, key) => nameOf(cluster.ownerOf(counterAt(key)))),
  };
}

let subscribed: Promise<void> | undefined;

async function obey(order: Order): Promise<unknown> {
  if (order.do === 'send') return send(order.key, order.number);
  if (order.do === 'flood') return flood(order.forMs);
  if (order.do === 'begin') return node.send(batchAt(order.key), { name: 'begin', data: order });
  if (order.do === 'subscribe') return (subscribed ??= keepReadModel(node));
  if (order.do === 'add') return addToMeters(node, order.keys, order.round);
  return order.do === 'count' ? countOf(order.actor) : view(order.keys);
}

process.on('message', ({ id, order }: { id: number; order: Order }) => {
  obey(order).then(
    (value) => process.send!({ id, value }),
    (error: unknown) => process.send!({ id, error: messageOf(error) }),
  );
});
process.once('SIGTERM', () => void cluster.leave());
process.send!({ id: 0 });

await cluster.closed;
await node.close();
await storage.close();
process.exit(0);
