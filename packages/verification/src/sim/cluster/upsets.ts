import { StorageError } from '@vertep/store';
import { readFresh } from '../checks/fresh-read.js';
import { MACHINES, type Machine, type Site } from './machine.js';
import { termMs } from './plan.js';

const FURTHEST_SKEW_MS = 5000;

/** Does one thing to a machine, for a span of time. */
type Upset = (machine: Machine, spanMs: number, site: Site) => void;

const othersThan = ({ name }: Machine): string[] => MACHINES.filter((other) => other !== name);

const isolate: Upset = (machine, spanMs, { network }) => {
  for (const other of othersThan(machine)) {
    network.cut(machine.name, other, spanMs);
    network.cut(other, machine.name, spanMs);
  }
};

/** The first thing that the node does on waking is to answer reads, before it can notice what it has lost. */
const pause: Upset = ({ process, server }, spanMs, { world }) => {
  const failed = (error: unknown): undefined => {
    if (!(error instanceof StorageError)) throw error;
  };
  process.freeze(spanMs);
  if (!server) return;
  process.after(0, () => {
    for (const actor of [...world.ledger.actors.keys()].filter((each) => world.ledger.head(each) > 0))
      world.spawn(readFresh(world, actor, () => server.node.state(actor).catch(failed)));
  });
};

const UPSETS: Record<string, Upset> = {
  'node is cut off from peers': isolate,
  'node is cut off from the store': (machine, spanMs) => machine.storage.cutOff(spanMs),
  'node is cut off from peers and store'(machine, spanMs, site) {
    isolate(machine, spanMs, site);
    machine.storage.cutOff(spanMs);
  },
  'two nodes are cut apart'(machine, spanMs, { world, network }) {
    const other = world.random.pick(othersThan(machine));
    network.cut(machine.name, other, spanMs);
    network.cut(other, machine.name, spanMs);
  },
  'link is one-way': (machine, spanMs, { world, network }) =>
    network.cut(machine.name, world.random.pick(othersThan(machine)), spanMs),
  'links are reset': (machine, _, { network }) => network.reset(machine.name, 0),
  'live node refuses links': (machine, spanMs, { network }) => network.reset(machine.name, spanMs),
  'node is paused': pause,
  'node is doomed to crash'(machine, spanMs, { world }) {
    machine.downMs = world.random.pick([0, spanMs]);
    machine.process.crashAfter(world.random.between(0, 12));
  },
  'machine loses power'(machine, spanMs, site) {
    isolate(machine, spanMs, site);
    machine.downMs = spanMs;
    machine.process.kill();
  },
  'node leaves and rejoins'(machine, spanMs, { world }) {
    const { server } = machine;
    machine.downMs = world.random.pick([0, spanMs]);
    server?.process.after(0, () => world.spawn(server.cluster.leave()));
  },
  'clock jumps ahead': ({ clock }, spanMs) =>
    (clock.skewMs = Math.min(clock.skewMs + spanMs, FURTHEST_SKEW_MS)),
  'clock jumps back': ({ clock }, spanMs) =>
    (clock.skewMs = Math.max(clock.skewMs - spanMs, -FURTHEST_SKEW_MS)),
};

/** Upsets machines, often several at once and for longer than a lease lasts, and then calms the world. */
export async function storm(site: Site, machines: readonly Machine[]): Promise<void> {
  const { world, plan } = site;
  const { random, scheduler } = world;
  let overAtMs = 0;
  for (let left = plan.upsets; left > 0; left--) {
    await scheduler.sleep(random.between(1, random.pick([100, termMs(plan)])));
    const kind = random.pick(Object.keys(UPSETS));
    const machine = random.pick(machines);
    const spanMs = random.between(1, termMs(plan) * random.pick([1, 2, 3]));
    world.countFault(kind, machine.process.name);
    world.trace?.(machine.process.name, `for ${spanMs} ms`);
    UPSETS[kind]!(machine, spanMs, site);
    overAtMs = Math.max(overAtMs, scheduler.nowMs + spanMs);
  }
  // Clients go on for a moment, to meet a node that has just come back.
  await scheduler.sleep(overAtMs - scheduler.nowMs + plan.timings.heartbeatMs);
  world.calm = true;
  world.trace?.('world', 'is calm: no more faults, and no more messages from outside');
}
