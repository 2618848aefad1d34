import { decodeValue, messageOf } from '@vertep/core';
import type { ActorWrite, JobWrite, JournalStore, JobStore, Message, StoredJob } from '@vertep/store';
import { putJob } from '../../actor/state/job.js';
import { encodeSegment } from '../../common/address.js';
import type { Receipt } from '../../common/envelope.js';
import { AskFailedError, AskTimeoutError } from '../../common/errors.js';
import { follow } from '../../shell/abort.js';
import { Batcher, type BatcherPorts } from '../batcher.js';
import { append } from '../../common/append.js';

/** How often an `ask` looks whether another node has run its job. */
const POLL_MS = 250;
/** The result of an `ask` is kept this long past its timeout, since the node that runs it has another clock. */
const GRACE_MS = 60_000;

/** The outcome of a job that was cancelled. No encoded value is this text. */
export const CANCELLED_OUTCOME = 'cancelled';

interface Put {
  worker: string;
  id: string;
  write: JobWrite;
  /** Whether a job may have that id already. */
  mayRepeat: boolean;
}

interface Ports extends BatcherPorts {
  storage: Pick<JournalStore, 'commit' | 'shardIndex'> & { jobs: JobStore };
  committed(actor: string, writes: readonly JobWrite[]): void;
}

/** Makes durable jobs of what is sent to a worker from outside. Such a job has its worker's address as its actor. */
export class OutsideJobs {
  readonly #ports: Ports;
  readonly #puts: Batcher<Put, Error | 'queued' | 'duplicate'>;
  readonly #askers = new Map<string, Set<(cause?: unknown) => void>>();

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#puts = new Batcher(ports, (puts) => this.#commit(puts));
  }

  /**
   * @param hasOwnId Whether the caller chose the id. The job's row then stays once it is done, so that the id is known for good.
   * @param keptUntilMs Without such an id, the row stays if the job is done before this time.
   */
  async send(
    worker: string,
    { messageId, name, payload }: Message,
    hasOwnId: boolean,
    keptUntilMs?: number,
  ): Promise<Receipt> {
    const { storage, shell } = this.#ports;
    const id = idOf(worker, messageId);
    const job = { id, worker, handle: null, createdAtMs: Math.floor(shell.now()), paused: false };
    const isKept = hasOwnId || keptUntilMs !== undefined;
    const write = putJob(job, { kind: 'outside', key: messageId, name, payload, isKept, keptUntilMs });
    const outcome = await this.#puts.ask(
      storage.shardIndex(worker),
      { worker, id, write, mayRepeat: hasOwnId },
      payload?.length,
    );
    if (outcome instanceof Error) throw outcome;
    return { messageId, outcome };
  }

  /** @param hasOwnId Whether the caller chose the id, and may ask again. */
  async ask(worker: string, message: Message, hasOwnId: boolean, timeoutMs: number): Promise<unknown> {
    const { shell, life, work, storage } = this.#ports;
    const id = idOf(worker, message.messageId);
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
      await this.send(worker, message, hasOwnId, hasOwnId ? undefined : shell.now() + timeoutMs + GRACE_MS);
      for (;;) {
        if (life.isStopped) throw life.refusal();
        if (isLate && !hasOwnId)
          shell.setTimer(2 * GRACE_MS, () => this.#dropResult(id), { background: true });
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

  async #commit(puts: Put[]): Promise<(Error | 'queued' | 'duplicate')[]> {
    const { storage } = this.#ports;
    const found = await Promise.all(
      puts.flatMap(({ id, mayRepeat }) => (mayRepeat ? storage.jobs.list({ id, limit: 1 }) : [])),
    );
    const known = new Set(found.flat().map(({ id }) => id));
    const byWorker = new Map<string, JobWrite[]>();
    const isNew = puts.map(({ worker, id, write }) => {
      if (known.has(id)) return false;
      known.add(id);
      byWorker.set(worker, append(byWorker.get(worker), write));
      return true;
    });
    const writes: ActorWrite[] = Array.from(byWorker, ([actor, jobs]) => ({ actor, jobs }));
    const refusals = writes.length > 0 ? await storage.commit(writes) : [];
    const refused = new Map(writes.map(({ actor }, index) => [actor, refusals[index]]));
    for (const { actor, jobs } of writes) if (!refused.get(actor)) this.#ports.committed(actor, jobs!);
    return puts.map(({ worker }, index) => refused.get(worker) ?? (isNew[index] ? 'queued' : 'duplicate'));
  }
}

function idOf(worker: string, messageId: string): string {
  return `${worker}/job/${encodeSegment(messageId)}`;
}
