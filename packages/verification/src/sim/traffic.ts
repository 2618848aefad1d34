import { checkAgreement, createAuditor } from './checks/agreement.js';
import { STRAGGLERS_MS, checkNothingLost } from './checks/progress.js';
import { Client, type Server } from './workloads/client.js';
import type { Workload } from './workloads/workload.js';
import type { World } from './world/world.js';

/** The clients of one run. They act until the world is calm, and afterwards help to judge it. */
export class Traffic {
  readonly #world: World;
  readonly #workloads: readonly Workload[];
  readonly #clients: Client[];
  #busy = 0;

  constructor(
    world: World,
    workloads: readonly Workload[],
    { clients, thinkMs }: { clients: number; thinkMs: number },
    pickServer: (client: number) => Server | undefined,
  ) {
    this.#world = world;
    this.#workloads = workloads;
    this.#clients = Array.from(
      { length: clients },
      (_, index) => new Client(world, index, () => pickServer(index)),
    );
    for (const client of this.#clients) world.spawn(this.#drive(client, thinkMs));
  }

  /** Whether any client still waits for an answer. */
  get waiting(): boolean {
    return this.#busy > 0;
  }

  async #drive(client: Client, thinkMs: number): Promise<void> {
    const { random, scheduler, ledger } = this.#world;
    this.#busy++;
    while (!this.#world.calm) {
      if (ledger.turns === 0 || random.chance(0.96) || this.#actors().length === 0)
        await random.pick(this.#workloads).act(client);
      else await this.#meddle(client, random.pick(this.#actors()));
      await scheduler.sleep(random.between(1, thinkMs));
    }
    if (this.#busy === 1) await this.#finish(client);
    this.#busy--;
  }

  async #finish(client: Client): Promise<void> {
    await this.#world.scheduler.sleep(STRAGGLERS_MS);
    for (const workload of this.#workloads) await workload.finish?.(client);
  }

  #meddle(client: Client, actor: string): Promise<unknown> {
    const { random } = this.#world;
    if (random.chance(0.4)) return client.read(actor);
    if (random.chance(0.2)) return client.watch(actor, random.between(1, 100));
    return client.attempt((node) => node.deactivate(actor));
  }

  #actors(): string[] {
    const { ledger } = this.#world;
    return Array.from(ledger.actors.keys()).filter((actor) => ledger.head(actor) > 0);
  }

  /** Runs the checks that need a quiet world. */
  async judge(): Promise<void> {
    const world = this.#world;
    await checkNothingLost(world);
    await Promise.all(this.#actors().map((actor) => this.#clients[0]!.read(actor)));
    const sightings = this.#clients.flatMap((client) => client.sightings);
    const finals = await checkAgreement(world, createAuditor(world), sightings);
    for (const [actor, { data }] of finals)
      if (data['wrong']) world.violate('workload', `${actor} was given ${data['wrong'] as string}.`);
    for (const workload of this.#workloads) {
      const problem = await workload.check(finals);
      if (problem !== undefined) world.violate('workload', problem);
    }
  }
}
