import type { KnownMessage, Message, StoredDeadLetter, StoredMail, Task } from '@vertep/store';
import type { Receipt } from '../common/envelope.js';

/** Someone who waits for a result. */
export interface Waiter<Result = Receipt> {
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Set on mail that tells an actor that one of its own sends cannot be delivered. That send leaves the outbox in the same commit. */
export interface SendResult {
  sendId: string;
  letter: StoredDeadLetter;
}

/** A message for one actor, with those who wait for its receipt. Only the inbox that holds it changes its fields. */
export class Mail {
  message: Message;
  arrivedAtMs: number;
  /** Its place in the inbox. */
  order = 0;
  /** How much mail the inbox had accepted, this included. It is 0 for mail that was read from the store. */
  arrival = 0;
  /** Whether the store holds it as a `mail` task. */
  stored = false;
  /** Whether that task is, or is about to be, kept out of the wake index because a state defers it. */
  storedAsDeferred = false;
  /** How far the search for its id in the store has got, and what was found. */
  lookUp: 'needed' | 'asked' | 'done';
  known: KnownMessage | undefined;
  /** The receipts that it had earned in commits whose outcome is unknown. */
  inDoubt: Receipt[] | undefined;
  result: SendResult | undefined;
  #sender: Waiter | undefined;
  /** Those who sent the same id again while it waited. */
  #repeaters: Waiter[] | undefined;

  /** @param isNew Whether the actor cannot have this id yet, so that it needs no look-up. */
  constructor(message: Message, arrivedAtMs: number, sender?: Waiter, isNew: boolean = false) {
    this.message = message;
    this.arrivedAtMs = arrivedAtMs;
    this.#sender = sender;
    this.lookUp = isNew ? 'done' : 'needed';
  }

  static fromTask(task: Task): Mail {
    const { message, arrivedAtMs } = JSON.parse(task.body) as StoredMail;
    const mail = new Mail(message, arrivedAtMs);
    mail.stored = true;
    mail.storedAsDeferred = task.dueAtMs === null;
    return mail;
  }

  get id(): string {
    return this.message.messageId;
  }

  get bytes(): number {
    return sizeOf(this.message);
  }

  /** Whether its sender still has it, and will send it again if it is refused. */
  get isRefusable(): boolean {
    return !this.stored && !this.storedAsDeferred && !this.result;
  }

  /** Whether the actor has already had its id, other than as this very mail in the store. */
  get isDuplicate(): boolean {
    return this.known !== undefined && !(this.known.as === 'mail' && (this.stored || this.storedAsDeferred));
  }

  /** Has the sender of another copy wait for this one's receipt. */
  absorb(copy: Mail): void {
    if (copy.#sender) (this.#repeaters ??= []).push(copy.#sender);
    this.result ??= copy.result;
  }

  /** Resolves once its sender has a receipt or a refusal. */
  answered(): Promise<unknown> | undefined {
    return (
      this.#sender && new Promise((resolve) => (this.#repeaters ??= []).push({ resolve, reject: resolve }))
    );
  }

  acknowledge(receipt: Receipt): void {
    this.#sender?.resolve(receipt);
    if (this.#repeaters) {
      const { configuration: _, ...original } = receipt;
      for (const waiter of this.#repeaters) waiter.resolve({ ...original, outcome: 'duplicate' });
    }
    this.#sender = this.#repeaters = undefined;
  }

  reject(error: unknown): void {
    const waiters = [this.#sender, ...(this.#repeaters ?? [])];
    this.#sender = this.#repeaters = undefined;
    for (const waiter of waiters) waiter?.reject(error);
  }
}

/** The part of a message's size that has no small limit of its own. */
export function sizeOf({ payload, raw }: Pick<Message, 'payload' | 'raw'>): number {
  return (payload?.length ?? 0) + (raw?.length ?? 0);
}

/** The task that keeps a message in the store. With no due time it stays out of the wake index. */
export function mailTask(message: Message, arrivedAtMs: number, dueAtMs: number | null): Task {
  const mail: StoredMail = { message, arrivedAtMs };
  return { kind: 'mail', id: message.messageId, dueAtMs, body: JSON.stringify(mail) };
}
