import type {
  ActorWrite,
  Entry,
  FencingToken,
  Snapshot,
  StateChange,
  StoredDeadLetter,
  Task,
} from '@vertep/store';
import type { Applied } from '../actor/apply.js';
import type { Draft } from '../actor/draft.js';
import type { Command } from '../activation/activation.js';
import { append } from '../append.js';
import type { Receipt } from '../messaging/envelope.js';
import type { Mail } from '../messaging/mail.js';
import type { Unsent } from '../messaging/unsent.js';

/** The turns that an activation has run since its last commit began, and all that must wait for them. */
export class PendingWrite {
  readonly expected: number;
  entries: Entry[] = [];
  changes: (StateChange | undefined)[] = [];
  /** The mail that was handled, and by the same index its receipt. */
  mail: Mail[] = [];
  receipts: Receipt[] = [];
  commands: Command[] | undefined;
  unsent: Unsent[] | undefined;
  notes: Draft['notes'];
  deadLetters: StoredDeadLetter[] | undefined;
  snapshot: Snapshot | undefined;
  /** Whether it stores deferred mail. `MailSync` then adds a stamp, in place of those before. */
  defers = false;
  stamp: string | undefined;
  replacedStamps: string[] | undefined;
  /** The earliest timer that it sets. */
  firstDueAtMs = Infinity;
  /** The committer's count of the commit that takes it. */
  commit = 0;
  #put: Map<string, Task> | undefined;
  /** Sends need no key here, since none is removed before its commit. */
  #putSends: Task[] | undefined;
  #remove: Pick<Task, 'kind' | 'id'>[] | undefined;

  constructor(expected: number) {
    this.expected = expected;
  }

  addTurn({ entry, change }: Applied, draft: Draft): void {
    this.entries = append(this.entries, entry);
    this.changes = append(this.changes, change);
    if (draft.putTasks) for (const task of draft.putTasks) this.putTask(task);
    if (draft.removeTasks) for (const { kind, id } of draft.removeTasks) this.removeTask(kind, id);
    if (draft.unsent) for (const unsent of draft.unsent) this.unsent = append(this.unsent, unsent);
    if (draft.notes) for (const note of draft.notes) (this.notes ??= []).push(note);
  }

  addReceipt(mail: Mail, receipt: Receipt): void {
    this.mail = append(this.mail, mail);
    this.receipts = append(this.receipts, receipt);
  }

  addDeadLetter(letter: StoredDeadLetter): void {
    (this.deadLetters ??= []).push(letter);
  }

  putTask(task: Task): void {
    if (task.kind === 'send') this.#putSends = append(this.#putSends, task);
    else (this.#put ??= new Map()).set(task.kind + task.id, task);
    if (task.kind === 'timer') this.firstDueAtMs = Math.min(this.firstDueAtMs, task.dueAtMs!);
  }

  removeTask(kind: Task['kind'], id: string): void {
    // What comes and goes within one write never reaches the store. Mail may be there already.
    if (!this.#put?.delete(kind + id) || kind === 'mail') this.#remove = append(this.#remove, { kind, id });
  }

  endsWork(id: string): boolean {
    return this.#remove?.some((task) => task.kind === 'work' && task.id === id) ?? false;
  }

  toWrite(actor: string, fencing: FencingToken | undefined): ActorWrite {
    const { expected, entries, changes, deadLetters, snapshot } = this;
    const putTasks = this.#put ? [...this.#put.values(), ...(this.#putSends ?? [])] : this.#putSends;
    const removeTasks = this.#remove;
    return {
      actor,
      expected,
      fencing,
      entries,
      changes,
      putTasks,
      removeTasks,
      deadLetters,
      snapshot,
    };
  }
}
