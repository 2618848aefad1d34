import { VertepError, messageOf } from '@vertep/core';
import type { JobStore, JobWrite } from '@vertep/store';
import type { JobBody } from '../../actor/state/job.js';
import type { CommitNumber } from '../../common/commit-number.js';
import { Shell, sleep } from '../../shell/shell.js';
import type { Work } from '../../shell/work.js';
import type { Scheduler } from '../scheduler.js';
import type { Handler } from './actor-kinds.js';
import { claimed, isSuspect, waiting } from './attempts.js';
import { Lease, Leases } from './leases.js';
import type { Policy } from './policy.js';
import { Pool, type PoolPorts } from './pool.js';
import type { Claim } from './round.js';
import { Runner, type RunnerPorts } from './runner.js';

/**
 * Jobs that are suspected of crashing their node run one at a time. Once one has run this long, the next may
 * start beside it.
 */
const SUSPECT_FOR_MS = 10_000;
const CANCELLED = new VertepError('cancelled', 'The job is no longer wanted.');

export interface PoolsPorts extends RunnerPorts, Pick<PoolPorts, 'isClaiming' | 'declare'> {
  store: JobStore;
  work: Work;
  scheduler: Scheduler;
  pollIntervalMs: number;
  failureBackoffMs: number;
  handlerOf(worker: string): Handler;
}

/** A pool for each of a node's workers, and the jobs that run in them. */
export class Pools {
  readonly #ports: PoolsPorts;
  readonly #poolPorts: PoolPorts;
  readonly #pools = new Map<string, Pool>();
  /** The pools that hold a slot for a job in a commit that is under way. */
  readonly #reserved = new Map<JobWrite, Pool>();
  readonly #finite = new Set<Promise<void>>();
  readonly #leases: Leases;
  readonly #runner: Runner;
  #suspect: Lease | undefined;

  constructor(ports: PoolsPorts) {
    this.#ports = ports;
    this.#poolPorts = {
      ...ports,
      isRunning: (id) => this.isRunning(id),
      takesSuspect: () => !this.#suspect,
      start: (pool, claims) => claims.forEach((claim) => this.#start(pool, claim, 0)),
    };
    const itemsOf: PoolsPorts['itemsOf'] = (actor, path) => ports.work.track(ports.itemsOf(actor, path));
    this.#leases = new Leases(ports);
    this.#runner = new Runner({ ...ports, itemsOf }, this.#leases);
  }

  /** Makes a worker's pool, unless it has one. */
  add(worker: string, policy: Policy): void {
    if (this.#pools.has(worker)) return;
    const pool = new Pool(worker, policy, this.#poolPorts);
    this.#pools.set(worker, pool);
    pool.look(true);
  }

  isRunning(id: string): boolean {
    return this.#leases.find(id) !== undefined;
  }

  /** Looks for the jobs of one worker, or of all. */
  look(worker: string | undefined): void {
    if (worker !== undefined) this.#pools.get(worker)?.look();
    else for (const pool of this.#pools.values()) pool.look(true);
  }

  renewLeases(): void {
    this.#leases.renewAll(0);
  }

  /** Claims, in writes that are about to be committed, the jobs for which a pool has room. */
  reserve(writes: readonly JobWrite[]): void {
    if (!this.#ports.isClaiming() || writes.some(({ kind }) => kind === 'pause')) return;
    const nowMs = this.#ports.shell.now();
    for (const write of writes) {
      const pool = write.kind === 'put' && !write.job.paused ? this.#pools.get(write.job.worker) : undefined;
      if (write.kind !== 'put' || !pool?.reserve()) continue;
      write.job = { ...write.job, ...claimed(write.job, null, false, nowMs) };
      this.#reserved.set(write, pool);
    }
  }

  /** Frees the slots that `reserve` took. */
  release(writes: readonly JobWrite[]): void {
    for (const write of writes) {
      this.#reserved.get(write)?.ended();
      this.#reserved.delete(write);
    }
  }

  /** Starts the job of a committed write if `reserve` claimed it, and says whether it did. */
  startReserved(actor: string, write: Extract<JobWrite, { kind: 'put' }>, commit: CommitNumber): boolean {
    const pool = this.#reserved.get(write);
    if (!pool) return false;
    this.#reserved.delete(write);
    this.#start(pool, { job: { ...write.job, actor }, body: JSON.parse(write.body) as JobBody }, commit);
    return true;
  }

  /** Aborts a job, if it runs here. */
  abort(id: string): void {
    const lease = this.#leases.find(id);
    if (lease) this.#leases.lose(lease, CANCELLED);
  }

  /** Aborts an actor's job that has this handle, or all its jobs. It gives true if no other node can be running one. */
  cancel(actor: string, handle: string | undefined): boolean {
    const leases = this.#leases.ofActor(actor).filter(({ job }) => job.handle === (handle ?? job.handle));
    for (const lease of leases) this.#leases.lose(lease, CANCELLED);
    if (leases.length > 0 && handle !== undefined) return true;
    for (const pool of this.#pools.values()) pool.stoppedRunning({ actor, key: null });
    return false;
  }

  stop(): Promise<unknown> {
    return Promise.all(Array.from(this.#pools.values(), (pool) => pool.stop()));
  }

  /** `Jobs.drain`. */
  async drain(drainMs: number): Promise<void> {
    const { shell } = this.#ports;
    await this.stop();
    if (this.#finite.size === 0 || drainMs === 0) return;
    const done = new AbortController();
    // Nothing moves a virtual clock while its node closes.
    await Promise.race([
      Promise.allSettled(this.#finite),
      sleep(shell.clock ? Shell.real() : shell, drainMs, done.signal),
    ]);
    done.abort();
  }

  /** `Jobs.giveBack`. */
  async giveBack(): Promise<void> {
    const { life, logger, shell } = this.#ports;
    const leases = this.#leases;
    const giveBack = (lease: Lease): Promise<boolean> => {
      leases.lose(lease, new VertepError('cancelled', 'The node is closing, so another will run the job.'));
      return leases.change(lease, (job) =>
        waiting(job, Math.min(job.createdAtMs, Math.floor(shell.now())), {
          attempts: Math.max(0, job.attempts - 1),
        }),
      );
    };
    const results = await Promise.allSettled(leases.all().map(giveBack));
    const failure = results.find((result) => result.status === 'rejected');
    if (failure && !life.isStopped)
      logger.warn(`Jobs that were cut off run again when their leases end: ${messageOf(failure.reason)}`);
  }

  #start(pool: Pool, claim: Claim, commit: CommitNumber): void {
    const { work, scheduler, life } = this.#ports;
    const handler = this.#ports.handlerOf(pool.worker);
    const lease = new Lease(claim.job, handler.kind === 'stream');
    if (life.isStopped) return;
    this.#leases.add(lease);
    if (!claim.doom && isSuspect(claim.job.crashes)) this.#keepApart(lease);
    const run: Promise<void> = new Promise<void>((resolve) => {
      scheduler.soon('jobs', () => resolve(this.#runner.run(pool, handler, lease, claim, commit)));
    }).finally(() => {
      this.#finite.delete(run);
      this.#leases.remove(lease);
      this.#clearSuspect(lease);
      pool.stoppedRunning(claim.job);
    });
    if (!lease.isEndless) this.#finite.add(run);
    work.detach(run);
  }

  #keepApart(lease: Lease): void {
    this.#suspect = lease;
    this.#ports.shell.setTimer(SUSPECT_FOR_MS, () => this.#clearSuspect(lease), { background: true });
  }

  #clearSuspect(lease: Lease): void {
    if (this.#suspect !== lease) return;
    this.#suspect = undefined;
    for (const pool of this.#pools.values()) pool.suspectEnded();
  }
}
