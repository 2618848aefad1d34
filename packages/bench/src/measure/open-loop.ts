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
  const latenciesMs: Promise<number>[] = [];
  const end = { atMs: Infinity };
  void Promise.allSettled([during]).then(() => (end.atMs = performance.now()));
  for (let dueMs = startMs; dueMs <= end.atMs; dueMs += 1000 / perSecond) {
    while (performance.now() < dueMs) await sleep(1);
    latenciesMs.push(call().then(() => performance.now() - dueMs));
  }
  return Promise.all(latenciesMs);
}

/** The least sample that 99% of the samples do not exceed. */
export function p99(samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(0.99 * samples.length) - 1]!;
}
