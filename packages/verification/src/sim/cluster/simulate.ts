import { awaitQuiet } from '../checks/progress.js';
import { Traffic } from '../traffic.js';
import { WORKLOADS } from '../workloads/index.js';
import type { Outcome, Tracer } from '../world/world.js';
import { ClusterWorld } from './cluster-world.js';
import { MACHINES, Machine } from './machine.js';
import { SimNetwork } from './network.js';
import { drawClusterPlan } from './plan.js';
import type { PlantedBug } from '../world/planted-bug.js';
import { awaitedOfCluster } from './recovery.js';
import { counters } from './counters.js';
import { storm } from './upsets.js';

/** Runs one seed on three nodes: load under faults, then calm, then the last checks. */
export function simulateCluster(seed: number, tracer?: Tracer, bug: PlantedBug = {}): Promise<Outcome> {
  const world = new ClusterWorld(seed, tracer);
  bug.store?.(world.store);
  return world.run(async () => {
    const plan = drawClusterPlan(world.random);
    world.trace?.('plan', JSON.stringify(plan));
    const workloads = [counters(world, MACHINES), ...plan.workloads.map((name) => WORKLOADS[name]!(world))];
    const site = { world, plan, workloads, bug, network: new SimNetwork(world, plan.networkLatencyMs, bug) };
    const machines = MACHINES.map((name) => new Machine(site, name));
    // A client keeps to one machine, since order is promised for what is sent through one node.
    const traffic = new Traffic(
      world,
      workloads,
      plan,
      (client) => machines[client % machines.length]!.server,
    );

    await storm(site, machines);
    await awaitQuiet(world, () => (traffic.waiting ? 'the call of a client' : awaitedOfCluster(machines)));
    await traffic.judge();
  });
}
