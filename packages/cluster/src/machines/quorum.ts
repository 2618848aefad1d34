import type { ClusterTimings } from '../common/timings.js';

/** The static-quorum rule: a member that has been part of a majority, and at a probe is not, must go. */
export class Quorum {
  readonly #needed: number;
  readonly #timings: ClusterTimings;
  #hasFormed = false;
  #sinceProbeMs = 0;

  constructor(expectedNodes: number, timings: ClusterTimings) {
    this.#needed = Math.floor(expectedNodes / 2) + 1;
    this.#timings = timings;
  }

  /** Notes how many members are reachable, this one included. */
  observe(reachable: number): void {
    this.#hasFormed ||= reachable >= this.#needed;
  }

  /** One heartbeat interval has passed. Gives whether this member must leave. */
  tick(reachable: number): boolean {
    this.observe(reachable);
    this.#sinceProbeMs += this.#timings.heartbeatMs;
    if (this.#sinceProbeMs < this.#timings.probeIntervalMs) return false;
    this.#sinceProbeMs = 0;
    return this.#hasFormed && reachable < this.#needed;
  }
}
