import { type ActorWrite, type DueTask, ErasedError, type JournalStore, StorageError } from '@vertep/store';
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
  /** This node's requests that it has not taken back. */
  readonly #open = new Set<{ actor: string; id: string }>();

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** @returns What takes the request back, in case no process has seen it. */
  async request(actor: string, forMs: number): Promise<() => Promise<void>> {
    const task = { kind: 'work', id: `interrupt/${Math.ceil(forMs)}/${this.#ports.nodeId}` } as const;
    const request = { actor, id: task.id };
    this.#open.add(request);
    try {
      await this.#commit({ actor, putTasks: [{ ...task, dueAtMs: 0, body: '{}' }] });
    } catch (error) {
      this.#open.delete(request);
      throw error;
    }
    this.#ports.wakeOwner(actor);
    return () => {
      this.#open.delete(request);
      return this.#commit({ actor, removeTasks: [task] });
    };
  }

  /** Does what a task of an actor that runs here asks, and says whether it was a request to stand aside. */
  attend({ actor, kind, id }: DueTask): boolean {
    const { nodeId, residents, work } = this.#ports;
    const [, forMs, asker] = (kind === 'work' && MARK.exec(id)) || [];
    if (asker === undefined) return false;
    if (asker !== nodeId) residents.find(actor)?.activation.load(Number(forMs));
    // One of its own may have stayed in the store through a fault.
    else if (Array.from(this.#open).some((request) => request.actor === actor && request.id === id))
      return true;
    work.run(this.#commit({ actor, removeTasks: [{ kind, id }] }));
    return true;
  }

  /** A storage fault costs little: the next conflict makes the request again, and one that stays is attended later. */
  async #commit(write: ActorWrite): Promise<void> {
    const { storage, logger } = this.#ports;
    try {
      const [refusal] = await storage.commit([write]);
      // The command that made the request meets the erasure too, and reports it.
      if (refusal && !(refusal instanceof ErasedError)) throw refusal;
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      logger.warn(`A request to stand aside could not be written: ${error.message}`, { actor: write.actor });
    }
  }
}
