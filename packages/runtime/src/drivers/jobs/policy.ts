import { checkOptions, option } from '@vertep/core';
import type { RetryOptions } from '../../actor/state/job.js';

/** How the jobs of a worker, or of an actor kind, are run. */
export interface JobOptions<Data = unknown> {
  /** How many run at once on this node. */
  poolSize?: number | undefined;
  /** Without it, an error ends a job. */
  retry?: RetryOptions | undefined;
  /** How long one attempt may take before its signal aborts and it counts as failed. Ten minutes by default; none for a stream. */
  timeoutMs?: number | undefined;
  /** At most `limit` attempts begin in any span of `perMs`, on all nodes together. */
  rateLimit?: { limit: number; perMs: number } | undefined;
  /** At most `limit` run at once for each key, on all nodes together. Without `key`, all jobs have one. */
  concurrency?:
    { limit: number; key?: ((event: { name: string; data: Data }) => unknown) | undefined } | undefined;
  /** Whether each sender's jobs run one at a time, in order. They do by default if `poolSize` is 1. */
  ordered?: boolean | undefined;
}

/** How a worker's jobs are run. */
export interface WorkerOptions<Data = unknown> extends JobOptions<Data> {
  poolSize: number;
}

/** `JobOptions`, checked. */
export interface Policy extends JobOptions {
  poolSize: number;
  ordered: boolean;
}

const POSITIVE = option.required(option.atLeast(1));

const JOB_OPTIONS = {
  poolSize: POSITIVE,
  retry: option.group({
    maxAttempts: option.atLeast(1),
    backoffMs: option.atLeast(0),
    maxBackoffMs: option.atLeast(0),
  }),
  timeoutMs: option.atLeast(1),
  rateLimit: option.group({ limit: POSITIVE, perMs: POSITIVE }),
  concurrency: option.group({ limit: POSITIVE, key: option.callback }),
  ordered: option.flag,
};

export function policyOf(call: string, options: JobOptions): Policy {
  checkOptions(call, options, JOB_OPTIONS);
  const poolSize = Math.floor(options.poolSize!);
  const { retry, timeoutMs, rateLimit, concurrency, ordered = poolSize === 1 } = options;
  return { poolSize, retry, timeoutMs, rateLimit, concurrency, ordered };
}
