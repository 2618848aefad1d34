// DBOS has a process to itself: its AsyncLocalStorage turns on promise hooks, which would slow the other side too.
import { callsPerSecond, medianLatencyMs } from '../measure/rounds.js';
import { Workload } from './counter.js';
import { dbosCounters } from './dbos.js';

let workload: Workload;

/** Launches DBOS, and warms it up. */
export async function start(url: string, keys: number): Promise<void> {
  workload = await new Workload(await dbosCounters(url), keys).warmUp();
}

/** One round under load. */
export function rate(roundMs: number): Promise<number> {
  return callsPerSecond(workload.next, roundMs);
}

/** One round of a single caller. */
export function latency(roundMs: number): Promise<number> {
  return medianLatencyMs(workload.next, roundMs);
}

/** Checks the counts, and shuts DBOS down. */
export function finish(): Promise<void> {
  return workload.finish();
}
