import type { ActorWrite, BegunErasure, Compaction, Entry, Erasure, UnreadEntry } from '@vertep/store';
import type { World } from './world.js';

/** The actors of types that begin with this are erased and compacted. This ledger watches them, in place of the other. */
export const DELETABLE = 'sim:deletable:';

/** One actor at an address, from its first write to its erasure. */
export class Life {
  readonly entries: Entry[] = [];
  readonly positions: Map<string, number> = new Map();
  /** Its first entry that compaction has left. */
  first = 1;
  erased: 'not' | 'for reuse' | 'for good' = 'not';
}

/** Watches the actors whose history is deleted, and checks each write and each deletion as it lands. */
export class DeletionLedger {
  /** By address, oldest first. The index is the generation. */
  readonly lives: Map<string, Life[]> = new Map();
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  livesOf(actor: string): Life[] {
    if (!this.lives.has(actor)) this.lives.set(actor, [new Life()]);
    return this.lives.get(actor)!;
  }

  /** The last life at an address. It has been erased only if that was for good. */
  present(actor: string): Life {
    return this.livesOf(actor).at(-1)!;
  }

  /** The store has taken this write. */
  wrote({ actor, generation, entries = [] }: ActorWrite): void {
    const life = this.present(actor);
    const violate = (check: string, what: string): void => this.#world.violate(check, `${actor} ${what}.`);
    if (life.erased !== 'not') violate('erasure', 'took a write after it was erased');
    if (generation !== undefined && generation !== this.livesOf(actor).length - 1)
      violate('erasure', 'took a write that was meant for an actor erased before it');
    for (const entry of entries) {
      if (life.entries.push(entry) !== entry.position)
        violate('no-gaps', `took entry ${entry.position} out of turn`);
      if (!entry.input) continue;
      const { messageId } = entry.input;
      const before = life.positions.get(messageId);
      if (before !== undefined)
        violate(
          before < life.first ? 'compaction' : 'exactly-once',
          `took ${messageId} again, after entry ${before}`,
        );
      life.positions.set(messageId, entry.position);
    }
  }

  /** The store has answered these erasures. `unread` is what subscriptions had yet to read of each. */
  erased(
    erasures: readonly Erasure[],
    begun: readonly (BegunErasure | undefined)[],
    unread: readonly (UnreadEntry | undefined)[],
  ): void {
    erasures.forEach(({ actor, reusable, ifEndedAtMs }, index) => {
      const life = this.present(actor);
      if (!begun[index] || life.erased === 'for good') return;
      this.#world.trace?.('store', `${actor} is erased${reusable ? ' for reuse' : ''}`);
      if (ifEndedAtMs !== undefined && unread[index])
        this.#world.violate(
          'retention',
          `${actor} was erased before its entry ${unread[index].position} was read.`,
        );
      life.erased = reusable ? 'for reuse' : 'for good';
      if (reusable) this.livesOf(actor).push(new Life());
      this.#world.ledger.jobs.erased(actor);
    });
  }

  /** The store has made this compaction. */
  compacted({ actor, snapshot }: Compaction, unread: UnreadEntry | undefined): void {
    this.#world.trace?.('store', `${actor} is compacted up to ${snapshot.position}`);
    this.present(actor).first = snapshot.position + 1;
    if (unread && unread.position <= snapshot.position)
      this.#world.violate(
        'retention',
        `Entry ${unread.position} of ${actor} was dropped before it was read.`,
      );
  }
}
