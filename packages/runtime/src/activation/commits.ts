import type { Unsent } from '../actor/state/unsent.js';
import { isControl } from '../actor/turn/control.js';
import { Write } from './write.js';

/** A write takes no more turns once it is this large, so that no commit is much larger than its largest turn. */
const BYTES_PER_WRITE = 1024 * 1024;
const RECEIPTS_PER_WRITE = 4096;
/** The row of a timer or a send to itself is in two indexes, and other actors wait for a commit that holds many. */
const PLANNED_PER_WRITE = 64;

/** An actor's writes: one that is being committed, and one that gathers what happens meanwhile. */
export class Commits {
  #pending: Write | undefined;
  #inFlight: Write | undefined;
  #committed = 0;
  /** The store's count of the actor's dead letters, after the last write that is known to be durable. */
  #letterCount = 0;

  /** The position of the last entry that is known to be durable. */
  get committed(): number {
    return this.#committed;
  }

  get pending(): Write | undefined {
    return this.#pending?.isEmpty ? undefined : this.#pending;
  }

  get inFlight(): Write | undefined {
    return this.#inFlight;
  }

  /** Whether all that the actor has done is committed. */
  get isClean(): boolean {
    return !this.#inFlight && !this.pending;
  }

  get sendCount(): number {
    return (this.#inFlight?.sends?.length ?? 0) + (this.#pending?.sends?.length ?? 0);
  }

  /** The sends that wait for their commit. */
  sends(): Unsent[] {
    return [...(this.#inFlight?.sends ?? []), ...(this.#pending?.sends ?? [])];
  }

  isFull(entriesPerWrite: number): boolean {
    const write = this.#pending;
    if (!write) return false;
    return (
      write.entries.length >= entriesPerWrite ||
      // An operator's entry, such as a pause, ends its write, since it may put tasks that the store has
      // already. If a later turn of the same write removed one, that would only cancel the put, and leave the
      // stored task.
      isControl(write.entries.at(-1)?.kind) ||
      write.bytes >= BYTES_PER_WRITE ||
      write.plannedCount >= PLANNED_PER_WRITE ||
      write.mail.length >= RECEIPTS_PER_WRITE
    );
  }

  /** The actor has been loaded at this position, with nothing to commit. */
  startAt(position: number, letterCount: number): void {
    this.#committed = position;
    this.#letterCount = letterCount;
    this.#pending = undefined;
  }

  /** The write that takes what happens now. */
  write(): Write {
    const before = this.#inFlight;
    return (this.#pending ??= new Write(
      this.#committed + (before?.entries.length ?? 0),
      this.#letterCount + (before?.deadLetters?.length ?? 0),
    ));
  }

  begin(): Write {
    this.#inFlight = this.#pending;
    this.#pending = undefined;
    return this.#inFlight!;
  }

  /** Gives the write that is now durable. */
  end(): Write {
    const write = this.#inFlight!;
    this.#inFlight = undefined;
    this.#committed += write.entries.length;
    this.#letterCount += write.deadLetters?.length ?? 0;
    return write;
  }

  /** The writes that are not known to be durable, oldest first. */
  uncommitted(): Write[] {
    return [this.#inFlight, this.#pending].flatMap((write) => write ?? []);
  }

  abandon(): Write[] {
    const writes = this.uncommitted();
    this.#inFlight = this.#pending = undefined;
    return writes;
  }
}
