import { checkOptions, invalidArgument } from '@vertep/core';
import type { RetryOptions } from '../../actor/state/job.js';
import { atLeast } from '../../common/checks.js';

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

export function policyOf(call: string, options: JobOptions): Policy {
  checkOptions(call, options ?? null, [
    'poolSize',
    'retry',
    'timeoutMs',
    'rateLimit',
    'concurrency',
    'ordered',
  ]);
  const { retry, timeoutMs, rateLimit, concurrency } = options;
  const poolSize = Math.floor(atLeast(1, 'poolSize', options.poolSize!));
  const { ordered = poolSize === 1 } = options;
  checkOptions('`retry`', retry, ['maxAttempts', 'backoffMs', 'maxBackoffMs']);
  checkOptions('`rateLimit`', rateLimit, ['limit', 'perMs']);
  checkOptions('`concurrency`', concurrency, ['limit', 'key']);
  if (timeoutMs !== undefined) atLeast(1, 'timeoutMs', timeoutMs);
  atLeast(1, 'retry.maxAttempts', retry?.maxAttempts ?? 1);
  atLeast(0, 'retry.backoffMs', retry?.backoffMs ?? 0);
  atLeast(0, 'retry.maxBackoffMs', retry?.maxBackoffMs ?? 0);
  if (rateLimit) atLeast(1, 'rateLimit.limit', rateLimit.limit);
  if (rateLimit) atLeast(1, 'rateLimit.perMs', rateLimit.perMs);
  if (concurrency) atLeast(1, 'concurrency.limit', concurrency.limit);
  if (concurrency?.key !== undefined && typeof concurrency.key !== 'function')
    throw invalidArgument('concurrency.key must be a function, such as ({ data }) => data.tenant.');
  if (typeof ordered !== 'boolean') throw invalidArgument('`ordered` must be true or false.');
  return { poolSize, retry, timeoutMs, rateLimit, concurrency, ordered };
}
