import { messageOf } from '@vertep/core';
import type { JobWrite, StoredWorker } from '@vertep/store';
import { shownName } from '../../actor/state/job.js';
import type { CommitNumber } from '../../common/commit-number.js';
import { follow } from '../../shell/abort.js';
import type { Handler } from './actor-kinds.js';
import { running } from './job-code.js';
import type { Policy } from './policy.js';
import type { Pools, PoolsPorts } from './pools.js';

const RELOAD_AFTER_MS = 5000;

interface Ports extends Omit<PoolsPorts, 'isClaiming' | 'declare' | 'handlerOf'> {
  /** Whether a job that can start at once is claimed by the commit that makes it. */
  claimsInCommit: boolean;
  /** This node has made or ended jobs of a worker, or of any, that other nodes may run. */
  announce(worker: string | undefined): void;
}

/** Runs the jobs that this node has handlers for, whichever node asked for them. */
export class Jobs {
  readonly #ports: Ports;
  readonly #workers = new Map<string, { policy: Policy; handler: Handler }>();
  readonly #declared = new Set<string>();
  readonly #lacked = new Set<string>();
  /** Made once the code that runs jobs is loaded. Until then the jobs wait in the store. */
  #pools: Pools | undefined;
  #isClaiming = false;

  constructor(ports: Ports) {
    this.#ports = ports;
    follow(ports.life.signal, () => void this.#pools?.stop());
  }

  has(worker: string): boolean {
    return this.#workers.has(worker);
  }

  /** Whether this node holds a job's lease. */
  isRunning(id: string): boolean {
    return this.#pools?.isRunning(id) ?? false;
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
    this.#pools?.look(worker);
  }

  /** Another node has made or ended jobs: those of one worker, or of any. */
  hear(worker: string | undefined): void {
    this.look(worker);
    if (worker === undefined) this.#pools?.renewLeases();
  }

  /** Claims, in a write that is about to be committed, the jobs that can start here at once. */
  beforeCommit(writes: readonly JobWrite[]): void {
    if (this.#ports.claimsInCommit) this.#pools?.reserve(writes);
  }

  /** If the commit happened all the same, its claims run out and the jobs are claimed again. */
  commitFailed(writes: readonly JobWrite[]): void {
    this.#pools?.release(writes);
  }

  committed(actor: string, writes: readonly JobWrite[], commit: CommitNumber): void {
    for (const write of writes) {
      if (write.kind === 'put') {
        if (!this.#pools?.startReserved(actor, write, commit)) this.#waits(write.job.worker);
      } else if (write.kind === 'cancel') this.#cancel(actor, write.handle);
      else if (write.kind === 'pause' && !write.paused) this.changed(undefined);
    }
  }

  /** An operator has changed a job, or all of an actor's. If it runs here, it stops. */
  changed(id: string | undefined): void {
    if (id !== undefined) this.#pools?.abort(id);
    this.look();
    this.#ports.announce(undefined);
  }

  /** Claims no more, and waits so long for the jobs that are running. It does not wait for streams. */
  async drain(drainMs: number): Promise<void> {
    this.#isClaiming = false;
    await this.#pools?.drain(drainMs);
  }

  /** Aborts the jobs that still run, and gives them back to the store with that attempt not counted. */
  async giveBack(): Promise<void> {
    await this.#pools?.giveBack();
  }

  #makePools(): void {
    const ports = this.#ports;
    this.#pools ??= new running.loaded.Pools({
      ...ports,
      isClaiming: () => this.#isClaiming && ports.life.isStarted,
      declare: (worker) => this.#declare([worker]),
      handlerOf: (worker) => this.#workers.get(worker)!.handler,
    });
    for (const [name, { policy }] of this.#workers) this.#pools.add(name, policy);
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
    if (!this.#pools?.cancel(actor, handle)) this.#ports.announce(undefined);
  }
}
