import type { ActorWrite, JobWrite, JournalStore, JobStore, Message } from '@vertep/store';
import { putJob } from '../../actor/state/job.js';
import { encodeSegment } from '../../common/address.js';
import type { Receipt } from '../../common/envelope.js';
import { Batcher, type BatcherPorts } from '../batcher.js';
import { append } from '../../common/append.js';
import { running } from './job-code.js';
import type { JobResults } from './job-results.js';

/** The result of an `ask` is kept this long past its timeout, since the node that runs it has another clock. */
const GRACE_MS = 60_000;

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
  #results: JobResults | undefined;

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
    const { shell, work } = this.#ports;
    const keptUntilMs = hasOwnId ? undefined : shell.now() + timeoutMs + GRACE_MS;
    // Before any load, so that a later send cannot go first.
    const sent = this.send(worker, message, hasOwnId, keptUntilMs);
    if (!running.ifLoaded) {
      // `waitFor` reports its failure.
      sent.catch(() => {});
      await work.track(running.load());
    }
    this.#results ??= new running.loaded.JobResults(this.#ports, 2 * GRACE_MS);
    return this.#results.waitFor(worker, idOf(worker, message.messageId), sent, hasOwnId, timeoutMs);
  }

  /** A job has ended on this node. `cause` is what its handler threw. */
  ended(id: string, cause: unknown): void {
    this.#results?.ended(id, cause);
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
