import { setTimeout as sleep } from 'node:timers/promises';
import type { Plaintext } from '../envelope/library.js';
import { MESSAGES_PER_DELIVERY, deliveryOf, firstBatch } from './delivery.js';
import type { Held, Mailboxes } from './mailboxes.js';

/** What may be on its way to a client without a receipt. */
const WINDOW = { count: 1000, bytes: 32 * 1024 * 1024 };
/** Each delivery is an envelope, so what arrives within this time after one goes into the next. */
const GATHER_MS = 10;
/** A connection is stalled once its oldest message has had no receipt for this long. */
const STALL_MS = 5000;

/**
 * Pushes a client's messages over one connection. It begins with the oldest that waits, and not with the next to
 * arrive, since that would overtake the others.
 */
export class LiveFeed {
  readonly client: string;
  readonly #mailboxes: Mailboxes;
  readonly #send: (message: Plaintext) => Promise<void>;
  readonly #fail: (error: unknown) => void;
  readonly #sentAtMs = new WeakMap<Held, number>();
  #isPushing = false;
  #isStopped = false;

  constructor(
    client: string,
    mailboxes: Mailboxes,
    send: (message: Plaintext) => Promise<void>,
    fail: (error: unknown) => void,
  ) {
    this.client = client;
    this.#mailboxes = mailboxes;
    this.#send = send;
    this.#fail = fail;
  }

  get isStalled(): boolean {
    const { oldest } = this.#mailboxes.summary(this.client);
    return performance.now() - ((oldest && this.#sentAtMs.get(oldest)) ?? Infinity) > STALL_MS;
  }

  /** A message has arrived, or has left the window. */
  wake(): void {
    if (!this.#isPushing) this.#push().catch(this.#fail);
  }

  stop(): void {
    this.#isStopped = true;
  }

  async #push(): Promise<void> {
    this.#isPushing = true;
    while (!this.#isStopped) {
      const batch = firstBatch(this.#unsent(), MESSAGES_PER_DELIVERY);
      if (batch.length === 0) break;
      for (const held of batch) this.#sentAtMs.set(held, performance.now());
      const delivery = await deliveryOf(this.#mailboxes, batch, {});
      if (delivery) await this.#send(delivery);
      await sleep(GATHER_MS);
    }
    this.#isPushing = false;
  }

  /** The window is the head of the mailbox, since a receipt removes its messages. */
  *#unsent(): Iterable<Held> {
    let [count, bytes] = [0, 0];
    for (const held of this.#mailboxes.waiting(this.client)) {
      if (count++ >= WINDOW.count || bytes >= WINDOW.bytes) return;
      bytes += held.bytes;
      if (!this.#sentAtMs.has(held)) yield held;
    }
  }
}
