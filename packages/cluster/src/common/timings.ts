/** The pace of failure detection. All members should have the same. */
export interface ClusterTimings {
  /** How often a member gossips and renews its leases. 500 by default. */
  heartbeatMs: number;
  /** A member that is silent for this long is suspicious, and one whose renewal is this late loses its leases. 2,000 by default. */
  suspectAfterMs: number;
  /** This much later it has failed. 5,000 by default. */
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

/**
 * How long one renewal keeps a member's leases: until its next renewal is `suspectAfterMs` late. A wrong guess only moves
 * actors, since the store refuses a former owner's writes, so there is no need to wait until the member has failed.
 */
export function termMs({ heartbeatMs, suspectAfterMs }: ClusterTimings): number {
  return heartbeatMs + suspectAfterMs;
}
