import {
  type ActorWrite,
  CompactedError,
  type DueTask,
  ErasedError,
  type Storage,
  StorageError,
} from '@vertep/store';
import { unsentTask } from '../../actor/state/unsent.js';
import {
  noteRequests,
  openRequestsIn,
  refusalFor,
  refusalMark,
  terminatedAt,
} from '../../actor/turn/refusals.js';
import type { Logger } from '../../common/logger.js';
import { type Shell, sleep } from '../../shell/shell.js';
import type { Work } from '../../shell/work.js';
import type { Journals } from '../journal/journals.js';
import type { Life } from '../life.js';
import type { Residents } from '../residents/residents.js';

const REFUSALS_PER_COMMIT = 512;

interface Ports {
  storage: Pick<Storage, 'commit' | 'deletion'>;
  shell: Shell;
  work: Work;
  life: Life;
  logger: Logger;
  journals: Pick<Journals, 'pages'>;
  residents: Pick<Residents, 'find' | 'activate'>;
  isPlacedHere(actor: string): boolean;
}

/**
 * Puts an error in the outbox of a terminated actor for each request that it took and did not answer. That takes a
 * pass over its journal, so it comes after the entry. If it is cut short it is done again, under the same ids.
 */
export class OpenRequests {
  readonly #ports: Ports;
  readonly #searching = new Set<string>();

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** Does what a task of an actor that runs here asks, and says whether it was one that `terminate` left. */
  attend(task: DueTask): boolean {
    const position = terminatedAt(task);
    if (position !== undefined) this.refuse(task.actor, position);
    return position !== undefined;
  }

  /** @param position That of the `terminate` entry. */
  refuse(actor: string, position: number): void {
    if (this.#searching.has(actor)) return;
    this.#searching.add(actor);
    const { logger, work } = this.#ports;
    const search = this.#search(actor, position).catch((error: unknown) => {
      if (error instanceof ErasedError) return;
      if (!(error instanceof StorageError || error instanceof CompactedError)) throw error;
      logger.warn(`Answering the open requests of a terminated actor will be retried: ${error.message}`, {
        actor,
      });
    });
    work.run(search.finally(() => this.#searching.delete(actor)));
  }

  async #search(actor: string, position: number): Promise<void> {
    const { storage, journals, shell, life, residents } = this.#ports;
    const { generation } = await storage.deletion.extent(actor);
    const start = await storage.deletion.start(actor);
    const open = openRequestsIn(start);
    for await (const page of journals.pages(actor, (start?.snapshot.position ?? 0) + 1, position)) {
      for (const entry of page) noteRequests(open, entry);
      await sleep(shell, 0);
      if (!life.isStarted) return;
    }
    const nowMs = Math.floor(shell.now());
    const sends = Array.from(open.values()).flatMap((request) => refusalFor(actor, request, nowMs) ?? []);
    for (let from = 0; from < sends.length; from += REFUSALS_PER_COMMIT) {
      const putTasks = sends.slice(from, from + REFUSALS_PER_COMMIT).map((send) => unsentTask(send));
      await this.#commit({ actor, generation, putTasks });
    }
    await this.#commit({ actor, generation, removeTasks: [refusalMark(position, 0)] });
    if (sends.length === 0 || !life.isStarted || !this.#ports.isPlacedHere(actor)) return;
    // Only a load fills an outbox from the store.
    residents.find(actor)?.activation.load();
    residents.activate(actor);
  }

  async #commit(write: ActorWrite): Promise<void> {
    const [refusal] = await this.#ports.storage.commit([write]);
    if (refusal) throw refusal;
  }
}
