import type { ActorState } from '../actor/state.js';
import { Backlog } from './backlog.js';
import { isDeferred } from './deferral.js';
import type { Mail } from './mail.js';
import { Queue } from './queue.js';

/** The messages that wait for one activation, oldest first. */
export class Mailbox {
  #order = 0;
  #waiting = new Queue<Mail>();
  /** Mail that may be sent again, until its turn is committed. */
  #byId: Map<string, Mail> | undefined;
  #deferred: Backlog<Mail> | undefined;
  #deferredCount = 0;
  /** The waiting mail that the actor sent to itself through a transport. */
  ownSends: Set<Mail> | undefined;
  readonly #address: string;

  constructor(address: string) {
    this.#address = address;
  }

  get waitingCount(): number {
    return this.#waiting.size;
  }

  get deferredCount(): number {
    return this.#deferredCount;
  }

  find(messageId: string): Mail | undefined {
    return this.#byId?.get(messageId);
  }

  add(mail: Mail): void {
    mail.order = this.#order++;
    this.#waiting.push(mail);
    if (mail.message.origin === this.#address) (this.ownSends ??= new Set()).add(mail);
    // Only a random id that is new cannot come again. An actor's send can, from whoever else reads its outbox.
    if (!mail.checked || mail.message.origin !== undefined) this.index(mail);
  }

  index(mail: Mail): void {
    (this.#byId ??= new Map()).set(mail.message.messageId, mail);
  }

  /** Its turn is committed, so the store now answers for its id. */
  forget(mail: Mail): void {
    if (this.#byId?.delete(mail.message.messageId) && this.#byId.size === 0) this.#byId = undefined;
  }

  /** The oldest mail that is not known to be deferred. */
  peek(state: ActorState): Mail | undefined {
    return this.#oldestFreed(state) ?? this.#waiting.peek();
  }

  #oldestFreed(state: ActorState): Mail | undefined {
    return this.#deferred?.firstOffered(state, ({ message }) => isDeferred(state, message));
  }

  /** Whether any mail that the store keeps as deferred may be due for its turn. */
  holdsFreedMail(state: ActorState): boolean {
    return this.#oldestFreed(state) !== undefined || this.waiting().some(({ parked }) => parked);
  }

  /** Removes what `peek` gave. */
  take(mail: Mail): void {
    this.ownSends?.delete(mail);
    if (this.#waiting.peek() === mail) this.#waiting.shift();
    else if (--this.#deferredCount === 0) this.#deferred = undefined;
    else this.#deferred!.remove(mail);
  }

  /** Sets aside mail that was taken, until no state defers it. */
  defer(mail: Mail): void {
    this.index(mail);
    (this.#deferred ??= new Backlog(byOrder)).add(mail);
    this.#deferredCount++;
  }

  /** Empties the mailbox. Gives all its mail, and that which was taken but not committed, in order. */
  drain(taken: readonly Mail[]): Mail[] {
    const all = new Set([...taken, ...this.#waiting.toArray(), ...(this.#deferred?.toArray() ?? [])]);
    this.#waiting = new Queue();
    this.#byId = this.#deferred = this.ownSends = undefined;
    this.#deferredCount = 0;
    return Array.from(all).sort(byOrder);
  }

  waiting(): Mail[] {
    return this.#waiting.toArray();
  }

  /** Puts stored mail, in this order, ahead of the other waiting mail. */
  addAhead(stored: readonly Mail[]): void {
    const waiting = this.waiting();
    const ahead = new Set(stored);
    this.#waiting = new Queue();
    for (const mail of [...ahead, ...waiting.filter((other) => !ahead.has(other))]) this.add(mail);
  }
}

function byOrder(a: Mail, b: Mail): number {
  return a.order - b.order;
}
