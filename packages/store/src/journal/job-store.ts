/** The part of a job that changes as it is run. The store keeps it, and gives it no meaning beyond what is said here. */
export interface JobState {
  /** Only `waiting` and `running` jobs are live. One that is `done` has no body any more. */
  status: 'waiting' | 'running' | 'failed' | 'done';
  /** When a runner should look at it: for a running job, the end of its lease. Null if it is held or not live. */
  dueAtMs: number | null;
  attempts: number;
  /** How many of its attempts ended with their lease running out. */
  crashes: number;
  /** How often an operator has had it run again. */
  retries: number;
  /** Goes up whenever the job changes hands, which shuts out whoever had it before. */
  claims: number;
  /** The jobs of one worker and key share a limit. */
  key: string | null;
  /** Set while it waits behind other jobs: the name of their group. */
  heldIn: string | null;
  /** Its last error or, once it is done, its result. */
  outcome: string | null;
}

/** A call to users' code that an actor has asked for. */
export interface StoredJob extends JobState {
  /** Unique in the store. It may be a few kB long. */
  id: string;
  worker: string;
  actor: string;
  /** What its actor cancels it by. */
  handle: string | null;
  createdAtMs: number;
  /** While its actor is paused it is neither due nor first in a group. */
  paused: boolean;
}

/** A job with what a runner needs to start it. */
export interface OfferedJob extends StoredJob {
  body: string;
  /** Whether its actor has a live job for the same worker that was put earlier. False unless that was asked for. */
  hasEarlier: boolean;
}

/** What a commit does to its actor's jobs. A job that does not exist is passed over. */
export type JobWrite =
  /** It is passed over if a job has that id. */
  | { kind: 'put'; job: Omit<StoredJob, 'actor'>; body: string }
  | { kind: 'remove'; id: string }
  /** Makes it `failed`, with no due time and no group, and raises its `claims`. */
  | { kind: 'fail'; id: string; outcome: string }
  /** Removes the actor's jobs that have this handle or, with none, all that are not done. */
  | { kind: 'cancel'; handle?: string | undefined }
  /** Sets `paused` on all the actor's jobs. */
  | { kind: 'pause'; paused: boolean };

/** A change to one job, which happens only if the job is still as its maker saw it. */
export interface JobChange {
  id: string;
  actor: string;
  ifClaims: number;
  /** If this is given, the due time must be the same too, and the job must not be paused. */
  ifDueAtMs?: number | null | undefined;
  /** Null removes the job. */
  to: JobState | null;
}

/** Selects jobs, in the order in which they were put. With several shards, that order holds within each. */
export interface JobQuery {
  id?: string | undefined;
  worker?: string | undefined;
  actor?: string | undefined;
  /** Without it or an `id`, jobs that are `done` are left out. */
  status?: JobState['status'] | undefined;
  /** The `cursor` of the last job of the page before. That job may have gone since. */
  after?: string | undefined;
  limit: number;
}

/** Selects the jobs that a runner might start. A page stops at about 8 MB of bodies, but has at least one job. */
export interface OfferQuery {
  worker: string;
  limit: number;
  /** Whether to work out `hasEarlier`. */
  ordered: boolean;
}

/** A name that jobs can be for. */
export interface StoredWorker {
  name: string;
  /** Counts the guarded changes so far. */
  revision: number;
  /** What runners note there, such as how much of a rate limit is used. */
  note: string | null;
}

/** How a worker's jobs stand. */
export interface JobCounts {
  worker: string;
  waiting: number;
  running: number;
  failed: number;
  /** When its oldest live job was made. */
  oldestAtMs: number | undefined;
}

/**
 * The jobs of all actors. They are put and removed by `ActorWrite.jobs`, in the commit of the entry that is their cause.
 * All rules of running them are the runtime's. But for `counts`, a call costs what it gives, however many jobs wait.
 */
export interface JobStore {
  /** Notes that these workers exist. One that is known keeps its revision and note. */
  declare(names: readonly string[]): Promise<void>;
  /** Every declared worker, each with whether it has a job with a due time. */
  workers(): Promise<(StoredWorker & { hasJobs: boolean })[]>;
  worker(name: string): Promise<StoredWorker | undefined>;
  /** The jobs that have a due time and are not paused, whether that time has come or not: by it, and then as put. */
  due(query: OfferQuery): Promise<OfferedJob[]>;
  /**
   * Of each group of held jobs, the one that was put first and is not paused. It looks at the `groups` that are given,
   * or else at all, in an order that is stable, starting after the group `after`.
   */
  held(
    query: OfferQuery & { groups?: readonly string[] | undefined; after?: string | undefined },
  ): Promise<OfferedJob[]>;
  /**
   * Makes changes to distinct jobs durable, and says for each whether it happened.
   * @param guard With it, nothing happens unless the declared worker has this revision. The revision then goes up and
   * the note is replaced. Whoever reads the new revision also sees all the changes.
   * @throws StorageError if the outcome is unknown.
   */
  change(changes: readonly JobChange[], guard?: StoredWorker): Promise<boolean[]>;
  list(query: JobQuery): Promise<(StoredJob & { cursor: string })[]>;
  /** The body of one job, unless it is done or there is no such job. */
  body(id: string): Promise<string | undefined>;
  /** For each worker that has jobs which are not done. */
  counts(): Promise<JobCounts[]>;
}
