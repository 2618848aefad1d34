import { VertepError, checkOptions, checkText, encodeValue, option } from '@vertep/core';
import { type Backlog, type StoredJob, triageOf } from '@vertep/store';
import { mailTask } from '../../activation/mail.js';
import { type JobBody, shownName, workerOfKind } from '../../actor/state/job.js';
import { resultOf } from '../../actor/state/job-result.js';
import { ended, lastErrorOf, waiting } from '../../drivers/jobs/attempts.js';
import type { JobFailure } from '../../drivers/jobs/failure.js';
import type { Drivers } from '../wiring/wire.js';
import { CANCELLED_OUTCOME } from '../../drivers/jobs/job-results.js';
import { committerFor } from './same-actor.js';

type Ports = Pick<Drivers, 'jobs' | 'life' | 'mailStore' | 'outsideJobs' | 'shell' | 'storage' | 'work'>;

const STATUSES = ['waiting', 'running', 'failed', 'retrying'];
const CANCELLED = encodeValue({
  message: 'An operator cancelled the job.',
  name: 'Error',
  code: 'cancelled',
});

/** What `jobs` selects by. */
export interface JobsQuery {
  /** A worker's address, or the `type` of an `<invoke>`. */
  worker?: string | undefined;
  actor?: string | undefined;
  /** `retrying` selects those that wait or run after an attempt has failed. */
  status?: Job['status'] | 'retrying' | undefined;
  /** The `id` of the last job of the page before or, which holds even once that job has gone, its `cursor`. */
  after?: string | undefined;
  /** 100, by default. */
  limit?: number | undefined;
}

/** A job that has not ended, or that has failed and was not handled. */
export interface Job {
  id: string;
  /** A worker's address, or the `type` of an `<invoke>`. */
  worker: string;
  /** Its caller. Undefined for a job from outside. */
  actor: string | undefined;
  status: 'waiting' | 'running' | 'failed';
  attempts: number;
  createdAt: number;
  lastError?: JobFailure;
  /** Set while it waits out a backoff. */
  nextAttemptAt?: number;
  /** For `after`. */
  cursor: string;
}

/** `Node.jobs`. */
export async function listJobs({ storage }: Ports, query: JobsQuery): Promise<Job[]> {
  checkOptions('jobs', query, {
    worker: option.text,
    actor: option.text,
    status: option.oneOf(STATUSES),
    after: option.text,
    limit: option.atLeast(0),
  });
  const { actor, status } = query;
  const limit = Math.min(Math.floor(query.limit ?? 100), 2 ** 31 - 1);
  const isKind =
    query.worker !== undefined &&
    (await storage.jobs.list({ worker: workerOfKind(query.worker), limit: 1 })).length > 0;
  const worker = isKind ? workerOfKind(query.worker!) : query.worker;
  const after = query.after?.includes('/') ? (await requireJob(storage, query.after)).cursor : query.after;
  const jobs = await (status === 'retrying'
    ? (await triageOf(storage)).retryingJobs({ worker, actor, after, limit })
    : storage.jobs.list({ worker, actor, status, after, limit }));
  return jobs.map((job) => ({
    id: job.id,
    worker: shownName(job.worker),
    actor: job.actor === job.worker ? undefined : job.actor,
    status: job.status as Job['status'],
    attempts: job.attempts,
    createdAt: job.createdAtMs,
    ...(job.outcome !== null && { lastError: lastErrorOf(job.outcome) }),
    ...(job.status === 'waiting' &&
      job.attempts > 0 &&
      job.dueAtMs !== null && { nextAttemptAt: job.dueAtMs }),
    cursor: job.cursor,
  }));
}

/** `Node.backlogs`. */
export async function backlogs(
  { storage }: Ports,
  options: { atMost?: number | undefined },
): Promise<Backlog[]> {
  checkOptions('backlogs', options, { atMost: option.atLeast(1) });
  const most = Math.floor(options.atMost ?? Infinity);
  return (await (await triageOf(storage)).backlogs(most))
    .map((backlog) => ({ ...backlog, worker: shownName(backlog.worker) }))
    .sort((a, b) => (a.worker < b.worker ? -1 : 1));
}

/** `Node.retryJob`. */
export async function retryJob(
  { storage, shell, life, work, jobs }: Ports,
  id: string,
  options: { unlessRunning?: boolean | undefined },
): Promise<void> {
  checkText('retryJob', id, 'the id of a job');
  checkOptions('retryJob', options, { unlessRunning: option.flag });
  if (life.isStopped) throw life.refusal();
  const commit = await committerFor({ storage, work }, (await requireJob(storage, id)).actor);
  for (let isDone = false; !isDone;) {
    const job = await requireJob(storage, id);
    if (options.unlessRunning && job.status === 'running')
      throw new VertepError('control-refused', `Cannot retry the job ${id}: it is running.`);
    const text = job.status === 'failed' ? await storage.jobs.body(id) : undefined;
    const retireDeadLetters = text === undefined ? [] : failureLetters(job, JSON.parse(text) as JobBody);
    if (retireDeadLetters.length > 0) {
      await checkFailureTaken(storage, job, retireDeadLetters[0]!);
      await commit({ retireDeadLetters });
    }
    const to = waiting(job, Math.floor(shell.now()), { attempts: 0, crashes: 0, retries: nextRetries(job) });
    [isDone = false] = await work.track(
      storage.jobs.change([{ id, actor: job.actor, ifClaims: job.claims, to }]),
    );
  }
  jobs.changed(id);
}

/** The turn of a failure that still waits as mail would end the retry, and the chart may yet handle that failure. */
async function checkFailureTaken(
  storage: Ports['storage'],
  { id, actor }: StoredJob,
  messageId: string,
): Promise<void> {
  const [known] = await storage.known([{ actor, messageId }]);
  if (known?.as !== 'mail') return;
  throw new VertepError(
    'control-refused',
    `Cannot retry the job ${id}: its failure still waits for a turn of ${actor}. If that is paused, resume it first.`,
  );
}

/** `Node.cancelJob`. The row goes, and the caller's mail comes, in one commit. */
export async function cancelJob(drivers: Ports, id: string): Promise<void> {
  const { storage, shell, life, work, jobs, mailStore, outsideJobs } = drivers;
  checkText('cancelJob', id, 'the id of a job');
  if (life.isStopped) throw life.refusal();
  const commit = await committerFor(drivers, (await requireJob(storage, id)).actor);
  const job = await requireJob(storage, id);
  const text = await storage.jobs.body(id);
  if (text === undefined) throw noSuchJob(id);
  const body = JSON.parse(text) as JobBody;
  if (body.kind === 'outside') {
    // A row that is kept stays, so that sending its id again does not run it.
    const to = body.isKept ? ended(job, 'done', CANCELLED_OUTCOME) : null;
    const [isDone] = await work.track(
      storage.jobs.change([{ id, actor: job.actor, ifClaims: job.claims, to }]),
    );
    if (!isDone) return cancelJob(drivers, id);
    outsideJobs.ended(id, undefined);
  } else {
    // Nothing waits for a plain send whose failure its chart has had.
    const isAwaited = job.status !== 'failed' || body.kind === 'invocation' || body.answers !== undefined;
    const result = resultOf({ ...job, retries: nextRetries(job) }, body, {
      failed: true,
      payload: CANCELLED,
    });
    const nowMs = Math.floor(shell.now());
    const putTasks = isAwaited ? [mailTask(result, nowMs, nowMs)] : [];
    const retireDeadLetters = failureLetters(job, body);
    await commit({ jobs: [{ kind: 'remove', id }], putTasks, retireDeadLetters });
    if (isAwaited) mailStore.announce(job.actor, putTasks);
  }
  jobs.changed(id);
}

/** The dead letter that a job's unhandled failure became. Once the job is retried or cancelled, a redrive of it would mislead. */
function failureLetters(job: StoredJob, body: JobBody): string[] {
  if (job.status !== 'failed' || body.kind === 'outside') return [];
  return [resultOf(job, body, { failed: true, payload: undefined }).messageId];
}

/** The caller of a failed job has had that failure, so the next result needs an id of its own. */
function nextRetries({ status, retries }: StoredJob): number {
  return status === 'failed' ? retries + 1 : retries;
}

async function requireJob(storage: Ports['storage'], id: string): Promise<StoredJob & { cursor: string }> {
  const [job] = await storage.jobs.list({ id, limit: 1 });
  if (job && job.status !== 'done') return job;
  throw noSuchJob(id);
}

function noSuchJob(id: string): Error {
  return new VertepError('no-such-job', `There is no job ${id}. It may have ended.`);
}
