import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Makes calls on a fixed schedule until `during` settles, whether or not earlier ones have ended, and gives their latencies. Each counts
 * from when its call was due, so a stall shows in every call that it held up.
 */
export async function openLoopLatenciesMs(
  call: () => Promise<unknown>,
  perSecond: number,
  during: Promise<unknown>,
): Promise<number[]> {
  const startMs = performance.now();
  const latenciesMs: number[] = [];
  // Only the calls in flight are kept: a million promises would have the collector add to what is measured.
  const inFlight = new Set<Promise<unknown>>();
  const end = { atMs: Infinity };
  void Promise.allSettled([during]).then(() => (end.atMs = performance.now()));
  for (let dueMs = startMs; dueMs <= end.atMs; dueMs += 1000 / perSecond) {
    while (performance.now() < dueMs) await sleep(1);
    const timed: Promise<unknown> = call().then(() => {
      latenciesMs.push(performance.now() - dueMs);
      inFlight.delete(timed);
    });
    inFlight.add(timed);
  }
  await Promise.all(inFlight);
  return latenciesMs;
}

/** The least sample that this percentage of the samples do not exceed. */
export function percentile(samples: readonly number[], percent: number): number {
  return Float64Array.from(samples).sort()[Math.ceil((percent * samples.length) / 100) - 1]!;
}
