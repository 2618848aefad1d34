import type { FencedError, FencingToken } from '@vertep/store';
import type { Command } from '../../activation/write.js';
import { MovedError } from '../../common/errors.js';
import type { Logger } from '../../common/logger.js';
import type { Shell } from '../../shell/shell.js';
import type { Life } from '../life.js';
import type { Location } from '../placement.js';
import type { Resident } from './resident.js';
import { follow } from '../../shell/abort.js';

interface Ports {
  shell: Shell;
  life: Life;
  logger: Logger;
  activeActors: number;
  idleTimeoutMs: number;
  locate(address: string): Location;
  create(address: string): Resident;
  /** An actor has left with work to do, which the wake index now stands for. */
  leftUnfinished(): void;
}

/** The actors that a node holds in memory: at most one activation of each. */
export class Residents {
  readonly #ports: Ports;
  readonly #byAddress = new Map<string, Resident>();
  readonly #commands = new Set<Promise<void>>();
  #evictAt: number;
  #sweptAtMs = -Infinity;
  #isFencedOut = false;

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#evictAt = ports.activeActors;
    follow(ports.life.signal, () => {
      for (const resident of this.all()) this.drop(resident, ports.life.refusal());
    });
  }

  get size(): number {
    return this.#byAddress.size;
  }

  /** Whether the node's own token has been refused. It never will be taken again. */
  get isFencedOut(): boolean {
    return this.#isFencedOut;
  }

  all(): Iterable<Resident> {
    return this.#byAddress.values();
  }

  find(address: string): Resident | undefined {
    return this.#byAddress.get(address);
  }

  /** The resident of an actor, made if need be. */
  activate(address: string): Resident {
    let resident = this.#byAddress.get(address);
    if (!resident) {
      if (this.size >= this.#evictAt) this.#evict();
      this.#byAddress.set(address, (resident = this.#ports.create(address)));
      resident.activation.load();
    }
    return resident;
  }

  /** Runs a command on an actor. One that this node does not run is loaded only for that: compare-and-set keeps it safe. */
  command(address: string, plan: Command['plan']): Promise<void> {
    const { life, shell } = this.#ports;
    const done = new Promise<void>((resolve, reject) => {
      if (life.status !== 'new' && !life.isStarted) throw life.refusal();
      const isGuest =
        !this.find(address) && (!life.isStarted || this.#ports.locate(address).kind !== 'local');
      const resident = this.activate(address);
      resident.touch(shell.now());
      resident.activation.command({ plan, resolve, reject });
      if (isGuest) resident.activation.retire();
    });
    this.#commands.add(done);
    return done.finally(() => this.#commands.delete(done));
  }

  /** How many sends wait in their outboxes. */
  countUnsent(): number {
    let count = 0;
    for (const { activation } of this.all()) count += activation.unsentCount;
    return count;
  }

  /** Gives an actor that is about to be loaded its fencing token. Gives false if it has moved on instead. */
  place(resident: Resident): boolean {
    const location = this.#ports.locate(resident.address);
    resident.placeUnder(location.kind === 'local' ? location.fencing : undefined);
    if (location.kind === 'local' || resident.activation.isRetiring) return true;
    this.moveOn(resident);
    return false;
  }

  /** What resolves once the mail that waits now, and every command, has been answered. */
  unanswered(): Promise<unknown>[] {
    const mail = Array.from(this.all(), ({ activation }) => activation.inbox.waiting().at(-1)?.answered());
    return [...mail.filter((answer) => answer !== undefined), ...this.#commands];
  }

  drop(resident: Resident, reason?: unknown): void {
    if (this.find(resident.address) === resident) this.#byAddress.delete(resident.address);
    resident.close(reason);
  }

  /** Drops an actor that is to run elsewhere, or afresh. The mail that it had not handled is located again. */
  moveOn(resident: Resident): void {
    if (this.find(resident.address) !== resident) return;
    const hasWork = !resident.isIdle || resident.activation.committedState?.agenda?.first !== undefined;
    this.drop(resident, new MovedError(resident.address));
    if (hasWork && this.#ports.locate(resident.address).kind === 'local') this.#ports.leftUnfinished();
  }

  fenceOut(resident: Resident, error: FencedError): void {
    if (!this.#isFencedOut) this.#ports.logger.error(error.message);
    this.#isFencedOut = true;
    this.drop(resident, error);
  }

  /** Drops actors once their commits have ended. They take no turns meanwhile. */
  async deactivate(residents: readonly Resident[]): Promise<void> {
    for (const { activation } of residents) activation.retire();
    for (const resident of residents) if (resident.activation.isClean) this.moveOn(resident);
    for (const resident of residents) {
      while (!resident.activation.isClean) await resident.committed();
      this.moveOn(resident);
    }
  }

  /** Deactivates the actors that are no longer placed here, or are so under another token. */
  release(): Promise<void> {
    const hasMoved = ({ address, fencing, activation }: Resident): boolean => {
      const location = this.#ports.locate(address);
      return !activation.isRetiring && (location.kind !== 'local' || !sameToken(location.fencing, fencing));
    };
    return this.deactivate(Array.from(this.all()).filter(hasMoved));
  }

  /** Drops the actors that have had nothing to do for the idle timeout. */
  sweep(): void {
    const { shell, idleTimeoutMs } = this.#ports;
    const nowMs = shell.now();
    if (Math.abs(nowMs - this.#sweptAtMs) < idleTimeoutMs / 8) return;
    this.#sweptAtMs = nowMs;
    for (const resident of this.all())
      if (Math.abs(nowMs - resident.lastUsedMs) >= idleTimeoutMs && resident.isIdle) this.drop(resident);
  }

  /** Whether another actor fits, once idle ones have made way. */
  makeRoom(): boolean {
    if (this.size >= this.#ports.activeActors) this.#evict();
    return this.size < this.#ports.activeActors;
  }

  /** Drops the least recently used tenth at once, so that no message pays for keeping them in order. */
  #evict(): void {
    const limit = this.#ports.activeActors;
    const idle = Array.from(this.all()).filter((resident) => resident.isIdle);
    idle.sort((a, b) => a.lastUsedMs - b.lastUsedMs);
    for (const resident of idle.slice(0, this.size - limit + Math.ceil(limit / 10))) this.drop(resident);
    this.#evictAt = Math.max(limit, this.size + Math.ceil(this.size / 10));
  }
}

function sameToken(a: FencingToken | undefined, b: FencingToken | undefined): boolean {
  return a?.epoch === b?.epoch && a?.scope === b?.scope;
}
