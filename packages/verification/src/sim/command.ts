import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { Worker, isMainThread, parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '@vertep/core';
import { Tally } from './tally.js';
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
/** Nearly all that a seed makes is garbage by its end, and with this much room little of it is ever copied. */
const resourceLimits = { maxYoungGenerationSizeMb: 192 };

/**
 * The command line of a simulation.
 * @param script The npm script that runs it.
 * @param module The URL of the module that calls this, which each thread runs too.
 */
export async function runCommand(script: string, module: string, simulate: Simulation): Promise<void> {
  if (!isMainThread)
    return runShare(simulate, workerData as Share, (outcome) => parentPort!.postMessage(outcome));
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
  const tally = new Tally(script, seed === undefined ? seeds : 1);
  const inThread = async (job: number): Promise<unknown> => {
    const share: Share = { first: from + job, end: from + seeds, stride: jobs, bail };
    const thread = new Worker(new URL(module), { workerData: share, resourceLimits });
    return once(
      thread.on('message', (outcome: Outcome) => tally.add(outcome)),
      'exit',
    );
  };
  if (seed !== undefined) tally.add(await simulate(seed, (line) => console.log(line)));
  else await Promise.all(Array.from({ length: jobs }, (_, job) => inThread(job)));
  process.exitCode = tally.report() ? 0 : 1;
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

async function runShare(
  simulate: Simulation,
  { first, end, stride, bail }: Share,
  take: (outcome: Outcome) => void,
): Promise<void> {
  for (let seed = first; seed < end; seed += stride) {
    const outcome = await simulate(seed);
    take(outcome);
    if (bail && outcome.violation) return;
  }
}
