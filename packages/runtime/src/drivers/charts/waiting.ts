import type { Logger } from '../../common/logger.js';
import type { Shell } from '../../shell/shell.js';

/** Another node may move an actor to a version that this one can run, so it looks again after this long. */
const HOLD_MS = 30_000;
const MOST_HELD = 100_000;

/** The actors whose functions this node lacks. It stores their mail and leaves their timers due, for a node that has them. */
export class Waiting {
  readonly #shell: Shell;
  readonly #logger: Logger;
  readonly #sinceMs = new Map<string, number>();
  readonly #warnedOf = new Set<string>();

  constructor(shell: Shell, logger: Logger) {
    this.#shell = shell;
    this.#logger = logger;
  }

  has(actor: string): boolean {
    const sinceMs = this.#sinceMs.size === 0 ? undefined : this.#sinceMs.get(actor);
    if (sinceMs === undefined) return false;
    return Math.abs(this.#shell.now() - sinceMs) < HOLD_MS || !this.#sinceMs.delete(actor);
  }

  add(actor: string, version: string, missing: readonly string[]): void {
    if (this.#sinceMs.size >= MOST_HELD) this.#sinceMs.delete(this.#sinceMs.keys().next().value!);
    this.#sinceMs.set(actor, this.#shell.now());
    if (this.#warnedOf.has(version)) return;
    this.#warnedOf.add(version);
    this.#logger.warn(
      `The actors of ${version}, such as ${actor}, wait for a node that has their functions. This one lacks \`${missing[0]}\`.`,
    );
  }

  /** Forgets them all, since new code has come. Gives whether there were any. */
  clear(): boolean {
    const hadAny = this.#warnedOf.size > 0;
    this.#sinceMs.clear();
    this.#warnedOf.clear();
    return hadAny;
  }
}
