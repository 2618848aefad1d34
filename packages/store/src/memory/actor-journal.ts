import type { Compaction, JournalStart } from '../deletion/deletion-store.js';
import type { UsageTally } from '../deletion/usage.js';
import type { Entry } from '../journal/entry.js';
import type { KnownMessage } from '../journal/journal-store.js';
import { ENTRY_PAGE_BYTES, entryLength } from '../journal/page-size.js';
import type { ActorWrite, Snapshot, StoredDeadLetter } from '../journal/write.js';
import { KeptIdTable } from './kept-id-table.js';

/** One actor's entries, snapshots and dead letters. Whatever goes in or out is copied. */
export class ActorJournal {
  readonly #entries: Entry[] = [];
  readonly #positions = new Map<string, number>();
  readonly #deadLetters = new Map<string, StoredDeadLetter>();
  readonly #deadLetterIds = new Set<string>();
  /** Newest first. */
  #snapshots: Snapshot[] = [];
  #compacted: { start: JournalStart; ids: KeptIdTable; receivers: Set<string> } | undefined;
  #type = '';
  #letterCount = 0;
  readonly generation: number;

  constructor(generation: number) {
    this.generation = generation;
  }

  get type(): string {
    return this.#type;
  }

  get letterCount(): number {
    return this.#letterCount;
  }

  get first(): number {
    return (this.#compacted?.start.snapshot.position ?? 0) + 1;
  }

  get head(): number {
    return this.first - 1 + this.#entries.length;
  }

  get start(): JournalStart | undefined {
    return structuredClone(this.#compacted?.start);
  }

  get receivers(): string[] {
    return Array.from(this.#compacted?.receivers ?? []);
  }

  get hasDeadLetters(): boolean {
    return this.#deadLetters.size > 0;
  }

  apply({ entries = [], changes, deadLetters = [], retireDeadLetters = [], snapshot }: ActorWrite): void {
    this.#type = changes?.[0]?.identity?.chartType ?? this.#type;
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
    this.#letterCount += deadLetters.length;
    for (const id of retireDeadLetters) this.#deadLetters.delete(id);
    if (snapshot) {
      const others = this.#snapshots.filter(({ position }) => position !== snapshot.position);
      this.#snapshots = [{ ...snapshot }, ...others].sort((a, b) => b.position - a.position).slice(0, 2);
    }
  }

  compact({ snapshot, note, ids, receivers, nowMs }: Compaction): void {
    for (const { input } of this.#entries.splice(0, snapshot.position + 1 - this.first))
      if (input) this.#positions.delete(input.messageId);
    const start = { snapshot: { ...snapshot }, note };
    this.#compacted = { ids: new KeptIdTable(), receivers: new Set(), ...this.#compacted, start };
    this.#compacted.ids.add(ids, nowMs);
    for (const receiver of receivers) this.#compacted.receivers.add(receiver);
    this.#snapshots = this.#snapshots.filter(({ position }) => position > snapshot.position);
  }

  measure(tally: UsageTally): void {
    const entryBytes = this.#entries.reduce((sum, entry) => sum + entryLength(entry), 0);
    if (this.head > 0)
      tally.addType({ type: this.#type, actors: 1, entries: this.#entries.length, entryBytes });
    tally.addPart('entries', entryBytes);
    for (const { body } of this.#allSnapshots()) tally.addPart('snapshots', body.length);
    for (const letter of this.#deadLetters.values())
      tally.addPart('dead letters', JSON.stringify(letter).length);
    for (const { stem } of this.#compacted?.ids.all() ?? []) tally.addPart('message ids', stem.length);
  }

  read(from: number, limit: number): Entry[] {
    const start = Math.max(from - this.first, 0);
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
    const position = this.#compacted?.ids.positionOf(messageId) ?? this.#positions.get(messageId);
    if (position !== undefined) return { as: 'entry', position };
    return this.#deadLetterIds.has(messageId) ? { as: 'dead-letter' } : undefined;
  }

  snapshot(atOrBefore: number): Snapshot | undefined {
    const snapshot = this.#allSnapshots().find(({ position }) => position <= atOrBefore);
    return snapshot && { ...snapshot };
  }

  deadLetters(messageId: string | undefined): StoredDeadLetter[] {
    if (messageId === undefined) return Array.from(this.#deadLetters.values(), copyLetter);
    const letter = this.#deadLetters.get(messageId);
    return letter ? [copyLetter(letter)] : [];
  }

  #allSnapshots(): Snapshot[] {
    if (!this.#compacted) return this.#snapshots;
    const { snapshot } = this.#compacted.start;
    return [...this.#snapshots.filter(({ position }) => position > snapshot.position), snapshot];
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
