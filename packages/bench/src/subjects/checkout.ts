// The durable counter on the Vertep of any built checkout, for a process of its own. It imports no other Vertep.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { callsPerSecond, fill } from '../measure/rounds.js';
import { COUNTER } from './charts.js';
import { Workload } from './counter.js';

const TYPE = 'https://example.org/charts/bench';

let workload: Workload;

/** The facade of a built checkout. */
export function facadeOf(checkout: string): string {
  return join(checkout, 'packages/vertep/dist/index.js');
}

/** Starts the counters, and warms them up. */
export async function open(checkout: string, directory: string, keys: number): Promise<void> {
  const vertep = (await import(pathToFileURL(facadeOf(checkout)).href)) as typeof import('vertep');
  const storage = await vertep.TiramemsuBackend.open(directory);
  const node = vertep.createNode({ storage });
  await node.registerType(TYPE, vertep.readScxml(COUNTER).chart);
  await node.start();
  const addressOf = (key: number): string => vertep.Address.virtualActor(TYPE, String(key));
  const counters = {
    add: (key: number) => node.send(addressOf(key), { name: 'add', data: { by: 1 } }),
    async stored(key: number) {
      await node.deactivate(addressOf(key));
      return Number((await node.state(addressOf(key))).data.count);
    },
    close: () => node.close().then(() => storage.close()),
  };
  workload = await new Workload(counters, keys).warmUp();
}

/** Calls a second, for one round. */
export function round(): Promise<number> {
  return callsPerSecond(workload.next);
}

/** Adds until there have been at least so many additions, and tells how many. */
export async function fillTo(total: number): Promise<number> {
  await fill(total - workload.sent, workload.next);
  return workload.sent;
}

/** Checks the counts, and closes the store. */
export function finish(): Promise<void> {
  return workload.finish();
}
