import type { StoredSubscription } from '@vertep/store';
import { LEASE_MS } from './subscription-lease.js';
import { noteOf } from './note.js';

/** Tells a node that does not run a subscription when it may take it. */
export class Standby {
  readonly #nodeId: string;
  /** When the stored row was first seen at its present revision. */
  #seen: { revision: string; atMs: number } | undefined;

  constructor(nodeId: string) {
    this.#nodeId = nodeId;
  }

  /** A lease that has gone unrenewed for its whole length is over, even if a clock that was ahead wrote its end. */
  mayTake(row: StoredSubscription, nowMs: number): boolean {
    if (this.#seen?.revision !== row.revision) this.#seen = { revision: row.revision, atMs: nowMs };
    const { lease } = noteOf(row);
    if (!lease || lease.node === this.#nodeId) return true;
    return lease.untilMs <= nowMs || nowMs - this.#seen.atMs >= LEASE_MS;
  }
}
