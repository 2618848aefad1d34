import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Worker, isMainThread, parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '@vertep/core';
import type { Outcome, Tracer } from './world/world.js';

/** Runs one seed of some scenario. */
export type Simulation = (seed: number, tracer?: Tracer) => Promise<Outcome>;

/** The seeds from `first` up to `end` that one thread takes. */
interface Share {
  first: number;
  end: number;
  stride: number;
  /** Whether to stop at the first violation. */
  bail: boolean;
}

const OPTIONS = '[--seeds N] [--from S] [--jobs N] [--bail] | --seed S';
const MOST_VIOLATIONS_SHOWN = 20;

/**
 * The command line of a simulation.
 * @param script The npm script that runs it.
 * @param module The URL of the module that calls this, which each further thread runs too.
 */
export async function runCommand(script: string, module: string, simulate: Simulation): Promise<void> {
  if (!isMainThread) return parentPort!.postMessage(await runShare(simulate, workerData as Share));
  // A trace is often piped into `head`, which closes the pipe once it has enough.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  let options;
  try {
    options = readOptions();
  } catch (error) {
    console.error(`${messageOf(error)}\nUsage: npm run ${script} -- ${OPTIONS}`);
    process.exitCode = 2;
    return;
  }
  const { seed, from, seeds, jobs, bail } = options;
  const share = (job: number): Share => ({ first: from + job, end: from + seeds, stride: jobs, bail });
  const inThread = async (job: number): Promise<Outcome[]> =>
    (await once(new Worker(new URL(module), { workerData: share(job) }), 'message'))[0] as Outcome[];
  let outcomes: Outcome[];
  if (seed !== undefined) outcomes = [await simulate(seed, (line) => console.log(line))];
  else if (jobs === 1) outcomes = await runShare(simulate, share(0));
  else outcomes = (await Promise.all(Array.from({ length: jobs }, (_, job) => inThread(job)))).flat();
  report(script, outcomes);
  process.exitCode = outcomes.some(({ violation }) => violation) ? 1 : 0;
}

function readOptions(): {
  seed: number | undefined;
  from: number;
  seeds: number;
  jobs: number;
  bail: boolean;
} {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    options: { seed: text, seeds: text, from: text, jobs: text, bail: { type: 'boolean' } },
  });
  const whole = (
    name: 'seed' | 'seeds' | 'from' | 'jobs',
    least: number,
    most: number,
  ): number | undefined => {
    const given = values[name];
    if (given === undefined) return undefined;
    if (/^\d+$/.test(given) && Number(given) >= least && Number(given) <= most) return Number(given);
    throw new Error(`--${name} must be a whole number from ${least} to ${most}, not ${given}.`);
  };
  return {
    seed: whole('seed', 0, 2 ** 31),
    from: whole('from', 0, 2 ** 31) ?? 1,
    seeds: whole('seeds', 1, 10_000_000) ?? 100,
    jobs: whole('jobs', 1, 256) ?? 1,
    bail: values.bail ?? false,
  };
}

async function runShare(simulate: Simulation, { first, end, stride, bail }: Share): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  let violations = 0;
  for (let seed = first; seed < end && !(bail && violations > 0); seed += stride) {
    const outcome = await simulate(seed);
    outcomes.push(outcome);
    if (!outcome.violation || ++violations > MOST_VIOLATIONS_SHOWN) continue;
    // At once, since a long run may be cut short, and past the console, which a thread shares too late.
    writeSync(1, `${describe(outcome)}\n`);
  }
  return outcomes;
}

function describe({ seed, violation }: Outcome): string {
  return `seed ${seed} violates ${violation!.check}: ${violation!.message}`;
}

function report(script: string, outcomes: readonly Outcome[]): void {
  const byKind = new Map<string, number>();
  let turns = 0;
  let faults = 0;
  for (const outcome of outcomes) {
    turns += outcome.turns;
    for (const [kind, count] of Object.entries(outcome.faults)) {
      byKind.set(kind, (byKind.get(kind) ?? 0) + count);
      faults += count;
    }
  }
  for (const kind of Array.from(byKind.keys()).sort())
    console.log(`${String(byKind.get(kind)).padStart(9)}  ${kind}`);
  const failed = outcomes.filter(({ violation }) => violation).sort((a, b) => a.seed - b.seed);
  if (failed[0] && outcomes.length > 1)
    console.log(`For a trace: npm run ${script} -- --seed ${failed[0].seed}`);
  console.log(`seeds ${outcomes.length}, turns ${turns}, faults ${faults}, violations ${failed.length}`);
}
