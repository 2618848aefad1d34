import type { Entry } from '../journal/entry.js';
import type { KnownMessage } from '../journal/journal-store.js';
import { ENTRY_PAGE_BYTES, entryLength } from '../journal/page-size.js';
import type { ActorWrite, Snapshot, StoredDeadLetter } from '../journal/write.js';

/** One actor's entries, snapshots and dead letters. Whatever goes in or out is copied. */
export class ActorJournal {
  readonly #entries: Entry[] = [];
  readonly #positions = new Map<string, number>();
  readonly #deadLetters = new Map<string, StoredDeadLetter>();
  readonly #deadLetterIds = new Set<string>();
  /** Newest first. */
  #snapshots: Snapshot[] = [];

  get head(): number {
    return this.#entries.length;
  }

  get hasDeadLetters(): boolean {
    return this.#deadLetters.size > 0;
  }

  apply({ entries = [], deadLetters = [], retireDeadLetters = [], snapshot }: ActorWrite): void {
    for (const entry of entries) {
      this.#entries.push(copyEntry(entry));
      const id = entry.input?.messageId;
      if (id !== undefined && !this.#positions.has(id)) this.#positions.set(id, entry.position);
    }
    for (const letter of deadLetters) {
      const id = letter.message.messageId;
      if (!this.#deadLetterIds.has(id)) this.#deadLetters.set(id, copyLetter(letter));
      this.#deadLetterIds.add(id);
    }
    for (const id of retireDeadLetters) this.#deadLetters.delete(id);
    if (snapshot) {
      const others = this.#snapshots.filter(({ position }) => position !== snapshot.position);
      this.#snapshots = [{ ...snapshot }, ...others].sort((a, b) => b.position - a.position).slice(0, 2);
    }
  }

  read(from: number, limit: number): Entry[] {
    const start = Math.max(from - 1, 0);
    const count = Math.min(limit, this.#entries.length - start);
    const page: Entry[] = [];
    for (let length = 0; page.length + 1 <= count && length < ENTRY_PAGE_BYTES;) {
      const entry = this.#entries[start + page.length]!;
      page.push(copyEntry(entry));
      length += entryLength(entry);
    }
    return page;
  }

  known(messageId: string): KnownMessage | undefined {
    const position = this.#positions.get(messageId);
    if (position !== undefined) return { as: 'entry', position };
    return this.#deadLetterIds.has(messageId) ? { as: 'dead-letter' } : undefined;
  }

  snapshot(atOrBefore: number): Snapshot | undefined {
    const snapshot = this.#snapshots.find(({ position }) => position <= atOrBefore);
    return snapshot && { ...snapshot };
  }

  deadLetters(messageId: string | undefined): StoredDeadLetter[] {
    if (messageId === undefined) return Array.from(this.#deadLetters.values(), copyLetter);
    const letter = this.#deadLetters.get(messageId);
    return letter ? [copyLetter(letter)] : [];
  }
}

function copyEntry(entry: Entry): Entry {
  return {
    ...entry,
    input: entry.input && { ...entry.input },
    sends: entry.sends.map((send) => ({ ...send })),
    timers: entry.timers.map((timer) => ({ ...timer })),
    cancelled: [...entry.cancelled],
  };
}

function copyLetter(letter: StoredDeadLetter): StoredDeadLetter {
  return { ...letter, message: { ...letter.message } };
}
