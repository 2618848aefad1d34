import { messageOf } from '@vertep/core';
import type { JobStore, OfferedJob, StoredJob } from '@vertep/store';
import type { Logger } from '../../common/logger.js';
import { type Shell, sleep } from '../../shell/shell.js';
import type { Work } from '../../shell/work.js';
import type { Policy } from './policy.js';
import { RateWindow } from './rate-window.js';
import { type Claim, Round, SUSPECTS, keyGroup, senderGroup } from './round.js';

const JOBS_PER_ROUND = 256;
/** After it has found work a pool looks again soon, and then ever less often, down to the node's poll interval. */
const FIRST_POLL_MS = 20;

/** What a pool needs of its node. */
export interface PoolPorts {
  store: JobStore;
  shell: Shell;
  work: Work;
  logger: Logger;
  pollIntervalMs: number;
  failureBackoffMs: number;
  isClaiming(): boolean;
  /** Makes sure that the store knows the worker. Until then it cannot guard the worker's limits. */
  declare(worker: string): Promise<void>;
  /** Whether this node is running that job now. */
  isRunning(id: string): boolean;
  takesSuspect(): boolean;
  /** The pool must be told by `ended` when each of these has left its slot. */
  start(pool: Pool, claims: readonly Claim[]): void;
}

/** Claims one worker's jobs from the store, as its slots on this node and its limits allow. */
export class Pool {
  readonly worker: string;
  readonly policy: Policy;
  readonly #ports: PoolPorts;
  #busy = 0;
  /** Whether jobs wait in the store that a free slot could take. */
  #hasBacklog = true;
  /** Whether the jobs that run here filled the last page, and may have hidden one that is due later. */
  #sawOnlyOwn = false;
  /** The groups whose first job may have been freed. */
  readonly #freed = new Set<string>();
  /** Groups take turns. This is the last that had one. */
  #lastGroup: string | undefined;
  #wantsAllGroups = false;
  #isWanted = false;
  #looking: Promise<void> | undefined;
  #isFailing = false;
  #pollMs = Infinity;
  #cancelTimers: (() => void)[] = [];

  constructor(worker: string, policy: Policy, ports: PoolPorts) {
    this.worker = worker;
    this.policy = policy;
    this.#ports = ports;
  }

  /** Takes a slot for a job that is about to be stored, if that job may start without a look at any other. */
  reserve(): boolean {
    const { poolSize, ordered, rateLimit, concurrency } = this.policy;
    if (ordered || rateLimit || concurrency || this.#hasBacklog || this.#busy >= poolSize) return false;
    this.#busy++;
    return true;
  }

  /** A slot is free again. */
  ended(): void {
    this.#busy--;
    if (this.#hasBacklog || (this.#busy === 0 && this.#sawOnlyOwn)) this.#want();
  }

  /**
   * The store no longer lists a job as running, so those that wait for its sender's turn or for its key may
   * start.
   */
  stoppedRunning({ actor, key }: Pick<StoredJob, 'actor' | 'key'>): void {
    if (this.policy.ordered) this.#free(senderGroup(actor));
    if (key !== null) this.#free(keyGroup(key));
  }

  suspectEnded(): void {
    this.#free(SUSPECTS);
  }

  /** Looks for jobs now. With `everywhere`, also in the groups that it has no cause to think are free. */
  look(everywhere: boolean = false): void {
    this.#wantsAllGroups ||= everywhere;
    this.#hasBacklog ||= !everywhere;
    this.#want();
  }

  /** Resolves once a claim that is under way has been started. */
  async stop(): Promise<void> {
    this.#setTimers(Infinity, Infinity);
    await this.#looking;
  }

  #free(group: string): void {
    this.#freed.add(group);
    this.#want();
  }

  #want(): void {
    this.#isWanted = true;
    if (!this.#looking && this.#ports.isClaiming())
      this.#ports.work.run((this.#looking = this.#lookWhileWanted()));
  }

  async #lookWhileWanted(): Promise<void> {
    const { shell, logger, pollIntervalMs, failureBackoffMs } = this.#ports;
    let nextAtMs = Infinity;
    try {
      do {
        // Not a delay: it lets all the jobs that end now give up their slots first.
        await sleep(shell, 0);
        this.#isWanted = false;
        if (this.#ports.isClaiming()) nextAtMs = await this.#round();
      } while (this.#isWanted);
      this.#isFailing = false;
    } catch (error) {
      if (!this.#isFailing && this.#ports.isClaiming())
        logger.warn(`Claiming jobs of ${this.worker} will be retried: ${messageOf(error)}`);
      this.#isFailing = this.#wantsAllGroups = true;
      nextAtMs = shell.now() + Math.max(1, failureBackoffMs);
    }
    this.#looking = undefined;
    this.#pollMs = Math.min(2 * this.#pollMs, pollIntervalMs);
    if (this.#ports.isClaiming()) this.#setTimers(nextAtMs - shell.now(), this.#pollMs);
  }

  #setTimers(alarmMs: number, pollMs: number): void {
    const { shell, pollIntervalMs } = this.#ports;
    for (const cancel of this.#cancelTimers.splice(0)) cancel();
    if (alarmMs < Infinity)
      this.#cancelTimers.push(shell.setTimer(Math.max(1, alarmMs), () => this.look(true)));
    if (pollMs < Infinity)
      this.#cancelTimers.push(
        shell.setTimer(pollMs, () => this.look(pollMs >= pollIntervalMs), { background: true }),
      );
  }

  /** Reads what waits, and claims or sets aside what it can. Gives the time at which more may be possible. */
  async #round(): Promise<number> {
    const { store, shell } = this.#ports;
    const { worker, policy } = this;
    const { poolSize, ordered, rateLimit, concurrency } = policy;
    await this.#ports.declare(worker);
    const slots = Math.min(poolSize - this.#busy, JOBS_PER_ROUND);
    if (slots <= 0 && !concurrency) {
      this.#hasBacklog = true;
      return Infinity;
    }
    // The revision is read first, so that the limits below can only have loosened if it still holds at the end.
    const guard = rateLimit || concurrency ? await store.worker(worker) : undefined;
    const running = concurrency ? await store.list({ worker, status: 'running', limit: 2 ** 31 - 1 }) : [];
    const groups = slots > 0 ? Array.from(this.#freed).slice(0, JOBS_PER_ROUND) : [];
    const sweeps = slots > 0 && (concurrency !== undefined || this.#wantsAllGroups);
    const groupLimit = concurrency ? slots + running.length : JOBS_PER_ROUND;
    const dueLimit = ordered || concurrency ? Math.min(JOBS_PER_ROUND, 2 * Math.max(slots, 16)) : slots + 1;
    for (const group of groups) this.#freed.delete(group);
    this.#wantsAllGroups &&= !sweeps;
    const [swept, freed, due] = await Promise.all([
      sweeps ? store.held({ worker, ordered, after: this.#lastGroup, limit: groupLimit }) : [],
      groups.length > 0 ? store.held({ worker, ordered, groups, limit: groups.length }) : [],
      store.due({ worker, ordered, limit: dueLimit }),
    ]);
    if (!this.#ports.isClaiming()) return Infinity;

    const nowMs = shell.now();
    const rate = rateLimit && new RateWindow(rateLimit, guard?.note ?? null, nowMs);
    const free = Math.min(poolSize - this.#busy, JOBS_PER_ROUND);
    const round = new Round(policy, {
      nowMs,
      slots: free,
      takesSuspect: this.#ports.takesSuspect(),
      running,
      rate,
    });
    const isLeft = (job: OfferedJob): boolean => !this.#ports.isRunning(job.id) && round.offer(job);
    const wrapsAround = sweeps && this.#sweep(swept, swept.length === groupLimit, isLeft);
    for (const job of freed) if (isLeft(job)) this.#freed.add(job.heldIn!);
    const leftCount = due.filter(isLeft).length;
    this.#sawOnlyOwn = due.length === dueLimit && round.nextAtMs === Infinity;
    const hasNoRoom = !round.hasRoom;
    this.#hasBacklog = leftCount > 0 || hasNoRoom || this.#freed.size > 0;
    if (rate?.isFull && due.length + swept.length + freed.length > 0)
      round.nextAtMs = Math.min(round.nextAtMs, rate.freesAtMs);
    if (wrapsAround || (this.#freed.size > 0 && !hasNoRoom)) this.#isWanted = true;
    if (round.steps.length > 0)
      await this.#change(round, guard && { ...guard, note: rate?.note ?? guard.note });
    return round.nextAtMs;
  }

  /** Offers the first job of each group in turn. Says whether groups before these have yet to be looked at. */
  #sweep(firsts: readonly OfferedJob[], mayHaveMore: boolean, isLeft: (job: OfferedJob) => boolean): boolean {
    const beganAtFirst = this.#lastGroup === undefined;
    for (const job of firsts) {
      if (isLeft(job)) {
        this.#wantsAllGroups = true;
        return false;
      }
      this.#lastGroup = job.heldIn!;
    }
    if (mayHaveMore) return false;
    this.#lastGroup = undefined;
    this.#wantsAllGroups ||= !beganAtFirst;
    return !beganAtFirst;
  }

  async #change({ steps }: Round, guard: Parameters<JobStore['change']>[1]): Promise<void> {
    const wanted = steps.filter(({ claim }) => claim).length;
    let claims: Claim[] = [];
    this.#busy += wanted;
    try {
      const done = await this.#ports.store.change(
        steps.map(({ change }) => change),
        guard,
      );
      claims = steps.flatMap(({ claim }, index) => (claim && done[index] ? claim : []));
    } finally {
      this.#busy -= wanted - claims.length;
    }
    this.#isWanted = true;
    if (claims.length > 0) this.#pollMs = FIRST_POLL_MS / 2;
    this.#ports.start(this, claims);
  }
}
