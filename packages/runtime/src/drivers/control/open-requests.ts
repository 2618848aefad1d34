import { CompactedError, type DueTask, ErasedError, StorageError } from '@vertep/store';
import { OnFirstUse } from '../../actor/state/on-first-use.js';
import { terminatedAt } from '../../actor/turn/refusals.js';
import type { Logger } from '../../common/logger.js';
import type { Work } from '../../shell/work.js';
import type { RefusalPorts } from './refuse-requests.js';

const refusing = new OnFirstUse(() => import('./refuse-requests.js'));

interface Ports extends RefusalPorts {
  work: Work;
  logger: Logger;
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
    const search = refusing
      .load()
      .then(({ refuseRequests }) => refuseRequests(this.#ports, actor, position))
      .catch((error: unknown) => {
        if (error instanceof ErasedError) return;
        if (!(error instanceof StorageError || error instanceof CompactedError)) throw error;
        logger.warn(`Answering the open requests of a terminated actor will be retried: ${error.message}`, {
          actor,
        });
      });
    work.run(search.finally(() => this.#searching.delete(actor)));
  }
}
