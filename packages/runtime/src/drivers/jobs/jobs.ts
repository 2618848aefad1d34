import { VertepError, messageOf } from '@vertep/core';
import type { JobStore, JobWrite, StoredWorker } from '@vertep/store';
import { type JobBody, shownName } from '../../actor/state/job.js';
import { OnFirstUse } from '../../actor/state/on-first-use.js';
import { Shell, sleep } from '../../shell/shell.js';
import type { Work } from '../../shell/work.js';
import type { Scheduler } from '../scheduler.js';
import type { Handler } from './actor-kinds.js';
import type { Lease, Leases } from './leases.js';
import type { Policy } from './policy.js';
import type { Pool, PoolPorts } from './pool.js';
import type { Claim } from './round.js';
import type { Runner, RunnerPorts } from './runner.js';
import { follow } from '../../shell/abort.js';

/** A job that has run this long without stopping its node is no longer kept apart from the other suspects. */
const SUSPECT_FOR_MS = 10_000;
const RELOAD_AFTER_MS = 5000;
const CANCELLED = new VertepError('cancelled', 'The job is no longer wanted.');

const running = new OnFirstUse(() => import('./running.js'));

interface Ports extends RunnerPorts {
  store: JobStore;
  work: Work;
  scheduler: Scheduler;
  pollIntervalMs: number;
  failureBackoffMs: number;
  /** Whether a job that can start at once is claimed by the commit that makes it. */
  claimsInCommit: boolean;
  /** This node has made or ended jobs of a worker, or of any, that other nodes may run. */
  announce(worker: string | undefined): void;
}

/** Runs the jobs that this node has handlers for, whichever node asked for them. */
export class Jobs {
  readonly #ports: Ports;
  readonly #poolPorts: PoolPorts;
  /** A worker has its pool once the code that runs jobs is loaded. Until then its jobs wait in the store. */
  readonly #workers = new Map<string, { policy: Policy; handler: Handler; pool?: Pool }>();
  /** The pools that hold a slot for a job in a commit that is under way. */
  readonly #reserved = new Map<JobWrite, Pool>();
  readonly #finite = new Set<Promise<void>>();
  readonly #declared = new Set<string>();
  readonly #lacked = new Set<string>();
  /** These two are made with the first pool. */
  #leases: Leases | undefined;
  #runner: Runner | undefined;
  #suspect: Lease | undefined;
  #isClaiming = false;

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#poolPorts = {
      ...ports,
      isClaiming: () => this.#isClaiming && ports.life.isStarted,
      declare: (worker) => this.#declare([worker]),
      isRunning: (id) => this.isRunning(id),
      takesSuspect: () => !this.#suspect,
      start: (pool, claims) => claims.forEach((claim) => this.#start(pool, claim, 0)),
    };
    follow(ports.life.signal, () => this.#pools().forEach((pool) => void pool.stop()));
  }

  has(worker: string): boolean {
    return this.#workers.has(worker);
  }

  /** Whether this node holds a job's lease. */
  isRunning(id: string): boolean {
    return this.#leases?.find(id) !== undefined;
  }

  /** Jobs that are running go on under the handler that they began with. */
  register(worker: string, policy: Policy, handler: Handler): void {
    const before = this.#workers.get(worker);
    if (before) return void (before.handler = handler);
    this.#workers.set(worker, { policy, handler });
    if (running.ifLoaded) this.#makePools();
    else this.#ports.work.run(this.#loadLate());
  }

  /** Whether this or any other node has a worker at an address, as far as it knows. */
  isWorker(address: string): boolean {
    return this.#workers.has(address) || this.#declared.has(address);
  }

  /** Reads which workers other nodes have. */
  async refresh(): Promise<(StoredWorker & { hasJobs: boolean })[]> {
    const stored = await this.#ports.work.track(this.#ports.store.workers());
    for (const { name } of stored) this.#declared.add(name);
    return stored;
  }

  /** Tells the store of this node's workers. Call it before the node starts. */
  async declare(): Promise<void> {
    for (const { name, hasJobs } of await this.refresh())
      if (hasJobs && !this.has(name)) this.#warnOfLack(name);
    if (this.#workers.size > 0) await this.#ports.work.track(running.load());
    await this.#declare(Array.from(this.#workers.keys()));
  }

  start(): void {
    if (running.ifLoaded) this.#makePools();
    this.#isClaiming = true;
    this.look();
  }

  /** Looks for jobs now: those of one worker, or of all. */
  look(worker?: string): void {
    if (worker !== undefined) this.#workers.get(worker)?.pool?.look();
    else for (const pool of this.#pools()) pool.look(true);
  }

  /** Another node has made or ended jobs: those of one worker, or of any. */
  hear(worker: string | undefined): void {
    this.look(worker);
    if (worker === undefined) this.#leases?.renewAll(0);
  }

  /** Claims, in a write that is about to be committed, the jobs that can start here at once. */
  beforeCommit(writes: readonly JobWrite[]): void {
    if (!this.#ports.claimsInCommit || !this.#poolPorts.isClaiming()) return;
    if (writes.some(({ kind }) => kind === 'pause')) return;
    const nowMs = this.#ports.shell.now();
    for (const write of writes) {
      const pool =
        write.kind === 'put' && !write.job.paused ? this.#workers.get(write.job.worker)?.pool : undefined;
      if (write.kind !== 'put' || !pool?.reserve()) continue;
      write.job = { ...write.job, ...running.loaded.claimed(write.job, null, false, nowMs) };
      this.#reserved.set(write, pool);
    }
  }

  /** If the commit happened all the same, its claims run out and the jobs are claimed again. */
  commitFailed(writes: readonly JobWrite[]): void {
    for (const write of writes) {
      this.#reserved.get(write)?.ended();
      this.#reserved.delete(write);
    }
  }

  /** @param commit The node's count of the commit, or 0. */
  committed(actor: string, writes: readonly JobWrite[], commit: number): void {
    for (const write of writes) {
      const pool = this.#reserved.get(write);
      if (write.kind === 'put' && pool) {
        this.#reserved.delete(write);
        this.#start(pool, { job: { ...write.job, actor }, body: JSON.parse(write.body) as JobBody }, commit);
      } else if (write.kind === 'put') this.#waits(write.job.worker);
      else if (write.kind === 'cancel') this.#cancel(actor, write.handle);
      else if (write.kind === 'pause' && !write.paused) this.changed(undefined);
    }
  }

  /** An operator has changed a job, or all of an actor's. If it runs here, it stops. */
  changed(id: string | undefined): void {
    const lease = id === undefined ? undefined : this.#leases?.find(id);
    if (lease) this.#leases?.lose(lease, CANCELLED);
    this.look();
    this.#ports.announce(undefined);
  }

  /** Claims no more, and waits so long for the jobs that are running. It does not wait for streams. */
  async drain(drainMs: number): Promise<void> {
    const { shell } = this.#ports;
    this.#isClaiming = false;
    await Promise.all(this.#pools().map((pool) => pool.stop()));
    if (this.#finite.size === 0 || drainMs === 0) return;
    const done = new AbortController();
    // Nothing moves a virtual clock while its node closes.
    await Promise.race([
      Promise.allSettled(this.#finite),
      sleep(shell.clock ? Shell.real() : shell, drainMs, done.signal),
    ]);
    done.abort();
  }

  /** Aborts the jobs that still run, and gives them back to the store with that attempt not counted. */
  async giveBack(): Promise<void> {
    const { life, logger, shell } = this.#ports;
    const leases = this.#leases;
    if (!leases) return;
    const giveBack = (lease: Lease): Promise<boolean> => {
      leases.lose(lease, new VertepError('cancelled', 'The node is closing, so another will run the job.'));
      return leases.change(lease, (job) =>
        running.loaded.waiting(job, Math.min(job.createdAtMs, Math.floor(shell.now())), {
          attempts: Math.max(0, job.attempts - 1),
        }),
      );
    };
    const results = await Promise.allSettled(leases.all().map(giveBack));
    const failure = results.find((result) => result.status === 'rejected');
    if (failure && !life.isStopped)
      logger.warn(`Jobs that were cut off run again when their leases end: ${messageOf(failure.reason)}`);
  }

  #pools(): Pool[] {
    return Array.from(this.#workers.values()).flatMap(({ pool }) => pool ?? []);
  }

  #makePools(): void {
    const { Leases, Pool, Runner } = running.loaded;
    const ports = this.#ports;
    const itemsOf: Ports['itemsOf'] = (actor, path) => ports.work.track(ports.itemsOf(actor, path));
    this.#leases ??= new Leases(ports);
    this.#runner ??= new Runner({ ...ports, itemsOf }, this.#leases);
    for (const [name, worker] of this.#workers) {
      if (worker.pool) continue;
      worker.pool = new Pool(name, worker.policy, this.#poolPorts);
      worker.pool.look(true);
    }
  }

  /** Loads the code that runs jobs while nobody waits for it. A started node tries again after a failure. */
  async #loadLate(): Promise<void> {
    const { life, shell, work } = this.#ports;
    try {
      await running.load();
    } catch (error) {
      const retry = (): void => {
        if (life.isStarted) work.run(this.#loadLate());
      };
      shell.setTimer(RELOAD_AFTER_MS, retry, { background: true });
      throw error;
    }
    this.#makePools();
  }

  async #declare(names: readonly string[]): Promise<void> {
    const added = names.filter((name) => !this.#declared.has(name));
    if (added.length > 0) await this.#ports.store.declare(added);
    for (const name of added) this.#declared.add(name);
  }

  #waits(worker: string): void {
    if (this.has(worker)) return this.look(worker);
    this.#ports.announce(worker);
    // No node may ever have had this actor kind. Once it is declared, every start warns of its jobs.
    const warn = (error: unknown): void =>
      this.#ports.logger.warn(`Noting that ${shownName(worker)} has jobs failed: ${messageOf(error)}`);
    if (shownName(worker) !== worker && !this.#lacked.has(worker))
      this.#ports.work.run(this.#declare([worker]).catch(warn));
    this.#warnOfLack(worker);
  }

  #warnOfLack(worker: string): void {
    if (this.#lacked.has(worker)) return;
    this.#lacked.add(worker);
    this.#ports.logger.warn(
      `This node has no handler for ${shownName(worker)}, so its jobs wait for a node that has one.`,
    );
  }

  #cancel(actor: string, handle: string | undefined): void {
    const leases =
      this.#leases?.ofActor(actor).filter(({ job }) => job.handle === (handle ?? job.handle)) ?? [];
    for (const lease of leases) this.#leases?.lose(lease, CANCELLED);
    if (leases.length > 0 && handle !== undefined) return;
    for (const pool of this.#pools()) pool.settled({ actor, key: null });
    this.#ports.announce(undefined);
  }

  #start(pool: Pool, claim: Claim, commit: number): void {
    const { work, scheduler, life } = this.#ports;
    const { handler } = this.#workers.get(pool.worker)!;
    const lease = new running.loaded.Lease(claim.job, handler.kind === 'stream');
    if (life.isStopped) return;
    this.#leases!.add(lease);
    if (!claim.doom && running.loaded.isSuspect(claim.job.crashes)) this.#keepApart(lease);
    const run: Promise<void> = new Promise<void>((resolve) => {
      scheduler.soon('jobs', () => resolve(this.#runner!.run(pool, handler, lease, claim, commit)));
    }).finally(() => {
      this.#finite.delete(run);
      this.#leases!.remove(lease);
      this.#clearSuspect(lease);
      pool.settled(claim.job);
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
    for (const pool of this.#pools()) pool.suspectEnded();
  }
}
