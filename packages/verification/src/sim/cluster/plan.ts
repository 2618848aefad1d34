import type { ClusterTimings } from '@vertep/cluster';
import { type Plan, drawPlan } from '../plan.js';
import type { Random } from '../world/random.js';

/** What one seed of the cluster runs, and under which faults. */
export interface ClusterPlan extends Pick<
  Plan,
  'workloads' | 'clients' | 'thinkMs' | 'store' | 'transportFaultRate' | 'node'
> {
  /** How many faults strike a machine or the network. */
  upsets: number;
  networkLatencyMs: number;
  shardCount: number;
  expectedNodes: number;
  /** Whether the last machine only dials out. */
  dialsOnly: boolean;
  timings: Pick<
    ClusterTimings,
    'heartbeatMs' | 'suspectAfterMs' | 'failAfterMs' | 'probeIntervalMs' | 'removeAfterMs'
  >;
}

/** Leases last few heartbeats and clients are slow, so that a run of few turns sees several takeovers. */
export function drawClusterPlan(random: Random): ClusterPlan {
  const { workloads, store, transportFaultRate, node } = drawPlan(random);
  const heartbeatMs = random.pick([250, 500]);
  return {
    workloads: workloads.slice(0, random.pick([0, 0, 1, 1, 2])),
    clients: random.between(3, 4),
    thinkMs: heartbeatMs * random.pick([1, 2]),
    upsets: random.between(2, 5),
    networkLatencyMs: random.pick([1, 5, 30]),
    shardCount: random.pick([2, 3, 8]),
    expectedNodes: random.pick([1, 1, 3]),
    dialsOnly: random.chance(0.15),
    timings: {
      heartbeatMs,
      suspectAfterMs: 2 * heartbeatMs,
      failAfterMs: 2 * heartbeatMs,
      probeIntervalMs: 2 * heartbeatMs,
      removeAfterMs: heartbeatMs * random.pick([4, 120]),
    },
    store,
    transportFaultRate,
    // Stored mail that waits long for a poll gives a later message the chance to overtake it.
    node: { ...node, pollIntervalMs: random.pick([1000, 4000]) },
  };
}

/** How long one renewal keeps a member's leases. */
export function termMs({ timings }: ClusterPlan): number {
  return timings.heartbeatMs + timings.suspectAfterMs;
}
