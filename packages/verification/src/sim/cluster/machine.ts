import { type Cluster, joinCluster } from '@vertep/cluster';
import { type Node, createNode } from '@vertep/runtime';
import { StorageError } from '@vertep/store';
import type { Server } from '../workloads/client.js';
import { persist } from '../host.js';
import { receiveAt } from '../simulate.js';
import type { Workload } from '../workloads/workload.js';
import { connectFaultyTransport } from '../world/faulty-transport.js';
import { SimProcess, type WallClock } from '../world/process.js';
import type { ClusterWorld } from './cluster-world.js';
import { COUNTER_TYPE } from './counters.js';
import { LeasedStore } from './leased-store.js';
import type { SimNetwork } from './network.js';
import type { ClusterPlan } from './plan.js';
import type { PlantedBug } from '../world/planted-bug.js';

/** The names of the machines, which are also their addresses. */
export const MACHINES: readonly string[] = ['A', 'B', 'C'];

/** What every machine of a run has. */
export interface Site {
  world: ClusterWorld;
  plan: ClusterPlan;
  network: SimNetwork;
  workloads: readonly Workload[];
  bug: PlantedBug;
}

/** Keeps one member running: whenever its process ends, it starts another. */
export class Machine {
  readonly name: string;
  readonly clock: WallClock = { skewMs: 0 };
  /** Absent while its node is joining or leaving. */
  server: (Server & { cluster: Cluster }) | undefined;
  process!: SimProcess;
  storage!: LeasedStore;
  /** How long it stays down when its process next ends. */
  downMs = 0;
  readonly #site: Site;
  #lives = 0;

  constructor(site: Site, name: string) {
    this.#site = site;
    this.name = name;
    this.#boot();
  }

  #boot(): void {
    const { world, plan } = this.#site;
    const process = (this.process = new SimProcess(world, `${this.name}.${++this.#lives}`, this.clock));
    process.expectedErrors.push(/downs itself\.$/);
    process.onDeath(() => {
      this.server = undefined;
      world.scheduler.after(this.downMs + world.random.between(1, 100), () => this.#boot());
      this.downMs = 0;
    });
    const storage = (this.storage = new LeasedStore(world, process, plan.store));
    this.#site.bug.connection?.(storage, process);
    const node = createNode({ ...plan.node, storage, shell: process.shell, logger: process.logger });
    this.#site.bug.node?.(node, process);
    connectFaultyTransport(node, process, plan.transportFaultRate, (envelope) =>
      receiveAt({ node, process }, envelope),
    );
    world.spawn(this.#live(node, process, storage));
  }

  async #live(node: Node, process: SimProcess, storage: LeasedStore): Promise<void> {
    const { world, workloads } = this.#site;
    for (const workload of workloads) await persist(process, () => workload.install(node, process));
    await process.sleep(0);
    const cluster = await this.#join(node, process, storage);
    if (cluster && process.alive) {
      world.trace?.(process.name, `has joined as ${cluster.id}`);
      this.server = { node, process, cluster };
      const { reason } = await cluster.closed;
      if (!process.alive) return;
      if (reason === 'no-quorum') world.countFault('node downs itself', process.name);
      this.server = undefined;
    }
    await node.close();
    // Callers hear what the node had to tell them before the process exits.
    process.after(1, () => process.kill());
  }

  /** Gives undefined if the store failed, after which a real process exits too. */
  async #join(node: Node, process: SimProcess, storage: LeasedStore): Promise<Cluster | undefined> {
    const { world, plan, network } = this.#site;
    const { name } = this;
    const joining = joinCluster(node, {
      name,
      listen: plan.dialsOnly && name === MACHINES.at(-1) ? undefined : name,
      network: network.of({ machine: name, process }),
      shardCount: plan.shardCount,
      expectedNodes: plan.expectedNodes,
      spawnable: [COUNTER_TYPE],
      timings: plan.timings,
    });
    world.scheduler.standStill(Promise.race([storage.called, Promise.allSettled([joining])]));
    try {
      return await joining;
    } catch (error) {
      if (error instanceof StorageError) return undefined;
      throw error;
    }
  }
}
