import { median } from './row.js';

/** How many callers wait for an acknowledgement at once, under load. */
export const CALLERS = 256;
/** How long one side of a durable case runs in each round. */
export const ROUND_MS = 600;

/** Takes one sample from each side in turn, so that all meet the same noise. The first round only warms up. */
export async function alternate<Side extends string>(
  sides: Record<Side, () => number | Promise<number>>,
  rounds: number = 5,
): Promise<Record<Side, number[]>> {
  const names = Object.keys(sides) as Side[];
  const samples = Object.fromEntries(names.map((name) => [name, [] as number[]])) as Record<Side, number[]>;
  for (let round = 0; round <= rounds; round++) {
    for (const name of names) {
      const sample = await sides[name]();
      if (round > 0) samples[name].push(sample);
    }
  }
  return samples;
}

/** Runs `callers` loops side by side. Each waits for its call before it asks whether to make another. */
export async function drive(
  callers: number,
  more: (started: number) => boolean,
  call: (index: number) => Promise<unknown>,
): Promise<number> {
  let started = 0;
  const caller = async (): Promise<void> => {
    while (more(started)) await call(started++);
  };
  await Promise.all(Array.from({ length: callers }, caller));
  return started;
}

/** Makes `count` calls, numbered from 0, as fast as a store will take them. */
export function fill(count: number, call: (index: number) => Promise<unknown>): Promise<number> {
  return drive(4 * CALLERS, (started) => started < count, call);
}

/** Calls a second under load, for one round. */
export async function callsPerSecond(
  call: () => Promise<unknown>,
  roundMs: number = ROUND_MS,
): Promise<number> {
  const startMs = performance.now();
  const calls = await drive(CALLERS, () => performance.now() - startMs < roundMs, call);
  return (calls * 1000) / (performance.now() - startMs);
}

/** The median time of a call with nothing else going on, for half a round. */
export async function medianLatencyMs(
  call: () => Promise<unknown>,
  roundMs: number = ROUND_MS,
): Promise<number> {
  const latenciesMs: number[] = [];
  const endMs = performance.now() + roundMs / 2;
  while (performance.now() < endMs) latenciesMs.push(await elapsedMs(call));
  return median(latenciesMs);
}

/** How long one call takes. */
export async function elapsedMs(call: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await call();
  return performance.now() - startMs;
}

/** Fails the case if work went missing or was done twice. */
export function checkCount(what: string, actual: unknown, expected: unknown): void {
  if (actual !== expected) throw new Error(`${what} is ${String(actual)}, not ${String(expected)}.`);
}
