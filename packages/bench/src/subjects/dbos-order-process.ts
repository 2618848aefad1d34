// DBOS has a process to itself: its AsyncLocalStorage turns on promise hooks, which would slow the other side too.
import { dbosOrders } from './dbos.js';
import { OrderLoad } from './order.js';

let load: OrderLoad;

/** Launches DBOS, and warms it up. */
export async function start(url: string, scale: number): Promise<void> {
  load = await OrderLoad.start((runJob) => dbosOrders(url, runJob), scale);
}

/** One round under load. */
export function rate(roundMs: number): Promise<number> {
  return load.rate(roundMs);
}

/** Checks the totals, and shuts DBOS down. */
export function finish(): Promise<void> {
  return load.finish();
}
