import { LimitError, type Limits } from '@vertep/core';
import type { Message } from '@vertep/store';
import { sizeOf } from '../../activation/mail.js';
import type { Receipt } from '../../common/envelope.js';

/** The sends that wait for one actor's validators. */
interface Waiting {
  count: number;
  bytes: number;
  last: Promise<unknown> | undefined;
}

/** Holds sends back while an asynchronous validator works on one, since later ones would otherwise overtake it. */
export class ValidationQueue {
  readonly #limits: Limits;
  readonly #byActor = new Map<string, Waiting>();

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  holds(actor: string): boolean {
    return this.#byActor.size > 0 && this.#byActor.has(actor);
  }

  /** @throws LimitError if no more sends to the actor may wait. */
  requireRoom(actor: string): void {
    const { count = 0, bytes = 0 } = this.#byActor.get(actor) ?? {};
    const { waitingMessages, waitingBytes } = this.#limits;
    const full = (limit: keyof Limits, what: string): LimitError =>
      new LimitError(limit, `${actor} already has ${what} waiting for a validator.`);
    if (count >= waitingMessages) throw full('waitingMessages', `${waitingMessages} messages`);
    if (bytes >= waitingBytes) throw full('waitingBytes', `${waitingBytes} bytes of messages`);
  }

  /** Delivers what a validator makes of a message, once the earlier sends to the actor have been delivered or refused. */
  add(
    actor: string,
    given: Message,
    checked: Message | Promise<Message>,
    deliver: (message: Message) => Promise<Receipt>,
  ): Promise<Receipt> {
    const waiting = this.#byActor.get(actor) ?? { count: 0, bytes: 0, last: undefined };
    this.#byActor.set(actor, waiting);
    waiting.count++;
    waiting.bytes += sizeOf(given);
    const delivered = Promise.allSettled([checked, waiting.last]).then(([own]) => {
      waiting.bytes -= sizeOf(given);
      if (--waiting.count === 0) this.#byActor.delete(actor);
      if (own.status === 'rejected') throw own.reason;
      // Wrapped, so that the next send waits for the inbox and not for the commit.
      return { receipt: deliver(own.value) };
    });
    waiting.last = delivered;
    return delivered.then(({ receipt }) => receipt);
  }
}
