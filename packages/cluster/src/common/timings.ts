/** The pace of failure detection. All members should have the same. */
export interface ClusterTimings {
  /** How often a member gossips and renews its leases. 500 by default. */
  heartbeatMs: number;
  /** A member that is silent for this long is suspicious. 2,000 by default. */
  suspectAfterMs: number;
  /** This much later it has failed, and its leases run out unless it still reaches the store. 5,000 by default. */
  failAfterMs: number;
  /** This much later still it is removed. 60,000 by default. */
  removeAfterMs: number;
  /** How often the quorum is counted. 5,000 by default. */
  probeIntervalMs: number;
  /** How many peers, picked at random, get each round of gossip. 2 by default. */
  fanout: number;
  /** How many neighbours get every heartbeat. 4 by default. */
  activeView: number;
}

/** How long one renewal keeps a member's leases. It leaves a heartbeat to take over before the member has failed. */
export function termMs(timings: ClusterTimings): number {
  return timings.suspectAfterMs + timings.failAfterMs - timings.heartbeatMs;
}
