import {
  type ChartFunction,
  type EngineJob,
  attachedCode,
  checkOptions,
  didYouMean,
  hasMethods,
  invalidArgument,
  option,
} from '@vertep/core';
import { describe } from './chart/describe.js';
import { runActions } from './jobs/actions.js';
import { runPromise } from './jobs/promise.js';
import { runStream } from './jobs/streams.js';
import type { XMachine } from './machine/internals.js';
import { type Prepared, machinesIn, prepare } from './machine/prepare.js';
import { Turns } from './turn/turns.js';
import type { XStateChart, XStateMachine } from './types.js';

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

/** The settings of `fromXState`. */
export interface XStateOptions {
  /** By the actor's name in `setup`, or the `id` of an `invoke`. Inside a child machine, as `child/name`. */
  jobs?: Record<string, XStateJobOptions> | undefined;
}

/** Registration checks their values, as it does a worker's. */
const JOB_OPTIONS = {
  retry: option.anything,
  timeoutMs: option.anything,
  poolSize: option.anything,
  rateLimit: option.anything,
};

/**
 * Makes a chart of an XState 5 machine, for `registerType` or `host`. It calls none of the machine's functions.
 *
 * @example
 * await node.host('urn:shop:order', fromXState(machine, { jobs: { charge: { retry: { maxAttempts: 5 } } } }));
 * @throws ChartError for a part of the machine that cannot be durable.
 */
export function fromXState<Machine extends XStateMachine>(
  machine: Machine,
  options: XStateOptions = {},
): XStateChart<Machine> {
  if (!hasMethods(machine, 'provide', 'resolveState', 'restoreSnapshot'))
    throw invalidArgument('fromXState takes a machine of XState 5, as createMachine gives it.');
  checkOptions('fromXState', options, { jobs: option.recordOf(option.anything) });
  const root = prepare(machine as unknown as XMachine);
  const machines = machinesIn(root);
  const chart = describe(root);
  const turns = new Turns(root, machines);
  const functions = Object.assign(new Map<string, ChartFunction>(), {
    engine: {
      start: turns.start.bind(turns),
      step: turns.step.bind(turns),
      jobs: jobsOf(machines, options.jobs ?? {}),
      afterCommit: runActions.bind(undefined, machines),
    },
  });
  attachedCode.set(chart, { functions, jobs: new Map(), events: undefined });
  return chart;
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
