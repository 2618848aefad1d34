import type { Inbox } from './inbox.js';
import type { Questions } from './effects.js';

const FIRST_WAIT_MS = 1000;

/** What an actor has too much of. */
export type Excess = 'outbox' | 'agenda';

const WARNINGS: Record<Excess, string> = {
  outbox:
    'The outbox is full, so the actor waits for its receivers. See node.unsent, or raise limits.waitingMessages.',
  agenda:
    'The actor sets timers or sends to itself faster than it handles them, so those are held back. ' +
    'Look for a loop that grows, or raise limits.waitingMessages and limits.timers.',
};

/**
 * Holds back an actor that is at a limit, without stopping it for good. Actors that wait on each other's full
 * outboxes would never move again, and an agenda drains only by its own turns. So after each wait a few turns may
 * pass. The waits double while the actor stays at its limit, which keeps what passes small. A wait is short if
 * the outbox is no larger than it has been, since the receivers have then taken as much as has passed.
 */
export class Brake {
  readonly #inbox: Inbox;
  readonly #questions: Questions;
  #waits = 0;
  #isWaiting = false;
  /** Whether the actor has had a turn below its limits since the wait began. */
  #hasMoved = false;
  /** How many turns may be taken although the outbox is full. */
  #passes = 0;
  #holdsAgenda = false;
  /** The most sends that were unsent at the end of a wait, since the outbox has stayed full. */
  #mostUnsent: number | undefined;
  /** Whether the last wait ended with no more than that. */
  #isSteady = false;
  readonly #reported = new Set<Excess>();

  constructor(inbox: Inbox, questions: Questions) {
    this.#inbox = inbox;
    this.#questions = questions;
  }

  get isWaiting(): boolean {
    return this.#isWaiting;
  }

  get holdsAgenda(): boolean {
    return this.#holdsAgenda;
  }

  get hasPass(): boolean {
    return this.#passes > 0;
  }

  hold(excess: Excess): void {
    this.#holdsAgenda ||= excess === 'agenda';
    if (!this.#reported.has(excess))
      this.#questions.effects.emit({ kind: 'runaway', message: WARNINGS[excess] });
    this.#reported.add(excess);
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    this.#hasMoved = false;
    this.#questions.ask({ kind: 'wait', ms: FIRST_WAIT_MS * 2 ** (this.#isSteady ? 0 : this.#waits) });
  }

  /** If the outbox has been full all the while, the mail of other actors may now pass. */
  waited(isOutboxFull: boolean, unsent: number): void {
    const isStuck = isOutboxFull && !this.#hasMoved;
    this.#isWaiting = this.#holdsAgenda = false;
    this.#passes = isStuck ? this.#inbox.favourActors() : 0;
    this.#isSteady = isStuck && unsent <= (this.#mostUnsent ?? unsent);
    this.#mostUnsent = isStuck ? Math.max(this.#mostUnsent ?? 0, unsent) : undefined;
    if (this.#hasMoved) this.#waits = 0;
    else if (!this.#isSteady) this.#waits++;
  }

  /** The actor has had a turn that did not add to an excess of its own making. */
  moved(onPass: boolean): void {
    this.#passes = onPass ? this.#passes - 1 : 0;
    this.#hasMoved ||= !onPass;
    if (!onPass) this.#inbox.endFavour();
    this.#holdsAgenda = false;
  }
}
