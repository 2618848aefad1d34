import { type Envelope, type Node, createNode } from '@vertep/runtime';
import { StorageError } from '@vertep/store';
import type { Server } from './workloads/client.js';
import type { Plan } from './plan.js';
import type { Workload } from './workloads/workload.js';
import { FaultyStore } from './world/faulty-store.js';
import { connectFaultyTransport } from './world/faulty-transport.js';
import type { PlantedBug } from './world/planted-bug.js';
import { SimProcess, type WallClock } from './world/process.js';
import type { World } from './world/world.js';

const FURTHEST_SKEW_MS = 5000;

/** What a host runs. */
export interface Deployment {
  plan: Plan;
  workloads: readonly Workload[];
  bug: PlantedBug;
  /** Hands what the transport carries to some node. */
  arrive: (envelope: Envelope) => Promise<unknown>;
}

/** A machine that keeps one node running: whenever its process ends, it starts another. */
export class Host {
  /** Absent while its node is starting or closing. */
  server: Server | undefined;
  readonly #world: World;
  readonly #name: string;
  readonly #deployment: Deployment;
  readonly #clock: WallClock = { skewMs: 0 };
  #lives = 0;
  #process!: SimProcess;
  #storage!: FaultyStore;

  constructor(world: World, name: string, deployment: Deployment) {
    this.#world = world;
    this.#name = name;
    this.#deployment = deployment;
    this.#boot();
  }

  /** Does one of the things that can happen to a whole process. */
  upset(): void {
    const world = this.#world;
    const { random } = world;
    const kind = random.pick([
      'crash',
      'crash',
      'crash',
      'restart',
      'freeze',
      'store is cut off',
      'clock jumps ahead',
      'clock jumps back',
    ]);
    if (kind === 'crash') return this.#process.crashAfter(random.between(0, 12));
    if (kind === 'restart' && !this.server) return;
    world.countFault(kind, this.#process.name);
    const spanMs = random.between(1, random.pick([100, 2000]));
    if (kind === 'restart') world.spawn(this.#close(this.server!));
    else if (kind === 'freeze') this.#process.freeze(spanMs);
    else if (kind === 'store is cut off') this.#storage.cutOff(spanMs);
    else if (kind === 'clock jumps ahead')
      this.#clock.skewMs = Math.min(this.#clock.skewMs + 2 * spanMs, FURTHEST_SKEW_MS);
    else this.#clock.skewMs = Math.max(this.#clock.skewMs - 2 * spanMs, -FURTHEST_SKEW_MS);
  }

  async #close({ node, process }: Server): Promise<void> {
    this.server = undefined;
    await node.close();
    // Callers hear what the node had to tell them before the process exits.
    process.after(1, () => process.kill());
  }

  #boot(): void {
    const world = this.#world;
    const { plan, bug, arrive } = this.#deployment;
    const process = (this.#process = new SimProcess(world, `${this.#name}.${++this.#lives}`, this.#clock));
    process.onDeath(() => {
      this.server = undefined;
      world.scheduler.after(world.random.between(0, 300), () => this.#boot());
    });
    const storage = (this.#storage = new FaultyStore(process, plan.store));
    bug.connection?.(storage, process);
    const node = createNode({ ...plan.node, storage, shell: process.shell, logger: process.logger });
    bug.node?.(node, process);
    connectFaultyTransport(node, process, plan.transportFaultRate, arrive);
    world.spawn(this.#start(node, process));
  }

  async #start(node: Node, process: SimProcess): Promise<void> {
    for (const workload of this.#deployment.workloads)
      await persist(process, () => workload.install(node, process));
    await persist(process, () => node.start());
    if (!process.alive) return;
    this.#world.trace?.(process.name, 'has started');
    this.server = { node, process };
  }
}

/** Repeats a step of starting up for as long as the store fails. */
export async function persist(process: SimProcess, step: () => Promise<unknown>): Promise<void> {
  for (;;) {
    try {
      await step();
      return;
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      await process.sleep(100);
    }
  }
}
