import { encodeValue, messageOf } from '@vertep/core';
import type { JobState, Message, StoredJob } from '@vertep/store';
import { shownName } from '../../actor/state/job.js';
import { type JobEnd, resultOf } from '../../actor/state/job-result.js';
import type { CommitNumber } from '../../common/commit-number.js';
import type { Receipt } from '../../common/envelope.js';
import { NonRetryableError } from '../../common/errors.js';
import type { Logger } from '../../common/logger.js';
import { sleep } from '../../shell/shell.js';
import type { Life } from '../life.js';
import type { Handler } from './actor-kinds.js';
import { backingOff, backoffMs, ended } from './attempts.js';
import { type CallPorts, call } from './call.js';
import { failureOf } from './failure.js';
import type { Lease, Leases } from './leases.js';
import type { Pool } from './pool.js';
import { type Claim, retryOf } from './round.js';

const LONGEST_RETRY_MS = 5000;

/** What running jobs needs of the node. */
export interface RunnerPorts extends Omit<CallPorts, 'tell'> {
  life: Life;
  logger: Logger;
  /** @param commit The commit that stored the job, if it was claimed in that commit. */
  deliver(actor: string, message: Message, commit: CommitNumber): Promise<Receipt>;
  countFailure(worker: string): void;
  /** A job from outside has ended. `cause` is what its handler threw. */
  endedOutside(id: string, cause: unknown): void;
}

/** Takes a job that this node has claimed through one attempt, and then to its next state. */
export class Runner {
  readonly #ports: RunnerPorts;
  readonly #leases: Leases;
  readonly #callPorts: CallPorts;

  constructor(ports: RunnerPorts, leases: Leases) {
    this.#ports = ports;
    this.#leases = leases;
    this.#callPorts = { ...ports, tell: (lease, message) => this.#tell(lease, message, 0) };
  }

  async run(
    pool: Pool,
    handler: Handler,
    lease: Lease,
    { body, doom }: Claim,
    commit: CommitNumber,
  ): Promise<void> {
    const { shell, limits, logger } = this.#ports;
    let payload: string | undefined;
    let failure = doom;
    let isFinal = true;
    try {
      // The claim may have been slow to come back.
      await this.#leases.confirm(lease);
      if (!doom && !lease.isLost) {
        isFinal = false;
        const result = await call(this.#callPorts, handler, lease, body, pool.policy.timeoutMs);
        isFinal = true;
        payload = result === undefined ? undefined : encodeValue(result, limits);
      }
    } catch (error) {
      failure = { error };
    } finally {
      pool.ended();
    }
    if (lease.isLost) return;

    if (failure) {
      const { error } = failure;
      const described = failureOf(error, limits);
      payload = encodeValue(described);
      this.#ports.countFailure(pool.worker);
      const { retryAfterMs } = Object(error) as { retryAfterMs?: unknown };
      const retry = isFinal || error instanceof NonRetryableError ? undefined : retryOf(body, pool.policy);
      const waitMs = backoffMs(lease.job, retry, retryAfterMs, shell.random());
      if (waitMs !== undefined) {
        await this.#change(lease, (job) => backingOff(job, described, shell.now(), waitMs));
        this.#leases.remove(lease);
        return pool.look();
      }
      if (body.kind === 'outside')
        logger.warn(`The job ${lease.job.id} of ${shownName(pool.worker)} has failed: ${described.message}`);
    }
    await this.#end(lease, body, { failed: failure !== undefined, payload }, commit);
    if (body.kind === 'outside') this.#ports.endedOutside(lease.job.id, failure?.error);
  }

  async #end(lease: Lease, body: Claim['body'], end: JobEnd, commit: CommitNumber): Promise<void> {
    if (body.kind !== 'outside') {
      const receipt = await this.#tell(lease, resultOf(lease.job, body, end), commit);
      // The commit that gave the result its turn has seen to the row.
      if (!receipt || receipt.outcome === 'journaled' || receipt.outcome === 'dead-letter') return;
    }
    const isKept =
      body.kind === 'outside' && body.isKept && this.#ports.shell.now() < (body.keptUntilMs ?? Infinity);
    const outcome = end.payload ?? null;
    await this.#change(lease, (job) =>
      end.failed ? ended(job, 'failed', outcome) : isKept ? ended(job, 'done', outcome) : null,
    );
  }

  #tell(lease: Lease, message: Message, commit: CommitNumber): Promise<Receipt | undefined> {
    return this.#persist(lease, `Telling ${lease.job.actor} of its job`, async (isFirst) => {
      // A result is refused once the job has gone to another node.
      await this.#leases.confirm(lease);
      return lease.isLost ? undefined : this.#ports.deliver(lease.job.actor, message, isFirst ? commit : 0);
    });
  }

  #change(lease: Lease, next: (job: StoredJob) => JobState | null): Promise<unknown> {
    return this.#persist(lease, `Storing how the job ${lease.job.id} went`, () =>
      this.#leases.change(lease, next),
    );
  }

  /** Tries until it works, or the lease is lost. */
  async #persist<Result>(
    lease: Lease,
    what: string,
    attempt: (isFirst: boolean) => Promise<Result>,
  ): Promise<Result | undefined> {
    const { shell, logger, life } = this.#ports;
    for (let faults = 0; !lease.isLost; faults++) {
      try {
        return await attempt(faults === 0);
      } catch (error) {
        if (faults === 0 && life.isStarted)
          logger.warn(`${what} will be retried: ${messageOf(error)}`, { actor: lease.job.actor });
        await sleep(shell, Math.min(100 * 2 ** faults, LONGEST_RETRY_MS), lease.signal);
      }
    }
    return undefined;
  }
}
