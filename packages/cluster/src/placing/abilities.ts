import { messageOf } from '@vertep/core';
import { ClusterError } from '../errors.js';
import { preferredMember } from '../ownership/shards.js';
import type { Parts } from '../parts.js';
import { errorOf } from '../routing/failures.js';
import { noteOf, type Note } from './notes.js';

/** Moves actors that need a worker or an actor kind, which this node lacks, to a member that has it. */
export class Abilities {
  readonly #parts: Parts;
  /** On the store's clock: when a member last renewed with each ability. */
  readonly #seenAtMs = new Map<string, number>();
  /** What each waiting actor needs. */
  readonly #waiting = new Map<string, string>();
  readonly #offered = new Set<string>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** The table has been read again. */
  observe(): void {
    const { table } = this.#parts.ownership;
    for (const { abilities, renewedAtMs } of table.members.values()) {
      for (const name of abilities)
        this.#seenAtMs.set(name, Math.max(this.#seenAtMs.get(name) ?? 0, renewedAtMs));
    }
    for (const [name, atMs] of this.#seenAtMs) {
      if (table.nowMs - atMs > this.#parts.timings.workerWaitMs) this.#seenAtMs.delete(name);
    }
  }

  /** Whether the actor should wait, because some member has the ability or lately had it. */
  seek(actor: string, ability: string): boolean {
    if (!this.#seenAtMs.has(ability)) return false;
    if (!this.#waiting.has(actor)) void this.#parts.ownership.refresh();
    this.#waiting.set(actor, ability);
    return true;
  }

  /** Whether every member has an ability, so that no actor need be placed for it. */
  isEverywhere(ability: string): boolean {
    return this.#parts.ownership.table
      .renewing(Infinity)
      .every(({ abilities }) => abilities.includes(ability));
  }

  /** Offers each waiting actor to a member that has what it needs. For use in a round. */
  async review(): Promise<void> {
    const { ownership, peers, timings } = this.#parts;
    const linked = ownership.table.renewing(timings.suspectAfterMs).filter(({ id }) => peers.channelTo(id));
    for (const [actor, ability] of this.#waiting) {
      const lease = ownership.table.leaseOf(actor);
      const note = noteOf(lease);
      const isPinned = note?.kind === 'spawned' && !note.resume;
      if (!ownership.holds(lease) || !this.#seenAtMs.has(ability) || isPinned) {
        this.#waiting.delete(actor);
        continue;
      }
      const able = linked.filter(({ abilities }) => abilities.includes(ability)).map(({ id }) => id);
      const memberId = preferredMember(actor, able);
      if (memberId === undefined || this.#offered.has(actor)) continue;
      if (note) await ownership.giveUp([actor]);
      void this.#offer(actor, ability, memberId);
    }
  }

  /** Serves a peer's offer. */
  async adopt(actor: string, ability: string): Promise<void> {
    const { host, leases, ownership, peers, self } = this.#parts;
    if (!host.abilities().includes(ability)) {
      throw new ClusterError('not-placed', `${self.name} does not have ${ability}.`);
    }
    const note: Note = { kind: 'adopted', ability };
    await leases.acquire(self.id, [{ scope: actor, note: JSON.stringify(note) }]);
    peers.broadcast({ type: 'changed' });
    await ownership.refresh();
  }

  async #offer(actor: string, ability: string, memberId: string): Promise<void> {
    this.#offered.add(actor);
    try {
      const outcomes = await this.#parts.peers.channelTo(memberId)?.call({ type: 'adopt', actor, ability });
      if (outcomes?.[0]?.failure) throw errorOf(outcomes[0].failure);
    } catch (error) {
      this.#parts.host.logger.warn(`Moving the actor to its worker will be retried: ${messageOf(error)}`, {
        actor,
      });
    } finally {
      this.#offered.delete(actor);
    }
  }
}
