import type { Task } from '@vertep/store';
import type { Question } from './effects.js';
import type { Write } from './write.js';

const DEFERRAL_MARK = 'parked/';
const RELEASE_MARK = 'released/';

/** The position of the entry that left a release mark, or undefined for any other task. */
export function releasedAt({ kind, id }: Pick<Task, 'kind' | 'id'>): number | undefined {
  return kind === 'work' && id.startsWith(RELEASE_MARK) ? Number(id.slice(RELEASE_MARK.length)) : undefined;
}

/** The inputs that an actor had when it learnt of missing mail. Those need not wait for that mail. */
export interface Horizon {
  arrivals: number;
  firesUntilMs: number;
  /** Whether what the actor sends to itself is among them. */
  ownSends: boolean;
}

/** One search for stored mail that the inbox lacks, and what will be known when it has ended. */
interface Check {
  /** No stored mail is missing that is older than the inbox's first so many arrivals. */
  arrivals: number;
  deferralMarks: string[];
  releaseMarks: string[];
}

/**
 * Keeps an actor from running past stored mail that its inbox lacks.
 *
 * Storing mail adds no entry, so compare-and-set does not reveal what another process has stored, or what a commit
 * stored that seemed to fail. Mail that is due shows in the wake index. Deferred mail does not, so two small `work`
 * tasks stand for it, however much of it there is:
 *
 * - A write that defers mail and has no entry leaves a *deferral mark*. A mark that this activation has not seen
 *   before means that it must read the stored mail again.
 * - An entry that may end a deferral leaves a *release mark* in the wake index, so that the actor is woken until all
 *   the mail that was freed has had its turn.
 */
export class MailChecks {
  readonly #newId: () => string;
  /** The deferral marks in the store whose mail the inbox holds. The next entry or mark replaces them. */
  readonly #knownMarks = new Set<string>();
  /** Starts the marks made here. A check may read one that has since been replaced. */
  #ownPrefix: string | undefined;
  #ownMarks = 0;
  #lastRelease: string | undefined;
  readonly #releasesToCheck = new Set<string>();
  #checkedArrivals: number;
  #lastStoredArrival = 0;
  #wantsCheck = false;
  #check: Check | undefined;
  #isChecking = false;
  #wantedRead: Horizon | undefined;
  #read: Horizon | undefined;

  /** @param arrivals How much mail the inbox had accepted when the actor's load began. */
  constructor(arrivals: number, newId: () => string) {
    this.#checkedArrivals = arrivals;
    this.#newId = newId;
  }

  /** No stored mail is missing that is older than the inbox's first so many arrivals. */
  get checkedArrivals(): number {
    return this.#checkedArrivals;
  }

  /** While stored mail is known to be missing, the inputs that may still have their turns. */
  get horizon(): Horizon | undefined {
    return earlier(this.#read, this.#wantedRead);
  }

  get isBusy(): boolean {
    return this.#check !== undefined || this.horizon !== undefined;
  }

  /** The inbox holds the mail of these deferral marks. */
  know(marks: readonly string[]): void {
    for (const id of marks) this.#knownMarks.add(id);
  }

  /** The inbox has accepted mail that this node stored. Its sender may have stored earlier mail through another. */
  acceptedStored(arrival: number): void {
    this.#lastStoredArrival = arrival;
  }

  wantCheck(): void {
    this.#wantsCheck ||= !this.#check;
  }

  wantRead(horizon: Horizon): void {
    this.#wantedRead = earlier(this.#wantedRead, horizon);
  }

  sawRelease(id: string): void {
    this.#releasesToCheck.add(id);
  }

  /** What to ask the store next, if anything. It asks one thing at a time. */
  nextQuestion(arrivals: number, mayDefer: boolean): Question | undefined {
    if (this.#isChecking || this.#read) return undefined;
    const wantsCheck = this.#wantsCheck || this.#releasesToCheck.size > 0;
    if (this.#check || !wantsCheck) {
      [this.#read, this.#wantedRead] = [this.#wantedRead, undefined];
      return this.#read && { kind: 'read-mail' };
    }
    this.#check = { arrivals, deferralMarks: [], releaseMarks: [...this.#releasesToCheck] };
    this.#isChecking = true;
    this.#wantsCheck = false;
    this.#releasesToCheck.clear();
    return { kind: 'check-mail', due: this.#lastStoredArrival > this.#checkedArrivals, work: mayDefer };
  }

  /**
   * A check has found these `work` tasks. It ends now, or with a read if mail is missing.
   * @returns The release marks that no missing mail needs any more.
   */
  checked(work: readonly Task[], horizon: Horizon): string[] {
    const isOwn = (id: string): boolean => this.#ownPrefix !== undefined && id.startsWith(this.#ownPrefix);
    const unseen = deferralMarksIn(work).filter((id) => !this.#knownMarks.has(id) && !isOwn(id));
    this.#isChecking = false;
    this.#check!.deferralMarks = unseen;
    if (unseen.length > 0) this.wantRead(horizon);
    return this.#wantedRead ? [] : this.#endCheck();
  }

  /** The inbox has merged what a read gave. @returns As `checked` does. */
  merged(): string[] {
    this.#read = undefined;
    return this.#check ? this.#endCheck() : [];
  }

  #endCheck(): string[] {
    const { arrivals, deferralMarks, releaseMarks } = this.#check!;
    this.#check = undefined;
    this.#checkedArrivals = arrivals;
    this.know(deferralMarks);
    return releaseMarks;
  }

  /** Adds the marks to a write that is about to be committed. */
  mark(write: Write): void {
    if (write.entries.length === 0 && !write.defers) return;
    for (const id of this.#knownMarks) write.removeTask('work', id);
    this.#knownMarks.clear();
    if (write.entries.length === 0) {
      const id = (this.#ownPrefix ??= `${DEFERRAL_MARK}${this.#newId()}/`) + String(this.#ownMarks++);
      this.#knownMarks.add(id);
      write.putTask({ kind: 'work', id, dueAtMs: null, body: '{}' });
    } else if (write.frees) {
      if (this.#lastRelease !== undefined) write.removeTask('work', this.#lastRelease);
      this.#lastRelease = RELEASE_MARK + String(write.frees.position);
      write.putTask({ kind: 'work', id: this.#lastRelease, dueAtMs: write.frees.time, body: '{}' });
    }
  }
}

export function deferralMarksIn(tasks: readonly Task[]): string[] {
  return tasks.flatMap(({ kind, id }) => (kind === 'work' && id.startsWith(DEFERRAL_MARK) ? id : []));
}

function earlier(first: Horizon | undefined, second: Horizon | undefined): Horizon | undefined {
  return first && second ? { ...first, ownSends: first.ownSends && second.ownSends } : (first ?? second);
}
