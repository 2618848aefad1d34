import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Child, withChild } from '../measure/child.js';
import { liveBytes } from '../measure/memory.js';
import { openLoopLatenciesMs, percentile } from '../measure/open-loop.js';
import type { Row, Setting } from '../measure/row.js';
import { COUNTER } from '../subjects/charts.js';
import { Workload } from '../subjects/counter.js';
import { NEIGHBOURS, registerNeighbours } from '../subjects/neighbours.js';
import { addressOf, countersOn, startNode } from '../subjects/vertep.js';

const SENDS_PER_SECOND = 500;
const MEASURED_MS = 3000;
const LONGEST_GROWTH_MS = 60_000;
const HEALTHY_ACTORS = 100;

interface Measurement {
  p99Ms: number;
  grownBytes: number;
  workPerSecond: number;
  /** For one that grows until a limit holds it: its heap by then, and what it added in as long again as was measured. */
  held: { bytes: number; grownBytes: number } | undefined;
}

/** Repeats a stretch of work without a pause, and gives the rate. Only whole stretches are measured. */
async function workPerSecond(work: () => Promise<number>): Promise<number> {
  const startMs = performance.now();
  let done = 0;
  while (performance.now() - startMs < MEASURED_MS) done += await work();
  if (done === 0) throw new Error('The neighbour did no work.');
  return (done * 1000) / (performance.now() - startMs);
}

async function heapOnceHeld(isHeld: () => boolean, bytesBefore: number): Promise<Measurement['held']> {
  for (const startMs = performance.now(); !isHeld(); await sleep(100))
    if (performance.now() - startMs > LONGEST_GROWTH_MS) throw new Error('No limit held the neighbour.');
  const bytes = liveBytes();
  await sleep(MEASURED_MS);
  return { bytes: bytes - bytesBefore, grownBytes: liveBytes() - bytes };
}

/** Measures the healthy actors beside the neighbour of that name, if there is one. */
export async function measure(name: string, setting: Setting): Promise<Measurement> {
  // With a backoff, poison would spend the measured time waiting. The warnings are what these neighbours should cause.
  let isHeld = false;
  const warn = (message: string): void => void (isHeld ||= message.includes('held back'));
  const logger = { info() {}, warn, error: console.error };
  const node = await startNode(join(setting.directory, name), COUNTER, { failureBackoffMs: 0, logger });
  await registerNeighbours(node);
  // A runaway is never done, so the node is not closed: it ends with the process.
  const healthy = new Workload({ ...countersOn(node, addressOf), async close() {} }, HEALTHY_ACTORS);
  await healthy.warmUp();
  const neighbour = NEIGHBOURS.find((each) => each.name === name);
  const work = await neighbour?.prepare(node, setting);
  await work?.();
  const bytesBefore = liveBytes();
  const working = work ? workPerSecond(work) : sleep(MEASURED_MS, 0);
  const [latenciesMs, rate] = await Promise.all([
    openLoopLatenciesMs(healthy.next, SENDS_PER_SECOND, working),
    working,
  ]);
  const grownBytes = liveBytes() - bytesBefore;
  const held = neighbour?.growsToLimit ? await heapOnceHeld(() => isHeld, bytesBefore) : undefined;
  await healthy.finish();
  return { p99Ms: percentile(latenciesMs, 99), grownBytes, workPerSecond: rate, held };
}

/** No kind of load may stall the sends to other actors. Each is tried in a process and a store of its own. */
export async function run(setting: Setting): Promise<Row[]> {
  const beside = (name: string): Promise<Measurement> =>
    withChild(import.meta.url, (child: Child<{ measure: typeof measure }>) =>
      child.call('measure', name, setting),
    );
  const alone = await beside('no neighbour');
  const rows: Row[] = [];
  for (const { name, counts } of NEIGHBOURS) {
    const measured = await beside(name);
    rows.push(
      {
        name: `Beside ${name}: p99`,
        unit: 'ms',
        samples: [measured.p99Ms],
        against: { label: 'no neighbour', samples: [alone.p99Ms] },
        target: { atMost: Math.max(10, 25 / alone.p99Ms) },
      },
      { name: `Beside ${name}: its ${counts}`, unit: '/s', samples: [measured.workPerSecond] },
      { name: `Beside ${name}: heap growth`, unit: 'MB', samples: [measured.grownBytes / 1e6] },
    );
    if (measured.held)
      rows.push(
        { name: `Beside ${name}: heap at its limit`, unit: 'MB', samples: [measured.held.bytes / 1e6] },
        {
          name: `Beside ${name}: heap growth from then`,
          unit: 'MB',
          samples: [measured.held.grownBytes / 1e6],
        },
      );
  }
  return rows;
}
