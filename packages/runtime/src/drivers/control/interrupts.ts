import { type ActorWrite, type DueTask, type JournalStore, StorageError } from '@vertep/store';
import type { Logger } from '../../common/logger.js';
import type { Work } from '../../shell/work.js';
import type { Residents } from '../residents/residents.js';

const MARK = /^interrupt\/(\d+)\/(.+)$/;

interface Ports {
  storage: Pick<JournalStore, 'commit'>;
  work: Work;
  logger: Logger;
  nodeId: string;
  residents: Pick<Residents, 'find'>;
  /** Has the node that runs an actor look through the wake index now, if it is another and can be reached. */
  wakeOwner(actor: string): void;
}

/**
 * Lets one process add an entry to an actor that another keeps busy, and would otherwise always append to first. It
 * leaves a task in the wake index, on which the other stands aside for a while, and then loads the actor again.
 */
export class Interrupts {
  readonly #ports: Ports;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** @returns What takes the request back, in case no process has seen it. */
  async request(actor: string, forMs: number): Promise<() => Promise<void>> {
    const task = { kind: 'work', id: `interrupt/${Math.ceil(forMs)}/${this.#ports.nodeId}` } as const;
    await this.#commit({ actor, putTasks: [{ ...task, dueAtMs: 0, body: '{}' }] });
    this.#ports.wakeOwner(actor);
    return () => this.#commit({ actor, removeTasks: [task] });
  }

  /** Does what a task of an actor that runs here asks, and says whether it was a request to stand aside. */
  attend({ actor, kind, id }: DueTask): boolean {
    const { nodeId, residents, work } = this.#ports;
    const [, forMs, asker] = (kind === 'work' && MARK.exec(id)) || [];
    if (asker === undefined || asker === nodeId) return asker !== undefined;
    residents.find(actor)?.activation.load(Number(forMs));
    work.run(this.#commit({ actor, removeTasks: [{ kind, id }] }));
    return true;
  }

  /** A storage fault costs little: the next conflict makes the request again, and one that stays is attended later. */
  async #commit(write: ActorWrite): Promise<void> {
    const { storage, logger } = this.#ports;
    try {
      const [refusal] = await storage.commit([write]);
      if (refusal) throw refusal;
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      logger.warn(`A request to stand aside could not be written: ${error.message}`, { actor: write.actor });
    }
  }
}
