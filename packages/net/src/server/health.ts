import { messageOf } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import { HttpError } from '../http/errors.js';
import type { Settings } from '../http/options.js';

const STORE_TIMEOUT_MS = 2000;
/** No actor has this address, so reading its head costs one look-up. */
const NO_ACTOR = 'urn:vertep:readiness/probe';

/** A node that is not started still reads, which is all that a read-only server asks of it. */
export function checkHealth({ status }: Node, { readOnly }: Settings): void {
  if (status === 'started' || (status === 'new' && readOnly)) return;
  if (status === 'new') throw new HttpError(503, 'not-started', 'The node has not started.');
  throw new HttpError(503, 'closed', `The node is ${status}.`);
}

/** Finds out whether the store answers. Probes need no token, so those that overlap share one read. */
export class StoreProbe {
  readonly #node: Node;
  readonly #settings: Settings;
  #reading: Promise<boolean> | undefined;
  #wasFailing = false;

  constructor(node: Node, settings: Settings) {
    this.#node = node;
    this.#settings = settings;
  }

  /** @throws HttpError if the store fails, or is silent for two seconds. */
  async check(): Promise<void> {
    if (await (this.#reading ??= this.#read().finally(() => (this.#reading = undefined)))) return;
    throw new HttpError(503, 'storage', "The store does not answer. The server's log has the cause.");
  }

  async #read(): Promise<boolean> {
    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<never>((_, reject) => {
      timer = setTimeout(reject, STORE_TIMEOUT_MS, new Error(`no answer in ${STORE_TIMEOUT_MS} ms`));
    });
    try {
      await Promise.race([this.#node.storage.head(NO_ACTOR), silence]);
      this.#wasFailing = false;
    } catch (error) {
      if (!this.#wasFailing)
        this.#settings.logger.error(`The store failed a health check: ${messageOf(error)}`, { error });
      this.#wasFailing = true;
    } finally {
      clearTimeout(timer);
    }
    return !this.#wasFailing;
  }
}
