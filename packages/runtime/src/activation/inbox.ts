import { LimitError, type Limits } from '@vertep/core';
import type { KnownMessage, Message, Task } from '@vertep/store';
import { Backlog } from '../actor/state/backlog.js';
import { isDeferred } from '../actor/state/deferral.js';
import type { ActorState } from '../actor/state/state.js';
import type { Receipt } from '../common/envelope.js';
import { Queue } from '../common/queue.js';
import { Mail } from './mail.js';

/** What may be read of an inbox from outside its activation. */
export type InboxView = Pick<Inbox, 'arrivals' | 'find' | 'waiting' | 'refusal' | 'deferralRefusal'>;

/** The mail of one actor in the order of its turns, whether it is in memory only, stored or deferred. */
export class Inbox {
  readonly #address: string;
  #waiting = new Queue<Mail>();
  #deferred: Backlog<Mail> | undefined;
  #deferredCount = 0;
  #bytes = 0;
  #order = 0;
  #arrivals = 0;
  /** From `favourActors` to `endFavour`: how much mail from outside was moved behind that of other actors. */
  #overtaken: { count: number; bytes: number } | undefined;
  /** Mail whose id may come again. It stays here after its turn, until that is committed. */
  #byId: Map<string, Mail> | undefined;
  #fromSelf: Set<Mail> | undefined;

  constructor(address: string) {
    this.#address = address;
  }

  /** How much mail waits and is not deferred. */
  get waitingCount(): number {
    return this.#waiting.size;
  }

  /** How much mail it has accepted in its life. */
  get arrivals(): number {
    return this.#arrivals;
  }

  /** The waiting mail that the actor sent to itself through a transport. */
  get fromSelf(): Iterable<Mail> {
    return this.#fromSelf ?? [];
  }

  find(messageId: string): Mail | undefined {
    return this.#byId?.get(messageId);
  }

  waiting(): Mail[] {
    return this.#waiting.toArray();
  }

  /** All its mail, deferred or not, in order. */
  held(): Mail[] {
    return this.#deferred ? [...this.#deferred.toArray(), ...this.waiting()] : this.waiting();
  }

  /**
   * Why there is no room for more mail, if there is none. The answer does not depend on the size of the next
   * message, so a small one cannot overtake a large one that was refused.
   * @param coming Mail that is on its way into the store.
   */
  refusal(
    { origin }: Message,
    limits: Limits,
    coming?: { count: number; bytes: number },
  ): LimitError | undefined {
    const { waitingMessages, waitingBytes } = limits;
    // Other nodes store mail with no regard to this inbox, so what was overtaken may be past the limit on its own.
    const overtaken = origin === undefined ? undefined : this.#overtaken;
    const extraCount = overtaken ? Math.max(overtaken.count, waitingMessages) : 0;
    const extraBytes = overtaken ? Math.max(overtaken.bytes, waitingBytes) : 0;
    if (this.#waiting.size + (coming?.count ?? 0) >= waitingMessages + extraCount)
      return new LimitError(
        'waitingMessages',
        `${this.#address} already has ${waitingMessages} messages waiting.`,
      );
    if (this.#bytes + (coming?.bytes ?? 0) < waitingBytes + extraBytes) return undefined;
    return new LimitError(
      'waitingBytes',
      `${this.#address} already has ${waitingBytes} bytes of messages waiting.`,
    );
  }

  /** Why no more mail can be deferred, if none can. */
  deferralRefusal({ deferredMessages }: Limits): LimitError | undefined {
    if (this.#deferredCount < deferredMessages) return undefined;
    return new LimitError(
      'deferredMessages',
      `${this.#address} already defers ${deferredMessages} messages.`,
    );
  }

  /** Adds mail, unless it repeats mail that is held or there is no room. Says whether it did. */
  offer(mail: Mail, limits: Limits): boolean {
    const original = this.find(mail.id);
    const refusal = !original && mail.isRefusable && this.refusal(mail.message, limits);
    if (original?.stored && !mail.result) mail.acknowledge({ messageId: mail.id, outcome: 'duplicate' });
    else if (original) original.absorb(mail);
    else if (refusal) mail.reject(refusal);
    else {
      mail.arrival = ++this.#arrivals;
      this.#add(mail);
      return true;
    }
    return false;
  }

  /** The oldest mail that is not known to be deferred. */
  peek(state: ActorState): Mail | undefined {
    return this.#oldestFreed(state) ?? this.#waiting.peek();
  }

  /** Removes what `peek` gave. Its id is held until `forget`. */
  take(mail: Mail): void {
    this.#bytes -= mail.bytes;
    this.#fromSelf?.delete(mail);
    if (this.#waiting.peek() === mail) this.#waiting.shift();
    else if (--this.#deferredCount === 0) this.#deferred = undefined;
    else this.#deferred!.remove(mail);
  }

  /**
   * Stops looking out for repeats of this mail. From now on, a look-up in the store tells whether its id is
   * new.
   */
  forget(mail: Mail): void {
    if (this.#byId?.delete(mail.id) && this.#byId.size === 0) this.#byId = undefined;
  }

  /** Gives mail the receipt that a commit has earned it. Deferred mail stays, and is now in the store. */
  acknowledge(mail: Mail, receipt: Receipt): void {
    if (receipt.outcome === 'queued') mail.stored = true;
    else this.forget(mail);
    mail.acknowledge(receipt);
  }

  /** This mail was in a commit whose outcome is unknown, and had these receipts there. */
  doubt(committed: readonly Mail[], receipts: readonly Receipt[]): void {
    committed.forEach((mail, index) => {
      mail.inDoubt = mail.known ? undefined : [...(mail.inDoubt ?? []), receipts[index]!];
    });
  }

  /** Sets aside what `peek` gave, until no state defers it. Says whether the store must be told. */
  defer(mail: Mail): boolean {
    this.take(mail);
    this.#index(mail);
    (this.#deferred ??= new Backlog((a, b) => a.order - b.order)).add(mail);
    this.#deferredCount++;
    this.#bytes += mail.bytes;
    if (mail.storedAsDeferred) return false;
    return (mail.storedAsDeferred = true);
  }

  /** Refuses what `peek` gave, and with it what its sender has sent since, which must not overtake it. */
  refuse(mail: Mail, error: unknown): void {
    const { origin } = mail.message;
    this.take(mail);
    this.forget(mail);
    mail.reject(error);
    if (origin !== undefined)
      this.reject(error, (later) => later.message.origin === origin && later.isRefusable);
  }

  /** Lets go of the mail that matches, and tells its senders why, oldest first. */
  reject(error: unknown, matches: (mail: Mail) => boolean): void {
    const held = this.held();
    const rejected = new Set(held.filter(matches));
    if (rejected.size === 0) return;
    this.#refill(held.filter((mail) => !rejected.has(mail)));
    for (const mail of rejected) this.forget(mail);
    for (const mail of rejected) mail.reject(error);
  }

  /** Whether any mail that the store keeps as deferred may be due for its turn. */
  holdsFreedMail(state: ActorState): boolean {
    return this.#oldestFreed(state) !== undefined || this.waiting().some((mail) => mail.storedAsDeferred);
  }

  endFavour(): void {
    this.#overtaken = undefined;
  }

  /** Moves the waiting mail of other actors to the front, and gives its count. They have extra room until `endFavour`. */
  favourActors(): number {
    const fromOutside = this.waiting().filter(({ message }) => message.origin === undefined);
    const bytes = fromOutside.reduce((sum, mail) => sum + mail.bytes, 0);
    this.#overtaken = { count: fromOutside.length, bytes };
    const fromActors = this.waiting().filter(({ message }) => message.origin !== undefined);
    this.#waiting = new Queue();
    for (const mail of [...fromActors, ...fromOutside]) this.#enqueue(mail);
    return fromActors.length;
  }

  /** Puts back mail whose turns were not committed, each in its old place. */
  putBack(taken: readonly Mail[]): void {
    this.#refill([...new Set([...taken, ...this.held()])].sort((a, b) => a.order - b.order));
  }

  /** Forgets all that it has heard from the store, because another process may have written since. */
  distrust(): void {
    for (const mail of this.held()) {
      mail.lookUp = 'needed';
      mail.stored = mail.storedAsDeferred = false;
      this.#index(mail);
    }
  }

  /** Takes in all the mail that the store holds. That goes first, in the store's order. */
  merge(tasks: readonly Task[]): void {
    const inMemory = new Set(this.held());
    const stored: Mail[] = [];
    for (const task of tasks) {
      if (task.kind !== 'mail') continue;
      const mail = this.find(task.id);
      if (!mail) stored.push(Mail.fromTask(task));
      else if (inMemory.delete(mail)) stored.push(matched(mail, task));
    }
    if (stored.length > 0) this.#refill([...stored, ...inMemory]);
  }

  /** Whether a mail's id must be looked up now. */
  beginLookUp(mail: Mail): boolean {
    if (mail.lookUp !== 'needed') return false;
    mail.lookUp = 'asked';
    return true;
  }

  /** Notes the answer to a look-up. Gives false if the store has mail that this inbox lacks. */
  endLookUp(mail: Mail, known: KnownMessage | undefined): boolean {
    const isMissed = known?.as === 'mail' && !mail.stored && !mail.storedAsDeferred;
    mail.lookUp = isMissed ? 'needed' : 'done';
    mail.known = known;
    return !isMissed;
  }

  #oldestFreed(state: ActorState): Mail | undefined {
    return this.#deferred?.firstOffered(state, ({ message }) => isDeferred(state, message));
  }

  #refill(ordered: readonly Mail[]): void {
    this.#waiting = new Queue();
    this.#deferred = this.#fromSelf = undefined;
    this.#deferredCount = this.#bytes = 0;
    for (const mail of ordered) this.#add(mail);
  }

  #add(mail: Mail): void {
    const { origin } = mail.message;
    this.#enqueue(mail);
    this.#bytes += mail.bytes;
    if (origin === this.#address) (this.#fromSelf ??= new Set()).add(mail);
    // Only an id that may come again is indexed. One that was just made up at random cannot. That of an
    // actor's send can, since another node may read the same outbox and deliver it too.
    if (mail.lookUp !== 'done' || origin !== undefined) this.#index(mail);
  }

  #enqueue(mail: Mail): void {
    mail.order = this.#order++;
    this.#waiting.push(mail);
  }

  #index(mail: Mail): void {
    (this.#byId ??= new Map()).set(mail.id, mail);
  }
}

/** The store holds a message with this mail's id. That one was acknowledged, so it is the one that counts. */
function matched(mail: Mail, task: Task): Mail {
  // A write of the activation's own is storing it, and will answer its sender.
  if (mail.stored || mail.storedAsDeferred) return mail;
  const { message, arrivedAtMs, stored, storedAsDeferred } = Mail.fromTask(task);
  Object.assign(mail, { message, arrivedAtMs, stored, storedAsDeferred });
  if (!mail.result) mail.acknowledge({ messageId: task.id, outcome: mail.inDoubt ? 'queued' : 'duplicate' });
  return mail;
}
