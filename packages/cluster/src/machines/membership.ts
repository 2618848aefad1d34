import type { Identity } from '../common/identity.js';
import type { ClusterTimings } from '../common/timings.js';
import type { Rumour } from '../protocol/frames.js';

/** How a member looks from here. `joining` is one that is in the store's table but has not been heard yet. */
export type MemberStatus = Rumour['status'];

interface Known {
  rumour: Rumour;
  silentMs: number;
}

/**
 * One member's opinion of all members. It does no I/O and reads no clock: time passes only by `tick`, so a
 * process that was paused does not blame the silence on its peers.
 */
export class Membership {
  readonly #self: Rumour;
  readonly #others = new Map<string, Known>();
  readonly #timings: ClusterTimings;

  constructor(self: Identity, timings: ClusterTimings) {
    this.#self = { ...self, status: 'healthy', incarnation: 1, beat: 0 };
    this.#timings = timings;
  }

  /** Every member that is known, this one first, and for a while those that said goodbye. */
  rumours(): Rumour[] {
    return [{ ...this.#self }, ...Array.from(this.#others.values(), ({ rumour }) => ({ ...rumour }))];
  }

  /** How many members, this one included, have not failed or gone and have been heard. */
  reachable(): number {
    return this.rumours().filter(({ status }) => status === 'healthy' || status === 'suspicious').length;
  }

  /** One heartbeat interval has passed. */
  tick(): void {
    const { heartbeatMs, suspectAfterMs, failAfterMs, removeAfterMs } = this.#timings;
    this.#self.beat++;
    for (const [id, known] of this.#others) {
      // News comes between ticks, so the interval in which it came is not counted.
      const { rumour, silentMs } = known;
      known.silentMs += heartbeatMs;
      if (silentMs >= suspectAfterMs + failAfterMs + removeAfterMs) this.#others.delete(id);
      else if (rumour.status === 'removed') continue;
      else if (silentMs >= suspectAfterMs + failAfterMs) rumour.status = 'failed';
      else if (silentMs >= suspectAfterMs && rumour.status === 'healthy') rumour.status = 'suspicious';
    }
  }

  /** The store lists this member as renewing. It is not removed while it does, even if no link reaches it. */
  introduce({ id, name, address }: Identity): void {
    if (id === this.#self.id) return;
    const known = this.#others.get(id);
    if (known) {
      known.silentMs = Math.min(known.silentMs, this.#timings.suspectAfterMs + this.#timings.failAfterMs);
    } else {
      const rumour: Rumour = { id, name, address, status: 'joining', incarnation: 0, beat: 0 };
      this.#others.set(id, { rumour, silentMs: 0 });
    }
  }

  /** Takes in a peer's gossip. */
  hear(rumours: readonly Rumour[]): void {
    for (const rumour of rumours) {
      if (rumour.id === this.#self.id) {
        const isWrittenOff = rumour.status === 'failed' || rumour.status === 'removed';
        if (isWrittenOff && rumour.incarnation >= this.#self.incarnation) {
          this.#self.incarnation = rumour.incarnation + 1;
        }
      } else if (isNews(rumour, this.#others.get(rumour.id)?.rumour)) {
        this.#others.set(rumour.id, { rumour: { ...rumour }, silentMs: 0 });
      }
    }
  }

  /** From now on, this member's gossip says goodbye. */
  sayGoodbye(): void {
    this.#self.status = 'removed';
  }

  /** Whom to gossip to now: the next members round the ring of ids, and a few others at random. */
  targets(linked: readonly string[], random: () => number): string[] {
    const ring = linked.toSorted();
    const rest = [...ring.filter((id) => id > this.#self.id), ...ring.filter((id) => id < this.#self.id)];
    const chosen = rest.splice(0, this.#timings.activeView);
    for (let picks = this.#timings.fanout; picks > 0 && rest.length > 0; picks--) {
      chosen.push(...rest.splice(Math.floor(random() * rest.length), 1));
    }
    return chosen;
  }
}

/** Only a sign of life or a goodbye is taken from others. Each member judges silence for itself. */
function isNews(heard: Rumour, held: Rumour | undefined): boolean {
  if (heard.status === 'removed') {
    return held !== undefined && held.status !== 'removed' && heard.incarnation >= held.incarnation;
  }
  if (heard.status !== 'healthy') return false;
  if (!held || heard.incarnation > held.incarnation) return true;
  const isAlive = held.status === 'healthy' || held.status === 'suspicious';
  return isAlive && heard.incarnation === held.incarnation && heard.beat > held.beat;
}
