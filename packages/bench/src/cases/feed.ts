import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PostgresBackend, type Storage } from 'vertep';
import { ROUND_MS, alternate, callsPerSecond, checkCount, elapsedMs } from '../measure/rounds.js';
import { type Row, type Setting, sized } from '../measure/row.js';
import { COUNTER } from '../subjects/charts.js';
import { Workload } from '../subjects/counter.js';
import { addressOf, countersOn, startNode } from '../subjects/vertep.js';

/** Longer than usual, so that a feed that falls behind has time to show it. */
const FEED_ROUND_MS = 3 * ROUND_MS;

/** The durable counter with a subscription that keeps a read model, beside the counter alone. */
export async function run(setting: Setting): Promise<Row[]> {
  const inDirectory = async (name: string): Promise<string> => join(setting.directory, name);
  const inSchema = (schema: string): Promise<Storage> =>
    PostgresBackend.open(setting.postgresUrl, { schema });
  return [
    ...(await measure('tiramemsu', inDirectory, setting)),
    ...(await measure('PostgreSQL', inSchema, setting)),
  ];
}

async function measure(
  store: string,
  open: (name: string) => Promise<string | Storage>,
  setting: Setting,
): Promise<Row[]> {
  const keys = sized(1000, setting);
  const node = await startNode(await open('followed'), COUNTER);
  const followed = new Workload(countersOn(node, addressOf), keys);
  const alone = new Workload(countersOn(await startNode(await open('alone'), COUNTER), addressOf), keys);
  const counts = new Map<string, unknown>();
  let delivered = 0;
  await node.subscribe('counts', {}, (changes) => {
    for (const { address, variables } of changes) counts.set(address, variables.count);
    delivered += changes.length;
  });
  const catchUp = async (): Promise<void> => {
    for (const { sent } = followed; ; await sleep(1)) if (delivered >= sent) return;
  };
  for (const workload of [followed, alone]) await workload.warmUp();
  await catchUp();
  const catchUpsMs: number[] = [];
  const rates = await alternate({
    async followed() {
      const rate = await callsPerSecond(followed.next, FEED_ROUND_MS);
      catchUpsMs.push(await elapsedMs(catchUp));
      return rate;
    },
    alone: () => callsPerSecond(alone.next, FEED_ROUND_MS),
  });
  checkCount('The number of changes', delivered, followed.sent);
  checkCount(
    "The read model's sum",
    [...counts.values()].reduce((sum: number, count) => sum + Number(count), 0),
    followed.sent,
  );
  for (const workload of [followed, alone]) await workload.finish();
  return [
    {
      name: `Counter with a subscription, ${store}`,
      unit: '/s',
      samples: rates.followed,
      against: { label: 'no subscription', samples: rates.alone },
      target: { atLeast: 0.8 },
    },
    {
      name: `Its lag after ${FEED_ROUND_MS / 1000} s at that rate, ${store}`,
      unit: 'ms',
      samples: catchUpsMs.slice(1),
      target: { atMost: 100 },
    },
  ];
}
