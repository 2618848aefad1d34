import type { JobStore, JournalStore, Message } from '@vertep/store';
import { refusalOf } from '../../actor/turn/rollback.js';
import { decodeSegment, encodeSegment } from '../../common/address.js';
import type { Shell } from '../../shell/shell.js';

const PREFIX = 'urn:vertep:ask:kept/';

/** The part of an answer that its caller gets. */
export type Answer = Pick<Message, 'name' | 'payload'>;

interface Ports {
  storage: Pick<JournalStore, 'commit' | 'deadLetters'> & { jobs: Pick<JobStore, 'list'> };
  shell: Shell;
}

/** The address that answers an `ask` with an id. It is the same on every node, and after a restart. */
export function keptAddress(actor: string, id: string): string {
  return `${PREFIX}${encodeSegment(actor)}/${encodeSegment(id)}`;
}

export function isKeptAddress(address: string): boolean {
  return address.startsWith(PREFIX);
}

/**
 * The answers to `ask`s that have an id. Each is the row of a job that is done, as a worker's is. The rows of one actor
 * have an owner of their own, the address less its id, so that ending the actor's jobs leaves them.
 */
export class KeptAnswers {
  readonly #ports: Ports;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** The first answer to an address is the one that stays. */
  async keep(address: string, { name, payload }: Answer): Promise<void> {
    const job = {
      id: address,
      worker: PREFIX,
      handle: null,
      createdAtMs: Math.floor(this.#ports.shell.now()),
      paused: false,
      status: 'done' as const,
      dueAtMs: null,
      attempts: 0,
      crashes: 0,
      retries: 0,
      claims: 0,
      key: null,
      heldIn: null,
      outcome: JSON.stringify({ name, payload }),
    };
    const actor = address.slice(0, address.lastIndexOf('/'));
    const [refusal] = await this.#ports.storage.commit([{ actor, jobs: [{ kind: 'put', job, body: '' }] }]);
    if (refusal) throw refusal;
  }

  async find(address: string): Promise<Answer | undefined> {
    const { storage } = this.#ports;
    const [job] = await storage.jobs.list({ id: address, limit: 1 });
    if (job) return JSON.parse(job.outcome!) as Answer;
    // The news of a rollback goes through no outbox, so a crash can lose it.
    const [actor, id] = address.slice(PREFIX.length).split('/').map(decodeSegment);
    const [letter] = await storage.deadLetters(actor!, id);
    return letter && refusalOf(letter)?.message;
  }
}
