import { type Engine, type EngineJob, checkOptions, didYouMean, invalidArgument, option } from '@vertep/core';
import { describe } from './chart/describe.js';
import { checkConstants } from './check-constants.js';
import { runActions } from './jobs/actions.js';
import { runPromise } from './jobs/promise.js';
import { runStream } from './jobs/streams.js';
import type { XMachine } from './machine/internals.js';
import { type Prepared, machinesIn, prepare } from './machine/prepare.js';
import { Turns } from './turn/turns.js';

/** How the jobs of one promise, callback or observable are run. */
export interface XStateJobOptions {
  /** Without it, the first rejection reaches the machine. */
  retry?: { maxAttempts?: number; backoffMs?: number; maxBackoffMs?: number } | undefined;
  /** How long one attempt may take. Ten minutes for a promise by default, and no limit for the others. */
  timeoutMs?: number | undefined;
  /** How many run at once on this node. */
  poolSize?: number | undefined;
  /** At most `limit` attempts begin in any span of `perMs`, on all nodes together. */
  rateLimit?: { limit: number; perMs: number } | undefined;
}

/** Registration checks their values, as it does a worker's. */
const JOB_OPTIONS = {
  retry: option.anything,
  timeoutMs: option.anything,
  poolSize: option.anything,
  rateLimit: option.anything,
};

const machineOf = new WeakMap<Engine, XMachine>();

/** The code that runs a machine, given that machine as `prepare` has read it and `describe` has described it. */
export function engineOf(machine: XMachine, root: Prepared, jobs: Record<string, XStateJobOptions>): Engine {
  const machines = machinesIn(root);
  const turns = new Turns(root, machines);
  const engine: Engine = {
    check: () => machines.forEach(checkConstants),
    start: (turn, given) => turns.start(turn, given),
    step: (turn, input) => turns.step(turn, input),
    jobs: jobsOf(machines, jobs),
    afterCommit: (work, context, isOwnVersion) => runActions(machines, work, context, isOwnVersion),
    under(present) {
      const mended = prepare(machine, machineOf.get(present));
      describe(mended);
      return engineOf(machine, mended, jobs);
    },
  };
  machineOf.set(engine, machine);
  return engine;
}

function jobsOf(
  machines: ReadonlyMap<string, Prepared>,
  given: Record<string, XStateJobOptions>,
): Map<string, EngineJob> {
  const jobs = new Map<string, EngineJob>();
  const known = new Set<string>();
  for (const { sources } of machines.values()) {
    for (const source of sources.values()) {
      if (source.kind === 'machine' || source.kind === 'reducer') continue;
      const names = [source.name, ...source.aliases];
      for (const name of names) known.add(name);
      const options = given[names.find((name) => Object.hasOwn(given, name)) ?? ''];
      checkOptions(`the job ${source.name}`, options, JOB_OPTIONS);
      const [kind, run] =
        source.kind === 'promise' ? (['function', runPromise] as const) : (['stream', runStream] as const);
      jobs.set(source.name, {
        kind,
        options,
        run: (input, context) => run(source, machines, input, context),
      });
    }
  }
  const stray = Object.keys(given).find((name) => !known.has(name));
  if (stray === undefined) return jobs;
  throw invalidArgument(
    `\`jobs\` of fromXState names \`${stray}\`, which is no promise, callback or observable of the machine${didYouMean(stray, known) || '.'}`,
  );
}
