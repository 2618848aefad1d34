import { ConflictError, ErasedError, type Message, type Storage, newJobRow } from '@vertep/store';
import { refusalOf } from '../../actor/turn/rollback.js';
import type { Shell } from '../../shell/shell.js';
import { KEPT_PREFIX, partsOf } from './kept-address.js';

/** The part of an answer that its caller gets. */
export type Reply = Pick<Message, 'name' | 'payload'>;

export interface KeptPorts {
  storage: Pick<Storage, 'commit' | 'known' | 'deadLetters' | 'jobs' | 'deletion'>;
  shell: Shell;
}

/** The answers to `ask`s that have an id. Each is the row of a job that is done, and belongs to the actor that was asked. */
export class KeptAnswers {
  readonly #ports: KeptPorts;

  constructor(ports: KeptPorts) {
    this.#ports = ports;
  }

  /** The first answer to an address is the one that stays. */
  async keep(address: string, { name, payload }: Reply): Promise<void> {
    const createdAtMs = Math.floor(this.#ports.shell.now());
    const job = {
      ...newJobRow({ id: address, worker: KEPT_PREFIX, handle: null, createdAtMs, paused: false }),
      status: 'done' as const,
      dueAtMs: null,
      outcome: JSON.stringify({ name, payload }),
    };
    const { storage } = this.#ports;
    const [actor, messageId] = partsOf(address);
    const put = async (generation: number): Promise<Error | undefined> =>
      (await storage.commit([{ actor, generation, jobs: [{ kind: 'put', job, body: '' }] }]))[0];
    let refusal = await put(0);
    if (refusal instanceof ConflictError) {
      // The address has been erased for reuse. If its present actor was not asked, this is the answer of an erased one.
      const { generation } = await storage.deletion.extent(actor);
      const [asked] = await storage.known([{ actor, messageId }]);
      refusal = asked && (await put(generation));
    }
    if (refusal && !(refusal instanceof ErasedError || refusal instanceof ConflictError)) throw refusal;
  }

  async find(address: string): Promise<Reply | undefined> {
    const { storage } = this.#ports;
    const [job] = await storage.jobs.list({ id: address, limit: 1 });
    if (job) return JSON.parse(job.outcome!) as Reply;
    // The news of a rollback goes through no outbox, so a crash can lose it.
    const [actor, id] = partsOf(address);
    const [[letter], { erased }] = await Promise.all([
      storage.deadLetters(actor, id),
      storage.deletion.extent(actor),
    ]);
    if (erased) throw new ErasedError();
    return letter && refusalOf(letter)?.message;
  }
}
