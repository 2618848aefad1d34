import { type Link, LinkError, type Network } from '@vertep/cluster';
import type { World } from '../world/world.js';
import { LinkEnd, type Station } from './link-end.js';
import type { PlantedBug } from '../world/planted-bug.js';

const DIAL_TIMEOUT_MS = 1000;
const REFUSED = new LinkError('link-refused', 'Nothing listens there.');
const TIMED_OUT = new LinkError('link-failed', 'The dial timed out.');

/** The network between machines. It behaves as TCP does: a cut holds frames back, and only a reset loses them. */
export class SimNetwork {
  readonly #world: World;
  readonly #latencyMs: number;
  readonly #bug: PlantedBug;
  readonly #listeners = new Map<string, Station & { accept(link: Link): void }>();
  /** By sending and receiving machine. */
  readonly #cutUntilMs = new Map<string, number>();
  /** By machine: until when it refuses dials, as a firewall does, though its node lives. */
  readonly #refusesUntilMs = new Map<string, number>();
  readonly #ends = new Set<LinkEnd>();

  constructor(world: World, latencyMs: number, bug: PlantedBug) {
    this.#world = world;
    this.#latencyMs = latencyMs;
    this.#bug = bug;
  }

  /** Lets nothing pass from one machine to another for a while. The way back is not affected. */
  cut(from: string, to: string, spanMs: number): void {
    this.#cutUntilMs.set(`${from} ${to}`, this.#world.scheduler.nowMs + spanMs);
  }

  /** Breaks a machine's links, with the frames on them, and refuses new ones for a while. */
  reset(machine: string, refuseMs: number): void {
    this.#refusesUntilMs.set(machine, this.#world.scheduler.nowMs + refuseMs);
    for (const end of this.#ends) if (end.station.machine === machine) end.reset();
  }

  /** The network as one process sees it. A machine's name is its address. */
  of(station: Station): Network {
    const { machine, process } = station;
    const stopListening = (): void => {
      if (this.#listeners.get(machine)?.process === process) this.#listeners.delete(machine);
    };
    process.onDeath(() => {
      stopListening();
      for (const end of this.#ends) if (end.station.process === process) end.close();
    });
    return {
      listen: async (address, accept) => {
        if (process.alive) this.#listeners.set(address, { ...station, accept });
        return { address, close: stopListening };
      },
      dial: (address) => this.#dial(station, address),
    };
  }

  /** How long something takes that leaves now. */
  wayMs(from: string, to: string): number {
    return this.#cutForMs(from, to) + this.#world.random.between(0, this.#latencyMs);
  }

  /** A frame as it will arrive. */
  carry(frame: string): string {
    return this.#bug.frame?.(frame) ?? frame;
  }

  forget(end: LinkEnd): void {
    this.#ends.delete(end);
  }

  #cutForMs(from: string, to: string): number {
    return Math.max(0, (this.#cutUntilMs.get(`${from} ${to}`) ?? 0) - this.#world.scheduler.nowMs);
  }

  async #dial(dialler: Station, address: string): Promise<Link> {
    const { machine, process } = dialler;
    const tripMs = this.wayMs(machine, address) + this.wayMs(address, machine);
    await process.sleep(Math.min(1 + tripMs, DIAL_TIMEOUT_MS));
    if (tripMs >= DIAL_TIMEOUT_MS) throw TIMED_OUT;
    const listener = this.#listeners.get(address);
    if (!listener || this.#world.scheduler.nowMs < (this.#refusesUntilMs.get(address) ?? 0)) throw REFUSED;
    const [near, far] = LinkEnd.pair(this, dialler, listener);
    this.#ends.add(near).add(far);
    // The kernel of a frozen process still takes the connection.
    listener.process.after(0, () => listener.accept(far));
    return near;
  }
}
