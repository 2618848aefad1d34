import type {
  ActorWrite,
  Entry,
  FencingToken,
  JobWrite,
  Message,
  Snapshot,
  StateChange,
  StoredDeadLetter,
  Task,
} from '@vertep/store';
import type { ActorState } from '../actor/state/state.js';
import type { Unsent } from '../actor/state/unsent.js';
import type { Applied } from '../actor/turn/apply.js';
import type { EntryDetail } from '../actor/turn/detail.js';
import { type Draft, ROW_BYTES } from '../actor/turn/draft.js';
import { append } from '../common/append.js';
import type { Receipt } from '../common/envelope.js';
import { type Mail, type Waiter, mailTask, sizeOf } from './mail.js';
import { jobEndedBy } from '../actor/state/job.js';

/** Something other than a message that needs the actor to itself, such as a spawn or a migration. */
export interface Command extends Waiter<void> {
  /** The entry to add, if any. It changes nothing, and is asked again after a commit that failed. */
  plan(state: ActorState): Planned | undefined;
}

/** An entry that is yet to be made. */
export interface Planned {
  kind: Entry['kind'];
  input?: Message | undefined;
  detail?: EntryDetail | undefined;
  arrivedAtMs?: number | undefined;
}

/** Turns that are not yet committed, and all that must wait for their commit. */
export class Write {
  /** The position before its first entry. */
  readonly expected: number;
  /** The store's count of the actor's dead letters before it. */
  readonly #letterCount: number;
  entries: Entry[] = [];
  /** The mail that was handled, and by the same index its receipt. */
  mail: Mail[] = [];
  receipts: Receipt[] = [];
  commands: Command[] | undefined;
  sends: Unsent[] | undefined;
  notes: Draft['notes'];
  jobs: JobWrite[] | undefined;
  snapshot: Snapshot | undefined;
  /** Whether it turns stored sends or tasks into jobs. Another node may be making the same jobs of them. */
  adoptsJobs = false;
  /** Whether it stores deferred mail. */
  defers = false;
  /** Its last entry that may have ended a deferral. */
  frees: Entry | undefined;
  /** The earliest timer that it sets. */
  firstDueAtMs = Infinity;
  /** How many timers and other plans of the actor's own, such as sends to itself, it gives the store. */
  plannedCount = 0;
  /** About how much it gives the store, less its snapshot. */
  bytes = 0;
  #changes: (StateChange | undefined)[] = [];
  deadLetters: StoredDeadLetter[] | undefined;
  #put: Map<string, Task> | undefined;
  /** Sends need no key here, since none is removed before its commit. */
  #putSends: Task[] | undefined;
  #remove: Pick<Task, 'kind' | 'id'>[] | undefined;

  constructor(expected: number, letterCount: number) {
    this.expected = expected;
    this.#letterCount = letterCount;
  }

  get isEmpty(): boolean {
    return this.bytes === 0 && !this.#remove && !this.snapshot && this.mail.length === 0 && !this.commands;
  }

  addTurn({ entry, change }: Applied, draft: Draft): void {
    this.entries = append(this.entries, entry);
    this.#changes = append(this.#changes, change);
    this.bytes += ROW_BYTES + (entry.input ? sizeOf(entry.input) : 0) + (entry.detail?.length ?? 0);
    for (const send of entry.sends) this.bytes += sizeOf(send);
    if (draft.putTasks) for (const task of draft.putTasks) this.putTask(task);
    if (draft.removeTasks) for (const { kind, id } of draft.removeTasks) this.removeTask(kind, id);
    if (draft.jobs) for (const job of draft.jobs) this.writeJob(job);
    if (draft.unsent) for (const unsent of draft.unsent) this.sends = append(this.sends, unsent);
    if (draft.notes) for (const note of draft.notes) (this.notes ??= []).push(note);
  }

  /** Mail has had all the handling that it will get. Its sender is told once this write is committed. */
  addHandled(mail: Mail, receipt: Receipt): void {
    if (mail.stored || mail.storedAsDeferred) this.removeTask('mail', mail.id);
    const job = mail.isDuplicate ? undefined : jobEndedBy(mail.message);
    const isLeftFailed = receipt.outcome === 'dead-letter' && mail.message.name === 'error.execution';
    if (job !== undefined)
      this.writeJob(
        isLeftFailed
          ? { kind: 'fail', id: job, outcome: mail.message.payload! }
          : { kind: 'remove', id: job },
      );
    this.#addReceipt(mail, receipt);
  }

  /** Stores deferred mail, so that its sender need not wait. */
  addDeferred(mail: Mail): void {
    this.putTask(mailTask(mail.message, mail.arrivedAtMs, null));
    this.defers = true;
    this.#addReceipt(mail, { messageId: mail.id, outcome: 'queued' });
  }

  addCommand(command: Command): void {
    (this.commands ??= []).push(command);
  }

  addDeadLetter(letter: StoredDeadLetter): void {
    (this.deadLetters ??= []).push(letter);
    this.bytes += ROW_BYTES + sizeOf(letter.message);
  }

  putTask(task: Task): void {
    if (task.kind === 'send') this.#putSends = append(this.#putSends, task);
    else (this.#put ??= new Map()).set(task.kind + task.id, task);
    if (task.kind === 'timer' || task.kind === 'work') this.plannedCount++;
    if (task.kind === 'timer') this.firstDueAtMs = Math.min(this.firstDueAtMs, task.dueAtMs ?? Infinity);
    this.bytes += ROW_BYTES + task.body.length;
  }

  writeJob(write: JobWrite): void {
    this.jobs = append(this.jobs, write);
    this.bytes += ROW_BYTES + (write.kind === 'put' ? write.body.length : 0);
  }

  removeTask(kind: Task['kind'], id: string): void {
    // What comes and goes within one write never reaches the store. Mail may be there already.
    if (!this.#put?.delete(kind + id) || kind === 'mail') this.#remove = append(this.#remove, { kind, id });
    else this.plannedCount--;
  }

  forStore(actor: string, generation: number | undefined, fencing: FencingToken | undefined): ActorWrite {
    const { expected, entries, snapshot } = this;
    const putTasks = this.#put ? [...this.#put.values(), ...(this.#putSends ?? [])] : this.#putSends;
    return {
      actor,
      expected,
      generation,
      letterCount: this.#letterCount,
      fencing,
      entries,
      changes: this.#changes,
      putTasks,
      removeTasks: this.#remove,
      jobs: this.jobs,
      deadLetters: this.deadLetters,
      snapshot,
    };
  }

  #addReceipt(mail: Mail, receipt: Receipt): void {
    this.mail = append(this.mail, mail);
    this.receipts = append(this.receipts, receipt);
    if (!mail.result) return;
    this.removeTask('send', mail.result.sendId);
    this.addDeadLetter(mail.result.letter);
  }
}
