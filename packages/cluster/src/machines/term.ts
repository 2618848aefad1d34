import type { Lease } from '@vertep/store';
import { type ClusterTimings, termMs } from '../common/timings.js';

/** For this many renewals after an outage, a member takes nothing from the others, who may have shared it. */
const RENEWALS_AFTER_OUTAGE = 2;

/**
 * This member's own term: the time for which its last renewal keeps its leases. It decides whether the node may
 * run actors. Times are on the local clock.
 */
export class Term {
  readonly #selfId: string;
  readonly #timings: ClusterTimings;
  /** Scopes of leases that the store still showed as this member's, but that it is giving up. */
  readonly #releasing = new Set<string>();
  #renewedAtMs = -Infinity;
  /** The last renewal after which the leases were read. Until then, some may have gone to others unnoticed. */
  #confirmedAtMs = -Infinity;
  #isRunning = false;
  #renewalsToRecover = 0;

  constructor(selfId: string, timings: ClusterTimings) {
    this.#selfId = selfId;
    this.#timings = timings;
  }

  get isRunning(): boolean {
    return this.#isRunning;
  }

  /** Whether this member could not reach the store until a moment ago. */
  get isAfterOutage(): boolean {
    return this.#renewalsToRecover > 0;
  }

  /** When the last renewal that succeeded began. */
  get renewedAtMs(): number {
    return this.#renewedAtMs;
  }

  /** Whether this node runs the actors under a lease. If it is wrong, the store refuses their writes. */
  holds(lease: Lease | undefined): boolean {
    return this.#isRunning && lease?.holder === this.#selfId && !this.#releasing.has(lease.scope);
  }

  /** A renewal has succeeded. */
  renewed(startedAtMs: number, nowMs: number): void {
    const gapMs = nowMs - this.#renewedAtMs;
    const wasCutOff = gapMs > this.#timings.suspectAfterMs && gapMs < Infinity;
    this.#renewalsToRecover = wasCutOff ? RENEWALS_AFTER_OUTAGE : Math.max(0, this.#renewalsToRecover - 1);
    this.#renewedAtMs = startedAtMs;
  }

  /**
   * The leases have been read again.
   * @param renewedAtMs When the last successful renewal began, as that stood before the read.
   * @returns Whether `holds` may now answer differently for a lease that has not changed.
   */
  confirm(renewedAtMs: number, nowMs: number, isMember: boolean): boolean {
    const isRunning = isMember && nowMs - renewedAtMs < termMs(this.#timings);
    const hasChanged = this.#releasing.size > 0 || isRunning !== this.#isRunning;
    this.#releasing.clear();
    this.#confirmedAtMs = renewedAtMs;
    this.#isRunning = isRunning;
    return hasChanged;
  }

  /** Ends the term if its time has run out, and gives whether it did. */
  expire(nowMs: number): boolean {
    const isOver = this.#isRunning && nowMs - this.#confirmedAtMs >= termMs(this.#timings);
    if (isOver) this.end();
    return isOver;
  }

  /** Stops holding these leases, until the next read shows who has them. */
  release(scopes: readonly string[]): void {
    for (const scope of scopes) this.#releasing.add(scope);
  }

  end(): void {
    this.#isRunning = false;
  }
}
