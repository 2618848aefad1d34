import type { Link, LinkHandlers } from '@vertep/cluster';
import type { SimProcess } from '../world/process.js';

/** A process, and the machine that it runs on. */
export interface Station {
  machine: string;
  process: SimProcess;
}

/** What a link needs of its network. */
interface Wires {
  wayMs(from: string, to: string): number;
  carry(frame: string): string;
  forget(end: LinkEnd): void;
}

/** Follows the last frame. */
const END = Symbol('end');

/** One end of a simulated link. Frames arrive in order, and wait while the receiver is frozen. */
export class LinkEnd implements Link {
  readonly station: Station;
  readonly #wires: Wires;
  #other!: LinkEnd;
  #handlers: LinkHandlers | undefined;
  /** All that is on its way here. Each arrival hands over the oldest, whichever was meant. */
  readonly #coming: (string | typeof END)[] = [];
  #arrivals = 0;
  #lastArrivalAtMs = 0;
  #isClosed = false;

  private constructor(wires: Wires, station: Station) {
    this.#wires = wires;
    this.station = station;
  }

  static pair(wires: Wires, dialler: Station, listener: Station): [LinkEnd, LinkEnd] {
    const [near, far] = [new LinkEnd(wires, dialler), new LinkEnd(wires, listener)];
    [near.#other, far.#other] = [far, near];
    return [near, far];
  }

  attach(handlers: LinkHandlers): void {
    this.#handlers = handlers;
    if (this.#arrivals > 0) this.station.process.after(0, () => this.#handOver());
  }

  send(text: string): void {
    if (!this.#isClosed && this.station.process.acts()) this.#other.#expect(this.#wires.carry(text));
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#wires.forget(this);
    this.#other.#expect(END);
    this.station.process.after(0, () => this.#handlers?.closed('it was closed'));
  }

  /** Loses the frames on their way in both directions, and tells both ends. */
  reset(): void {
    for (const end of [this, this.#other]) {
      end.#coming.fill(END);
      end.#expect(END);
    }
  }

  #expect(frame: string | typeof END): void {
    if (this.#isClosed) return;
    const { machine, process } = this.station;
    const { nowMs } = process.world.scheduler;
    const wayMs = this.#wires.wayMs(this.#other.station.machine, machine);
    this.#lastArrivalAtMs = Math.max(this.#lastArrivalAtMs, nowMs + wayMs);
    this.#coming.push(frame);
    process.after(this.#lastArrivalAtMs - nowMs, () => {
      this.#arrivals++;
      this.#handOver();
    });
  }

  #handOver(): void {
    for (; this.#handlers && this.#arrivals > 0 && !this.#isClosed; this.#arrivals--) {
      const frame = this.#coming.shift()!;
      if (frame === END) this.close();
      else this.#handlers.frame(frame);
    }
  }
}
