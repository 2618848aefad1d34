import type { ActorState } from '../actor/state.js';
import { deferralStamp, isDeferred } from './deferral.js';
import type { Mail } from './mail.js';
import { Queue } from './queue.js';

/** The messages that wait for one activation, oldest first. */
export class Mailbox {
  #order = 0;
  #waiting = new Queue<Mail>();
  /** Mail that may be sent again, until its turn is committed. */
  #byId: Map<string, Mail> | undefined;
  #deferred: DeferredMail | undefined;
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
    return this.#deferred?.count ?? 0;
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
    return this.#deferred?.oldestReleased(state) ?? this.#waiting.peek();
  }

  /** Whether any mail that the store keeps as deferred may be due for its turn. */
  holdsFreedMail(state: ActorState): boolean {
    return this.#deferred?.oldestReleased(state) !== undefined || this.waiting().some(({ parked }) => parked);
  }

  /** Removes what `peek` gave. */
  take(mail: Mail): void {
    this.ownSends?.delete(mail);
    if (this.#waiting.peek() === mail) this.#waiting.shift();
    else if (this.#deferred!.remove(mail) === 0) this.#deferred = undefined;
  }

  /** Sets aside mail that was taken, until no state defers it. */
  defer(mail: Mail): void {
    this.index(mail);
    (this.#deferred ??= new DeferredMail()).add(mail);
  }

  /** Empties the mailbox. Gives all its mail, and that which was taken but not committed, in order. */
  drain(taken: readonly Mail[]): Mail[] {
    const all = new Set([...taken, ...this.#waiting.toArray(), ...(this.#deferred?.all() ?? [])]);
    this.#waiting = new Queue();
    this.#byId = this.#deferred = this.ownSends = undefined;
    return Array.from(all).sort((a, b) => a.order - b.order);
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

/** Deferred mail in one queue for each event name, so that it costs nothing while it stays deferred. */
class DeferredMail {
  count = 0;
  readonly #groups = new Map<string, Queue<Mail>>();
  #released: Queue<Mail>[] = [];
  #stamp: string | undefined;

  add(mail: Mail): void {
    let group = this.#groups.get(groupOf(mail));
    if (!group) this.#groups.set(groupOf(mail), (group = new Queue()));
    group.push(mail);
    this.count++;
  }

  remove(mail: Mail): number {
    const group = this.#groups.get(groupOf(mail))!;
    group.shift();
    if (group.size === 0) {
      this.#groups.delete(groupOf(mail));
      this.#released = this.#released.filter((other) => other !== group);
    }
    return --this.count;
  }

  oldestReleased(state: ActorState): Mail | undefined {
    const stamp = deferralStamp(state);
    if (stamp !== this.#stamp) {
      this.#stamp = stamp;
      this.#released = Array.from(this.#groups.values()).filter(
        (group) => !isDeferred(state, group.peek()!.message),
      );
    }
    let oldest: Mail | undefined;
    for (const group of this.#released)
      if (!oldest || group.peek()!.order < oldest.order) oldest = group.peek();
    return oldest;
  }

  all(): Mail[] {
    return Array.from(this.#groups.values()).flatMap((group) => group.toArray());
  }
}

function groupOf({ message }: Mail): string {
  return `${message.child ?? ''} ${message.name}`;
}
