import type { KnownMessage, Message, StoredDeadLetter, StoredMail, Task } from '@vertep/store';
import type { JobReport } from '../actor/detail.js';
import type { Receipt } from './envelope.js';

/** Someone who waits for a receipt. */
export interface Waiter<Result = Receipt> {
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** A message in an activation's mailbox, with what the activation knows of it. */
export class Mail {
  message: Message;
  arrivedAtMs: number;
  /** Its place in the mailbox. */
  order = 0;
  /** Its count among the mail that its activation has accepted; 0 if it was read from the store. */
  arrival = 0;
  /** Whether the store holds it as a `mail` task, and whether that task is kept out of the wake index. */
  stored = false;
  parked = false;
  /** Whether `known` is the store's answer. An id that this process just made up needs no look-up. */
  checked = false;
  known: KnownMessage | undefined;
  /** Whether it was part of a commit whose outcome is unknown. */
  inDoubt = false;
  failedTurns = 0;
  failure: string | undefined;
  sender: Waiter | undefined;
  /** Those who sent the same id again while it waited. */
  repeaters: Waiter[] | undefined;
  /** Set on what a job reports. Such mail is never stored: after a crash the job runs again. */
  report: JobReport | undefined;
  /** Set on the outcome of one of the actor's own sends, which leaves the outbox in the same commit. */
  settles: { sendId: string; letter: StoredDeadLetter | undefined } | undefined;

  constructor(message: Message, arrivedAtMs: number) {
    this.message = message;
    this.arrivedAtMs = arrivedAtMs;
  }

  static fromTask(task: Task): Mail {
    const { message, arrivedAtMs } = JSON.parse(task.body) as StoredMail;
    const mail = new Mail(message, arrivedAtMs);
    mail.stored = true;
    mail.parked = task.dueAtMs === null;
    return mail;
  }

  /** The store holds a message with this id. That one was acknowledged, so it is the one that counts. */
  foundStored(task: Task): void {
    ({ message: this.message, arrivedAtMs: this.arrivedAtMs } = JSON.parse(task.body) as StoredMail);
    this.stored = true;
    this.parked = task.dueAtMs === null;
  }

  acknowledge(receipt: Receipt): void {
    this.sender?.resolve(receipt);
    if (this.repeaters) {
      const { configuration: _, ...original } = receipt;
      for (const waiter of this.repeaters) waiter.resolve({ ...original, outcome: 'duplicate' });
    }
    this.sender = this.repeaters = undefined;
  }

  reject(error: unknown): void {
    for (const waiter of [this.sender, ...(this.repeaters ?? [])]) waiter?.reject(error);
    this.sender = this.repeaters = undefined;
  }
}

/** The task that keeps a message in a stored mailbox. */
export function mailTask(message: Message, arrivedAtMs: number, dueAtMs: number | null): Task {
  const mail: StoredMail = { message, arrivedAtMs };
  return { kind: 'mail', id: message.messageId, dueAtMs, body: JSON.stringify(mail) };
}
