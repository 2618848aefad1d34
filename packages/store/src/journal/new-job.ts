import type { StoredJob } from './job-store.js';

/** The fields of a job that its maker chooses. */
export type JobIdentity = Pick<StoredJob, 'id' | 'worker' | 'handle' | 'createdAtMs' | 'paused'>;

/** The row of a job that is due, and that nothing has tried yet. */
export function newJobRow({
  id,
  worker,
  handle,
  createdAtMs,
  paused,
}: JobIdentity): Omit<StoredJob, 'actor'> {
  return {
    id,
    worker,
    handle,
    createdAtMs,
    paused,
    status: 'waiting',
    dueAtMs: createdAtMs,
    attempts: 0,
    crashes: 0,
    retries: 0,
    claims: 0,
    key: null,
    heldIn: null,
    outcome: null,
  };
}
