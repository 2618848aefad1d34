import type { ActorWrite, Entry, JobChange, JobState, JobWrite } from '@vertep/store';
import type { World } from './world.js';

/** On this event a chart leaves any state in which it waits for a request or an invocation. */
export const ABORT = 'abort';

/** The limits that a workload has given a worker. */
export interface WorkerLimits {
  rateLimit?: { limit: number; perMs: number };
  /** The jobs with one event name share a key. */
  concurrency?: { limit: number };
  ordered?: boolean;
}

/** When a process decided on a change, by its own clock, and how wrong that clock was. */
export interface Moment {
  nowMs: number;
  skewMs: number;
}

interface JobRecord {
  id: string;
  worker: string;
  actor: string;
  handle: string | null;
  /** The entry that asked for it. */
  position: number;
  /** What its handler knows it by, and the name of its event. */
  key: string;
  name: string | undefined;
  state: JobState;
}

/**
 * Watches every change to a job. It works out from the entries which jobs are no longer wanted, so it does not rely on
 * the runtime to cancel them.
 */
export class JobLedger {
  readonly limits: Map<string, WorkerLimits> = new Map();
  /** The key of every job that was ever stored. */
  readonly keys: Set<string> = new Set();
  readonly #world: World;
  /** The jobs that are wanted, oldest first. */
  readonly #jobs = new Map<string, JobRecord>();
  /** How many claims each process has been granted for a key, less the runs that it has begun. */
  readonly #unusedClaims = new Map<string, number>();
  readonly #attempts = new Map<string, Moment[]>();

  constructor(world: World) {
    this.#world = world;
  }

  /** The store has taken this write. */
  wrote(who: string, { actor, entries = [], jobs = [] }: ActorWrite): void {
    const added = jobs.flatMap((write) => this.#write(actor, write) ?? []);
    for (const entry of entries) this.#endUnwanted(actor, entry);
    for (const job of added)
      if (job.state.status === 'running' && this.#jobs.has(job.id)) this.#grant(who, job);
  }

  /** The store has made this change. */
  changed(who: string, { id, ifClaims, to }: JobChange, moment: Moment): void {
    const job = this.#jobs.get(id);
    this.#world.trace?.(
      who,
      `job ${id} ${to ? `is ${to.status} (attempt ${to.attempts}, claim ${to.claims}, due ${to.dueAtMs})` : 'is removed'}`,
    );
    const isClaim = to?.status === 'running' && to.claims > ifClaims;
    if (isClaim && !job)
      this.#world.violate('cancelled-job', `${who} claimed ${id}, which had ended or been cancelled.`);
    if (!job) return;
    if (isClaim) this.#claim(who, job, to, moment);
    if (to) job.state = to;
    else this.#jobs.delete(id);
  }

  /** An actor has been erased, with its jobs. */
  erased(actor: string): void {
    for (const job of this.#jobs.values()) if (job.actor === actor) this.#jobs.delete(job.id);
  }

  /** A handler has been called. Each call needs a claim of its own. */
  began(who: string, key: string): void {
    const unused = this.#unusedClaims.get(`${who} ${key}`) ?? 0;
    if (unused === 0) this.#world.violate('one-runner', `${who} runs ${key} with no claim to it.`);
    this.#unusedClaims.set(`${who} ${key}`, unused - 1);
  }

  #write(actor: string, write: JobWrite): JobRecord | undefined {
    if (write.kind === 'remove') this.#jobs.delete(write.id);
    const failed = write.kind === 'fail' && this.#jobs.get(write.id);
    if (failed) failed.state = { ...failed.state, status: 'failed' };
    if (write.kind !== 'put' || this.#jobs.has(write.job.id)) return undefined;
    const { id, worker, handle } = write.job;
    const { key, name } = JSON.parse(write.body) as { key: string; name?: string };
    const position = Number(/\/entry\/(\d+)\//.exec(id)?.[1] ?? 0);
    const job = { id, worker, actor, handle, position, key, name, state: write.job };
    this.#jobs.set(id, job);
    this.keys.add(key);
    return job;
  }

  #endUnwanted(actor: string, { kind, input, position, detail }: Entry): void {
    if (kind !== 'terminate' && kind !== 'rewind' && input?.name !== ABORT && input?.name !== 'error.timeout')
      return;
    const { rewoundTo = Infinity } = JSON.parse(detail ?? '{}') as { rewoundTo?: number };
    const closesAll = kind === 'rewind' || input?.name === ABORT;
    for (const job of this.#jobs.values()) {
      if (job.actor !== actor || job.position >= position) continue;
      const isClosed = job.handle !== null && (closesAll || input?.answers === job.handle);
      if (kind === 'terminate' || isClosed || job.position > rewoundTo) this.#jobs.delete(job.id);
    }
  }

  #claim(who: string, job: JobRecord, to: JobState, moment: Moment): void {
    const violate = (check: string, why: string): void =>
      this.#world.violate(check, `${who} claimed ${job.id}, but ${why}.`);
    const isLeased = ({ state }: JobRecord): boolean =>
      state.status === 'running' && state.dueAtMs! > moment.nowMs;
    if (isLeased(job)) violate('one-runner', 'its lease had not run out');
    if (this.#world.ledger.actors.get(job.actor)?.status === 'paused')
      violate('paused', 'its actor is paused');
    // A job that has no attempt left is claimed only to tell its caller.
    if (to.attempts === job.state.attempts) return;
    this.#grant(who, job);

    const { rateLimit, concurrency, ordered } = this.limits.get(job.worker) ?? {};
    const others = Array.from(this.#jobs.values()).filter(
      (other) => other !== job && other.worker === job.worker,
    );
    if (
      concurrency &&
      others.filter((other) => other.name === job.name && isLeased(other)).length >= concurrency.limit
    )
      violate('job-limit', `${concurrency.limit} jobs of its key were running`);
    if (rateLimit && this.#countAttempt(job.worker, moment, rateLimit.perMs) > rateLimit.limit)
      violate('job-limit', `${rateLimit.limit} attempts had begun within ${rateLimit.perMs} ms`);
    // An operator's retry brings a job back after later ones may have run.
    const waitsBefore = ({ actor, position, state }: JobRecord): boolean =>
      actor === job.actor && position < job.position && state.status !== 'failed' && state.retries === 0;
    if (ordered && others.some(waitsBefore))
      violate('in-order', 'an earlier job of its sender had not ended');
  }

  #grant(who: string, { key }: JobRecord): void {
    this.#unusedClaims.set(`${who} ${key}`, (this.#unusedClaims.get(`${who} ${key}`) ?? 0) + 1);
  }

  /** How many attempts the span that ends with this one holds. A rate means nothing across clocks that differ. */
  #countAttempt(worker: string, moment: Moment, spanMs: number): number {
    const before = this.#attempts.get(worker) ?? [];
    const recent = before.filter(
      ({ nowMs, skewMs }) => skewMs === moment.skewMs && nowMs > moment.nowMs - spanMs,
    );
    this.#attempts.set(worker, [...recent, moment]);
    return recent.length + 1;
  }
}
