import type { Envelope } from '@vertep/runtime';
import { awaitQuiet } from './checks/progress.js';
import type { Server } from './workloads/client.js';
import { Host } from './host.js';
import { type Plan, drawPlan } from './plan.js';
import { Traffic } from './traffic.js';
import { WORKLOADS } from './workloads/index.js';
import type { PlantedBug } from './world/planted-bug.js';
import { CONNECTION_LOST } from './world/process.js';
import { type Outcome, type Tracer, World } from './world/world.js';

/** The faults stop after this long even if the turns were not reached, as when every actor has finished. */
const LONGEST_STORM_MS = 30_000;
const UPSET_LOOK_MS = 20;

/** Runs one seed: load under faults, then calm, then the last checks. The same seed always does the same. */
export function simulate(seed: number, tracer?: Tracer, bug: PlantedBug = {}): Promise<Outcome> {
  const world = new World(seed, tracer);
  bug.store?.(world.store);
  return world.run(async () => {
    const plan = drawPlan(world.random);
    plan.workloads = bug.workloads ?? plan.workloads;
    world.trace?.('plan', JSON.stringify(plan));
    const workloads = plan.workloads.map((name) => WORKLOADS[name]!(world));
    const pickServer = (): Server | undefined => world.random.pick(hosts).server;
    const arrive = (envelope: Envelope): Promise<unknown> => receiveAt(pickServer(), envelope);
    const hosts = ['A', 'B']
      .slice(0, plan.hosts)
      .map((name) => new Host(world, name, { plan, workloads, bug, arrive }));
    const traffic = new Traffic(world, workloads, plan, pickServer);

    await storm(world, plan, () => world.random.pick(hosts).upset());
    await awaitQuiet(world, () => {
      if (hosts.some(({ server }) => !server)) return 'the start or close of a node';
      return traffic.waiting ? 'the call of a client' : undefined;
    });
    await traffic.judge();
  });
}

/** Upsets processes now and then until the plan's turns are done, and then calms the world. */
export async function storm(
  world: World,
  { turns, turnsPerUpset }: Pick<Plan, 'turns' | 'turnsPerUpset'>,
  upset: () => void,
): Promise<void> {
  const { ledger, scheduler, random } = world;
  let upsetAt = random.between(0, turnsPerUpset);
  while (ledger.turns < turns && scheduler.nowMs < LONGEST_STORM_MS) {
    await scheduler.sleep(random.between(1, 2 * UPSET_LOOK_MS));
    if (ledger.turns < upsetAt) continue;
    upset();
    // Some follow at once, so that they overlap.
    if (random.chance(0.7)) upsetAt = ledger.turns + random.between(1, 3 * turnsPerUpset);
  }
  world.calm = true;
  world.trace?.('world', 'is calm: no more faults, and no more messages from outside');
}

/** Hands a message from the transport to a node, and checks its receipt. */
export function receiveAt(server: Server | undefined, envelope: Envelope): Promise<unknown> {
  if (!server) return Promise.reject(CONNECTION_LOST);
  const { node, process } = server;
  return process.call(async () => {
    const receipt = await node.receive(envelope);
    if (process.alive) process.world.ledger.sawReceipt(envelope.to, receipt);
  });
}
