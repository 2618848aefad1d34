import { type ActorWrite, type EntryRecord, FEED_PAGE_BYTES, entryLength } from '@vertep/store';

const MOST_ENTRIES = 16_384;

/** Names an entry by its address and position. */
export type EntryName = readonly [actor: string, position: number];

/**
 * Entries that this process has lately committed, in their order, so that a feed that keeps up need not read and decode
 * them again. It may lack any entry. It is off until a feed reads, and goes off again when the feed falls behind.
 */
export class RecentEntries {
  #records: EntryRecord[] | undefined;
  #length = 0;
  #erasures = 0;

  /** Takes the writes of one statement that has committed. */
  add(writes: readonly ActorWrite[]): void {
    if (!this.#records) return;
    for (const { actor, entries = [], changes } of writes) {
      for (let index = 0; index < entries.length; index++) {
        const entry = entries[index]!;
        this.#records.push({ kind: 'entry', actor, entry, change: changes?.[index], followsGap: false });
        this.#length += entryLength(entry);
      }
    }
    if (this.#records.length > MOST_ENTRIES || this.#length > FEED_PAGE_BYTES) this.#records = undefined;
  }

  /** Turns it on. It starts afresh after each erasure, since a name can then mean another entry. */
  keep(erasures: number): void {
    if (this.#records && erasures === this.#erasures) return;
    [this.#records, this.#length, this.#erasures] = [[], 0, erasures];
  }

  /** How many entries there are from this one on. */
  countFrom(first: EntryName): number {
    const start = this.#records?.findIndex((record) => isNamed(record, first)) ?? -1;
    return start < 0 ? 0 : this.#records!.length - start;
  }

  /**
   * The entries of a run of ids, given the first and the last of them. If those two are as far apart here as in the
   * file, no entry between them is lacking. They are forgotten, with all before them: the longer they are kept, the more
   * they cost the garbage collector.
   */
  take(first: EntryName, last: EntryName, count: number): EntryRecord[] | undefined {
    const records = this.#records ?? [];
    const start = records.findIndex((record) => isNamed(record, first));
    if (start < 0 || !isNamed(records[start + count - 1], last)) return undefined;
    this.#records = records.splice(start + count);
    this.#length = this.#records.reduce((sum, { entry }) => sum + entryLength(entry), 0);
    return records.slice(start);
  }
}

function isNamed(record: EntryRecord | undefined, [actor, position]: EntryName): boolean {
  return record?.entry.position === position && record.actor === actor;
}
