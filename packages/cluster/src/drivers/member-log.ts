import type { Logger } from '@vertep/runtime';
import type { MemberStatus } from '../machines/membership.js';
import type { Rumour } from '../protocol/frames.js';

/** Tells the operator when another member comes, falls silent or goes. */
export class MemberLog {
  readonly #logger: Logger;
  #statuses = new Map<string, MemberStatus>();

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  /** Logs what differs from the last call. */
  update(others: readonly Rumour[]): void {
    for (const { id, name, status } of others) {
      const before = this.#statuses.get(id) ?? 'joining';
      if (status === before) continue;
      if (status === 'suspicious') this.#logger.warn(`Member ${name} is silent, and so suspicious.`);
      else if (status === 'failed') this.#logger.warn(`Member ${name} has failed.`);
      else if (status === 'removed') this.#logger.info(`Member ${name} has left.`);
      else this.#logger.info(`Member ${name} ${before === 'joining' ? 'is healthy' : 'is healthy again'}.`);
    }
    this.#statuses = new Map(others.map(({ id, status }) => [id, status]));
  }

  /** Whether a member has said goodbye. */
  hasLeft(id: string): boolean {
    return this.#statuses.get(id) === 'removed';
  }
}
