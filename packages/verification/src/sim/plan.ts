import { MemoryMailboxes, type NodeOptions, StoreMailboxes } from '@vertep/runtime';
import { WORKLOADS } from './workloads/index.js';
import type { StoreWeather } from './world/faulty-store.js';
import type { Random } from './world/random.js';

/** What one seed runs, and under which faults. */
export interface Plan {
  workloads: string[];
  hosts: number;
  clients: number;
  /** The longest that a client waits between two deeds. */
  thinkMs: number;
  /** The faults stop once this many turns are committed. */
  turns: number;
  /** How many turns pass, on average, between two faults of a whole process. */
  turnsPerUpset: number;
  store: StoreWeather;
  transportFaultRate: number;
  node: Omit<NodeOptions, 'storage'>;
}

/** Each seed leaves some faults and workloads out, since a fault that strikes in every run hides the others. */
export function drawPlan(random: Random): Plan {
  const names = Object.keys(WORKLOADS);
  return {
    workloads: Array.from(new Set(Array.from({ length: random.between(1, 3) }, () => random.pick(names)))),
    hosts: random.pick([1, 1, 2]),
    clients: random.between(2, 6),
    thinkMs: random.pick([5, 30, 100]),
    turns: random.between(400, 600),
    turnsPerUpset: random.pick([40, 80, 160]),
    store: {
      shards: random.pick([1, 1, 3]),
      latencyMs: random.pick([1, 3, 12]),
      failureRate: random.pick([0, 0.005, 0.02, 0.05]),
      slowRate: random.pick([0, 0.002, 0.01]),
      corruptionRate: random.pick([0, 0.1, 0.5]),
    },
    transportFaultRate: random.pick([0, 0.03, 0.15]),
    node: {
      mailboxes: random.chance(0.3) ? new StoreMailboxes() : new MemoryMailboxes(),
      snapshotInterval: random.pick([3, 10, 10, 30]),
      idleTimeoutMs: random.pick([50, 1000, 60_000]),
      failureBackoffMs: random.pick([20, 200]),
      limits: {
        scriptSteps: 2000,
        ...(random.chance(0.15) && { activeActors: 2 }),
        ...(random.chance(0.15) && { waitingMessages: 4 }),
      },
    },
  };
}
