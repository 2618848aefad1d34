import { decodeValue, encodeValue } from '@vertep/core';
import type { JobState } from '@vertep/store';
import type { RetryOptions } from '../../actor/state/job.js';
import type { JobFailure } from './failure.js';

// The life of a job's row, as pure functions from one state to the next.

/** How long a claim holds unless it is renewed. */
export const LEASE_MS = 6000;
/** A lease or a backoff that began further ahead than this began under a wrong clock. */
const WRONG_CLOCK_MS = 60_000;

/** A job with no retry policy fails once so many of its attempts have been cut off. */
export const CRASH_ALLOWANCE = 4;
/** After so many crashes a job may be their cause, so it no longer runs beside others of that kind. */
const CRASHES_OF_A_SUSPECT = 2;

/** The `outcome` of a job that has failed. While it backs off, that also says since when. */
type StoredFailure = JobFailure & { failedAtMs?: number };

/** Only a backoff or a lease makes a job wait. A first attempt is due whatever the clock said when it was asked for. */
export function isDue({ status, dueAtMs, attempts, outcome }: JobState, nowMs: number): boolean {
  if (dueAtMs === null || dueAtMs <= nowMs) return true;
  const latestMs = nowMs + WRONG_CLOCK_MS;
  if (status === 'running') return dueAtMs - LEASE_MS > latestMs;
  if (attempts === 0 || outcome === null) return true;
  return dueAtMs > latestMs && ((decodeValue(outcome) as StoredFailure).failedAtMs ?? 0) > latestMs;
}

/** The job as it waits so long after a failure. */
export function backingOff(job: JobState, failure: JobFailure, nowMs: number, waitMs: number): JobState {
  return waiting(job, nowMs + waitMs, { outcome: encodeValue({ ...failure, failedAtMs: nowMs }) });
}

/** How a job's last attempt failed, given its `outcome`. */
export function lastErrorOf(outcome: string): JobFailure {
  const { failedAtMs: _, ...failure } = decodeValue(outcome) as StoredFailure;
  return failure;
}

/** A job that is due and still marked as running has had an attempt cut off. */
export function crashesOf({ status, crashes }: JobState): number {
  return status === 'running' ? crashes + 1 : crashes;
}

export function isSuspect(crashes: number): boolean {
  return crashes >= CRASHES_OF_A_SUSPECT;
}

/** Whether a job that is due has no attempt left. Only a crash leaves it so: an error would have ended it. */
export function isUsedUp(job: JobState, retry: RetryOptions | undefined): boolean {
  if (job.status !== 'running') return false;
  return retry ? job.attempts >= maxAttemptsOf(retry) : crashesOf(job) >= CRASH_ALLOWANCE;
}

/** The job as a runner holds it. One that is used up is held only to tell its caller. */
export function claimed(job: JobState, key: string | null, usedUp: boolean, nowMs: number): JobState {
  const attempts = usedUp ? job.attempts : job.attempts + 1;
  return changed(job, {
    status: 'running',
    dueAtMs: nowMs + LEASE_MS,
    attempts,
    crashes: crashesOf(job),
    key,
  });
}

/** The job as it waits behind the others of a group. */
export function held(job: JobState, key: string | null, group: string): JobState {
  return changed(job, { status: 'waiting', dueAtMs: null, crashes: crashesOf(job), key, heldIn: group });
}

/** The job as it waits to be claimed, with these fields changed. */
export function waiting(job: JobState, dueAtMs: number, fields: Partial<JobState>): JobState {
  return changed(job, { status: 'waiting', dueAtMs, ...fields });
}

export function ended(job: JobState, status: 'failed' | 'done', outcome: string | null): JobState {
  return changed(job, { status, dueAtMs: null, outcome });
}

/**
 * How long a job that has failed waits for its next attempt, or undefined if it has none left.
 * @param random From 0 up to 1. It takes up to a quarter off the wait, so that jobs which failed together spread out.
 */
export function backoffMs(
  { attempts }: JobState,
  retry: RetryOptions | undefined,
  askedMs: unknown,
  random: number,
): number | undefined {
  if (!retry || attempts >= maxAttemptsOf(retry)) return undefined;
  if (typeof askedMs === 'number' && askedMs >= 0 && askedMs < Number.MAX_SAFE_INTEGER)
    return Math.ceil(askedMs);
  const longestMs = Math.min(
    (retry.backoffMs ?? 100) * 2 ** Math.min(attempts - 1, 64),
    retry.maxBackoffMs ?? 30_000,
  );
  return Math.ceil(longestMs * (1 - random / 4));
}

function maxAttemptsOf({ maxAttempts = 3 }: RetryOptions): number {
  return maxAttempts;
}

/** Every change of hands raises `claims`, so that nothing which the last holder writes counts any more. */
function changed(job: JobState, fields: Pick<JobState, 'status' | 'dueAtMs'> & Partial<JobState>): JobState {
  const { attempts, crashes, retries, key, outcome } = job;
  return { attempts, crashes, retries, key, outcome, heldIn: null, claims: job.claims + 1, ...fields };
}
