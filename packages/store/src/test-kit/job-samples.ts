import type { JobChange, JobQuery, JobState, JobWrite, OfferQuery, StoredJob } from '../journal/job-store.js';
import type { Storage } from '../storage.js';
import { ACTOR, commit, START_MS } from './samples.js';
import { same } from './test-case.js';

/** The worker of most sample jobs. */
export const WORKER = 'urn:example:payments';
/** Another worker. */
export const MAILER = 'urn:example:mailer';
/** Asks for all of the first worker's jobs. */
export const OFFER: OfferQuery = { worker: WORKER, limit: 1000, ordered: false };

/** The state of a job that waits and is due, but for what is given. */
export function state(fields: Partial<JobState> = {}): JobState {
  const counts = { attempts: 0, crashes: 0, retries: 0, claims: 0 };
  return {
    status: 'waiting',
    dueAtMs: START_MS,
    ...counts,
    key: null,
    heldIn: null,
    outcome: null,
    ...fields,
  };
}

/** The fields of a job that waits in a group. */
export function heldIn(group: string): Partial<JobState> {
  return { dueAtMs: null, heldIn: group };
}

/** A job of the sample actor. */
export function job(id: string, fields: Partial<StoredJob> = {}): StoredJob {
  return {
    ...state(),
    id,
    worker: WORKER,
    actor: ACTOR,
    handle: null,
    createdAtMs: START_MS,
    paused: false,
    ...fields,
  };
}

/** Puts a job. */
export function put(id: string, fields: Partial<StoredJob> = {}, body = '{}'): JobWrite {
  const { actor: _actor, ...rest } = job(id, fields);
  return { kind: 'put', job: rest, body };
}

/** Commits job writes of the sample actor. */
export function write(store: Storage, ...jobs: JobWrite[]): Promise<void> {
  return commit(store, { actor: ACTOR, jobs });
}

/** A change to a job of the sample actor that nobody has claimed. Null removes it. */
export function changeTo(
  id: string,
  to: Partial<JobState> | null,
  fields: Partial<JobChange> = {},
): JobChange {
  return { id, actor: ACTOR, ifClaims: 0, to: to && state(to), ...fields };
}

/** All the jobs that a query lists, read in small pages, without their cursors. */
export async function listed(store: Storage, query: Partial<JobQuery> = {}): Promise<StoredJob[]> {
  const limit = 7;
  const page = await store.jobs.list({ ...query, limit });
  same(page.length <= limit, true, 'whether a page is within its limit');
  const rest = page.length < limit ? [] : await listed(store, { ...query, after: page.at(-1)!.cursor });
  return [...page.map(({ cursor: _cursor, ...fields }) => fields), ...rest];
}

/** The ids of jobs. */
export async function idsOf(jobs: Promise<readonly StoredJob[]>): Promise<string[]> {
  return (await jobs).map(({ id }) => id);
}
