import { setTimeout as sleep } from 'node:timers/promises';
import { type Cluster, type Node, PostgresBackend, createNode, joinCluster, readScxml } from 'vertep';
import { Child } from '../measure/child.js';
import { alternate, callsPerSecond, checkCount, medianLatencyMs } from '../measure/rounds.js';
import { type Row, type Setting, sized } from '../measure/row.js';
import { COUNTER } from '../subjects/charts.js';
import { Workload } from '../subjects/counter.js';
import { TYPE, addressOf, countersOn, vertepCounters } from '../subjects/vertep.js';

const NODES = 3;
const SETTLE_TIMEOUT_MS = 60_000;
const ROUNDS = 3;

async function member(url: string): Promise<{ node: Node; cluster: Cluster }> {
  const node = createNode({ storage: await PostgresBackend.open(url) });
  await node.registerType(TYPE, readScxml(COUNTER).chart);
  return { node, cluster: await joinCluster(node, { listen: '127.0.0.1:0' }) };
}

/** Runs a member until its process ends. */
export async function serve(url: string): Promise<void> {
  await member(url);
}

/** Waits until every member has shards, and none has moved for two seconds. */
async function settled(cluster: Cluster): Promise<void> {
  const deadlineMs = performance.now() + SETTLE_TIMEOUT_MS;
  for (let before = ''; performance.now() < deadlineMs; await sleep(2000)) {
    const owners = cluster.shards().map(({ owner }) => owner);
    if (owners.every(Boolean) && new Set(owners).size === NODES && owners.join() === before) return;
    before = owners.join();
  }
  throw new Error(`The shards were not shared out among ${NODES} members in ${SETTLE_TIMEOUT_MS} ms.`);
}

function foreignAddresses(cluster: Cluster, count: number): string[] {
  const addresses: string[] = [];
  for (let key = 0; addresses.length < count; key++) {
    if (cluster.ownerOf(addressOf(key)) !== cluster.id) addresses.push(addressOf(key));
  }
  return addresses;
}

async function measure(url: string, keys: number): Promise<Row[]> {
  const { node, cluster } = await member(url);
  await settled(cluster);
  const addresses = foreignAddresses(cluster, keys);
  const forwarded = new Workload(
    countersOn(node, (key) => addresses[key]!),
    keys,
  );
  const alone = new Workload(
    await vertepCounters(await PostgresBackend.open(url, { schema: 'alone' })),
    keys,
  );
  for (const workload of [forwarded, alone]) await workload.warmUp();
  const sidesOf = (sample: typeof callsPerSecond): Record<'forwarded' | 'alone', () => Promise<number>> => ({
    forwarded: () => sample(forwarded.next),
    alone: () => sample(alone.next),
  });
  const rates = await alternate(sidesOf(callsPerSecond), ROUNDS);
  const times = await alternate(sidesOf(medianLatencyMs), ROUNDS);
  checkCount('The number of actors that ran on the forwarding node', node.activeActors, 0);
  await cluster.leave();
  for (const workload of [forwarded, alone]) await workload.finish();
  const [name, label] = ['Three nodes, forwarded to the owner', 'one node'];
  return [
    {
      name,
      unit: '/s',
      samples: rates.forwarded,
      against: { label, samples: rates.alone },
      target: { atLeast: 0.6 },
    },
    {
      name: `${name}: one caller, p50`,
      unit: 'ms',
      samples: times.forwarded,
      against: { label, samples: times.alone },
    },
  ];
}

/** Every message goes to one member of three, which owns none of the actors. All are on one PostgreSQL server. */
export async function run(setting: Setting): Promise<Row[]> {
  const others = Array.from({ length: NODES - 1 }, () => new Child<{ serve: typeof serve }>(import.meta.url));
  try {
    for (const other of others) await other.call('serve', setting.postgresUrl);
    return await measure(setting.postgresUrl, sized(1000, setting));
  } finally {
    for (const other of others) await other.stop();
  }
}
