import { decodeValue, messageOf } from '@vertep/core';
import type { JobStore, StoredJob } from '@vertep/store';
import { AskFailedError, AskTimeoutError } from '../../common/errors.js';
import { follow } from '../../shell/abort.js';
import type { BatcherPorts } from '../batcher.js';

/** How often an `ask` looks whether another node has run its job. */
const POLL_MS = 250;

/** The outcome of a job that was cancelled. No encoded value is this text. */
export const CANCELLED_OUTCOME = 'cancelled';

interface Ports extends BatcherPorts {
  storage: { jobs: JobStore };
}

/** Waits for the jobs that `ask`s of workers have made, on whichever node they run. */
export class JobResults {
  readonly #ports: Ports;
  readonly #dropAfterMs: number;
  readonly #askers = new Map<string, Set<(cause?: unknown) => void>>();

  /** @param dropAfterMs How long after its `ask` has timed out a result is removed. */
  constructor(ports: Ports, dropAfterMs: number) {
    this.#ports = ports;
    this.#dropAfterMs = dropAfterMs;
  }

  /**
   * @param sent The commit that makes the job.
   * @param hasOwnId Whether the caller chose the id, and may ask again.
   */
  async waitFor(
    worker: string,
    id: string,
    sent: Promise<unknown>,
    hasOwnId: boolean,
    timeoutMs: number,
  ): Promise<unknown> {
    const { shell, life, work, storage } = this.#ports;
    let cause: unknown;
    let wake = (): void => {};
    let isStale = true;
    let isLate = false;
    const notify = (thrown?: unknown): void => {
      cause ??= thrown;
      isStale = true;
      wake();
    };
    const askers = this.#askers.get(id) ?? new Set();
    this.#askers.set(id, askers.add(notify));
    const stops = [
      follow(life.signal, () => notify()),
      shell.setTimer(timeoutMs, () => notify(void (isLate = true))),
    ];
    let job: StoredJob | undefined;
    try {
      await sent;
      for (;;) {
        if (life.isStopped) throw life.refusal();
        if (isLate && !hasOwnId)
          shell.setTimer(this.#dropAfterMs, () => this.#dropResult(id), { background: true });
        if (isLate) throw new AskTimeoutError(worker, timeoutMs);
        isStale = false;
        [job] = await work.track(storage.jobs.list({ id, limit: 1 }));
        if (job?.status !== 'waiting' && job?.status !== 'running') break;
        const cancelPoll = shell.setTimer(POLL_MS, notify, { background: true });
        if (!isStale) await new Promise<void>((resolve) => (wake = resolve));
        cancelPoll();
      }
    } finally {
      for (const stop of stops) stop();
      if (askers.delete(notify) && askers.size === 0) this.#askers.delete(id);
    }
    if (job && !hasOwnId)
      await work.track(storage.jobs.change([{ id, actor: worker, ifClaims: job.claims, to: null }]));
    if (!job || job.outcome === CANCELLED_OUTCOME)
      throw new AskFailedError(worker, 'error.execution: The job was cancelled.');
    const outcome = job.outcome === null ? undefined : decodeValue(job.outcome);
    if (job.status === 'done') return outcome;
    throw new AskFailedError(worker, `error.execution: ${messageOf(outcome)}`, { cause: cause ?? outcome });
  }

  /** A job has ended on this node. `cause` is what its handler threw. */
  ended(id: string, cause: unknown): void {
    this.#askers.get(id)?.forEach((notify) => notify(cause));
  }

  /** Removes the result of an `ask` that timed out. A job that has yet to end will leave none. */
  #dropResult(id: string): void {
    const { life, work, storage } = this.#ports;
    const drop = async (): Promise<void> => {
      const [job] = await storage.jobs.list({ id, limit: 1 });
      if (job?.status === 'done')
        await storage.jobs.change([{ id, actor: job.actor, ifClaims: job.claims, to: null }]);
    };
    if (!life.isStopped) work.run(drop());
  }
}
