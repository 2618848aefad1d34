import { VertepError, messageOf } from '@vertep/core';
import type { JobChange, JobState, JobStore, StoredJob } from '@vertep/store';
import type { Logger } from '../../common/logger.js';
import { Batcher, type BatcherPorts } from '../batcher.js';
import { LEASE_MS } from './attempts.js';
import { LazyAborter } from './lazy-aborter.js';
import { follow } from '../../shell/abort.js';

/** A lease is renewed once this much of it has passed, which leaves time for a renewal to fail and be tried again. */
const RENEW_AFTER_MS = LEASE_MS / 3;
const TICK_MS = RENEW_AFTER_MS / 2;

/** This node's hold on one job. Its signal aborts when the job is lost or cancelled. */
export class Lease {
  #job: StoredJob;
  readonly #aborter = new LazyAborter();
  /** Stops the attempt that is running, if there is one. */
  onLoss: ((reason: unknown) => void) | undefined;
  /** Its changes in the store come one after the other. */
  change: Promise<boolean> | undefined;
  /** A stream may run for ever, so nothing waits for it to end. */
  readonly isEndless: boolean;

  constructor(job: StoredJob, isEndless: boolean) {
    this.#job = job;
    this.isEndless = isEndless;
  }

  get job(): StoredJob {
    return this.#job;
  }

  get isLost(): boolean {
    return this.#aborter.isAborted;
  }

  get signal(): AbortSignal {
    return this.#aborter.signal;
  }

  update(fields: Partial<JobState>): void {
    this.#job = { ...this.#job, ...fields };
  }

  lose(reason: unknown): void {
    if (this.isLost) return;
    this.#aborter.abort(reason);
    // That runs users' listeners, so it gets a stack of its own.
    if (this.onLoss) queueMicrotask(() => this.onLoss?.(reason));
  }
}

interface Ports extends BatcherPorts {
  store: JobStore;
  logger: Logger;
}

/** The jobs that this node holds. It renews their leases, and aborts those that it loses. */
export class Leases {
  readonly #ports: Ports;
  readonly #changes: Batcher<JobChange, boolean>;
  readonly #byId = new Map<string, Lease>();
  readonly #byActor = new Map<string, Set<Lease>>();
  #finite = 0;
  #tick: { cancel: () => void; isBackground: boolean } | undefined;
  #isFailing = false;

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#changes = new Batcher(ports, (changes) => ports.store.change(changes));
    follow(ports.life.signal, () => {
      for (const lease of this.all()) this.lose(lease, ports.life.refusal());
    });
  }

  all(): Lease[] {
    return Array.from(this.#byId.values());
  }

  find(id: string): Lease | undefined {
    return this.#byId.get(id);
  }

  ofActor(actor: string): Lease[] {
    return Array.from(this.#byActor.get(actor) ?? []);
  }

  add(lease: Lease): void {
    const { id, actor } = lease.job;
    const earlier = this.#byId.get(id);
    if (earlier) this.lose(earlier, lostLease());
    this.#byId.set(id, lease);
    this.#byActor.set(actor, (this.#byActor.get(actor) ?? new Set<Lease>()).add(lease));
    if (!lease.isEndless) this.#finite++;
    this.#planTick();
  }

  remove(lease: Lease): void {
    const { id, actor } = lease.job;
    if (this.#byId.get(id) !== lease) return;
    this.#byId.delete(id);
    const others = this.#byActor.get(actor)!;
    if (others.delete(lease) && others.size === 0) this.#byActor.delete(actor);
    if (!lease.isEndless) this.#finite--;
    this.#planTick();
  }

  lose(lease: Lease, reason: unknown): void {
    lease.lose(reason);
    this.remove(lease);
  }

  /** Changes a job, if this node still holds it. Null removes it. */
  change(lease: Lease, next: (job: StoredJob) => JobState | null): Promise<boolean> {
    const ask = (): Promise<boolean> => {
      const { job } = lease;
      return this.#changes.ask(0, { id: job.id, actor: job.actor, ifClaims: job.claims, to: next(job) });
    };
    const change: Promise<boolean> = (lease.change?.then(ask, ask) ?? ask()).finally(() => {
      if (lease.change === change) lease.change = undefined;
    });
    return (lease.change = change);
  }

  /** Makes sure that a lease which may have run out is still this node's. It gives a promise only if it must ask. */
  confirm(lease: Lease): Promise<void> | undefined {
    return lease.job.dueAtMs! > this.#ports.shell.now() ? undefined : this.#renew(lease);
  }

  /** Virtual time stops for a renewal, and the process stays alive for it, unless only streams need one. */
  #planTick(): void {
    const isEmpty = this.#byId.size === 0;
    const isBackground = this.#finite === 0;
    if (!isEmpty && this.#tick && (isBackground || !this.#tick.isBackground)) return;
    this.#tick?.cancel();
    this.#tick = undefined;
    if (isEmpty) return;
    const renew = (): void => {
      this.#tick = undefined;
      this.renewAll(RENEW_AFTER_MS);
      this.#planTick();
    };
    this.#tick = {
      cancel: this.#ports.shell.setTimer(TICK_MS, renew, { background: isBackground }),
      isBackground,
    };
  }

  /** Renews the leases that are at least so old. That also finds the jobs that another node has cancelled. */
  renewAll(ageMs: number): void {
    const nowMs = this.#ports.shell.now();
    for (const lease of this.all()) {
      const leftMs = lease.job.dueAtMs! - nowMs;
      // The store has not answered in time, so another node may be about to take the job.
      if (lease.change && leftMs < TICK_MS) this.lose(lease, lostLease());
      else if (!lease.change && Math.abs(LEASE_MS - leftMs) >= ageMs)
        this.#ports.work.run(this.#renew(lease));
    }
  }

  async #renew(lease: Lease): Promise<void> {
    const { shell, logger, life } = this.#ports;
    const dueAtMs = shell.now() + LEASE_MS;
    try {
      if (await this.change(lease, (job) => ({ ...job, dueAtMs }))) lease.update({ dueAtMs });
      else this.lose(lease, lostLease());
      this.#isFailing = false;
    } catch (error) {
      if (!this.#isFailing && !life.isStopped)
        logger.warn(`Renewing the leases of jobs failed: ${messageOf(error)}`);
      this.#isFailing = true;
      if (lease.job.dueAtMs! - shell.now() < TICK_MS) this.lose(lease, lostLease());
    }
  }
}

function lostLease(): Error {
  return new VertepError('cancelled', 'The job has been cancelled, or this node has lost its lease.');
}
