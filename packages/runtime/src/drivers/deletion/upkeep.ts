import { messageOf } from '@vertep/core';
import { OnFirstUse } from '../../actor/state/on-first-use.js';
import { follow } from '../../shell/abort.js';
import type { RetainOptions } from '../charts/type-options.js';
import type { Resident } from '../residents/resident.js';
import type { DeletionPorts } from './ports.js';
import type { Retention } from './retention.js';

/** How often it looks for erasures that another process began and did not finish. */
const UNFINISHED_POLL_MS = 30_000;
const UNFINISHED_AT_ONCE = 512;

const deleting = new OnFirstUse(() => import('./deleting.js'));

/** Starts a node's deletions in the background. The code that does them is loaded only if there are any. */
export class Upkeep {
  readonly #ports: DeletionPorts;
  #retention: Retention | undefined;
  #cancelPoll: (() => void) | undefined;

  constructor(ports: DeletionPorts) {
    this.#ports = ports;
    follow(ports.life.signal, () => this.#cancelPoll?.());
  }

  /** A type has been registered, with this `retain`. */
  async retain(type: string, options: RetainOptions | undefined): Promise<void> {
    if (options) {
      const { Retention } = await this.#ports.work.track(deleting.load());
      this.#retention ??= new Retention(this.#ports);
    }
    this.#retention?.set(type, options);
  }

  start(): void {
    this.#retention?.look();
    this.#pollUnfinished(undefined);
  }

  /** Has retention look now, and says whether there is any. */
  look(): boolean {
    this.#retention?.look();
    return this.#retention !== undefined;
  }

  grown(actor: string, from: number, to: number): void {
    this.#retention?.grown(actor, from, to);
  }

  /** Drops a resident whose actor another process has erased, and says whether it did. */
  async dropIfErased(resident: Resident): Promise<boolean> {
    const { storage, work, residents } = this.#ports;
    const { erased, generation } = await work.track(storage.deletion.extent(resident.address));
    const isGone = erased || generation !== resident.generation;
    if (isGone) residents.moveOn(resident);
    return isGone;
  }

  /** @param before Those that were unfinished at the last poll. A newer one is left to the process that began it. */
  #pollUnfinished(before: readonly string[] | undefined): void {
    const { storage, shell, work, life, logger } = this.#ports;
    let found: string[] = [];
    const finish = async (): Promise<void> => {
      found = await storage.deletion.unfinished(UNFINISHED_AT_ONCE);
      if (!found.some((actor) => before?.includes(actor) ?? true)) return;
      await (await deleting.load()).finishAbandoned(this.#ports);
    };
    work.run(
      finish().catch((error: unknown) => {
        if (life.isStarted) logger.warn(`Finishing erasures will be retried: ${messageOf(error)}`);
      }),
    );
    this.#cancelPoll = shell.setTimer(UNFINISHED_POLL_MS, () => this.#pollUnfinished(found), {
      background: true,
    });
  }
}
