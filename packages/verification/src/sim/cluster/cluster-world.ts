import type { VertepError } from '@vertep/core';
import type { ActorWrite, Lease } from '@vertep/store';
import { Ledger } from '../world/ledger.js';
import { Scheduler } from '../world/scheduler.js';
import { World } from '../world/world.js';

/** A world whose ledger knows of leases, and whose time can wait for a module to load. */
export class ClusterWorld extends World {
  override readonly scheduler: PatientScheduler = new PatientScheduler();
  override readonly ledger: LeaseLedger = new LeaseLedger(this);
}

/** Simulated time that can stand still while something takes real time, so that a run stays repeatable. */
export class PatientScheduler extends Scheduler {
  #awaited: Promise<unknown> | undefined;

  /** No event runs until this has resolved. */
  standStill(until: Promise<unknown>): void {
    this.#awaited = until;
  }

  override async runUntil(done: () => boolean): Promise<void> {
    do {
      await this.#awaited;
      this.#awaited = undefined;
      await super.runUntil(() => this.#awaited !== undefined || done());
    } while (this.#awaited !== undefined);
  }
}

/** Also checks, by its own record of the grants, that only the latest holder of a lease writes under it. */
export class LeaseLedger extends Ledger {
  readonly #world: World;
  readonly #grants = new Map<string, { who: string; epoch: number }>();

  constructor(world: World) {
    super(world);
    this.#world = world;
  }

  /** The store has granted these leases to a process. */
  granted(who: string, leases: readonly Lease[]): void {
    for (const { scope, epoch } of leases) {
      this.#world.trace?.(who, `gets ${scope} at epoch ${epoch}`);
      if (epoch <= (this.#grants.get(scope)?.epoch ?? 0))
        this.#world.violate('fencing', `${who} got ${scope} at epoch ${epoch}, which is not new.`);
      this.#grants.set(scope, { who, epoch });
    }
  }

  override record(
    who: string,
    writes: readonly ActorWrite[],
    refusals: readonly (VertepError | undefined)[],
  ): void {
    super.record(who, writes, refusals);
    writes.forEach((write, index) => refusals[index] || this.#checkFence(who, write));
  }

  /** Any node may store mail, or run a command such as a migration. Only the owner may take a message. */
  #checkFence(who: string, { actor, fencing, entries = [] }: ActorWrite): void {
    if (!fencing) {
      if (entries.some(({ kind }) => kind === 'input'))
        this.#world.violate('fencing', `${who} ran a turn of ${actor} under no lease.`);
      return;
    }
    const grant = this.#grants.get(fencing.scope);
    if (grant?.who === who && grant.epoch === fencing.epoch) return;
    this.#world.violate(
      'fencing',
      `${who} wrote to ${actor} at epoch ${fencing.epoch}, after ${grant?.who} got epoch ${grant?.epoch}.`,
    );
  }
}
