import { statSync } from 'node:fs';
import { KeyFilter } from './key-filter.js';

/** A filter takes a byte for each key that it has room for. A file with too many for this has none. */
const MOST_KEYS = 32 * 1024 * 1024;
const FEWEST_KEYS = 256 * 1024;
const FEWEST_BYTES_PER_ENTRY = 100;

/** What a look-up has read of the keys of entries. Each list is numbers with commas between. */
export interface KeyNews {
  /** The last entry that the index in the file covers. */
  indexed: number;
  /** The id, actor and key of entries after that one. */
  recent: string | null;
  /** The next keys of the index, in order. */
  scanned: string | null;
}

/**
 * What a process knows of the message keys of a file's entries. It has those after the index exactly. It also has a
 * filter of all of them, which spares most look-ups a page of the index. Each look-up reads a few more of the index's
 * keys into the filter, so a process pays for it in proportion to its use.
 */
export class EntryKeys {
  readonly #path: string;
  /** Entry ids, by a mix of message key and actor. */
  readonly #recent = new Map<number, number | number[]>();
  #filter: KeyFilter | undefined;
  #isFilterOff = false;
  #lastIndexed = -1;
  #lastSeen = 0;
  #scannedTo: number | null = null;

  constructor(path: string) {
    this.#path = path;
  }

  get lastIndexed(): number {
    return this.#lastIndexed;
  }

  /** The last entry after the index that it knows. */
  get lastSeen(): number {
    return this.#lastSeen;
  }

  /** While the filter lacks some keys of the index, the key that they come after. */
  get scannedTo(): number | null {
    return this.#scannedTo;
  }

  /** False only if no entry had this key at the last `learn`. */
  mayHave(key: number): boolean {
    return this.#scannedTo !== null || (this.#filter?.mayHave(key) ?? true);
  }

  /** The entries after the index that may be of this key and actor. */
  recent(key: number, actorId: number): number | number[] {
    return this.#recent.get(mix(key, actorId)) ?? [];
  }

  /** Does without a filter from now on, so that look-ups read only their own pages of the index. */
  dropFilter(): void {
    this.#isFilterOff = true;
    this.#filter = undefined;
    this.#scannedTo = null;
  }

  learn({ indexed, recent, scanned }: KeyNews): void {
    const keys = numbersIn(scanned);
    for (const key of keys) this.#filter!.add(key);
    this.#scannedTo = keys.at(-1) ?? null;
    if (indexed !== this.#lastIndexed) this.#followIndex(indexed);
    const triples = numbersIn(recent);
    for (let i = 0; i < triples.length; i += 3)
      this.#addRecent(triples[i]!, triples[i + 1]!, triples[i + 2]!);
  }

  /** The index has grown. If it took in entries that were never seen here, the filter lacks them and starts again. */
  #followIndex(indexed: number): void {
    if (!this.#isFilterOff && (!this.#filter || this.#filter.isOverfull || indexed > this.#lastSeen)) {
      // An open file may have been moved. A filter that is too small only spares fewer reads.
      const bytes = statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0;
      const mostEntries = Math.min(indexed, bytes / FEWEST_BYTES_PER_ENTRY);
      const capacity = FEWEST_KEYS + 2 * mostEntries;
      this.#filter = capacity <= MOST_KEYS ? new KeyFilter(capacity) : undefined;
      this.#scannedTo = this.#filter && indexed > 0 ? Number.MIN_SAFE_INTEGER : null;
    }
    this.#recent.clear();
    this.#lastIndexed = this.#lastSeen = indexed;
  }

  #addRecent(entryId: number, actorId: number, key: number): void {
    this.#filter?.add(key);
    const mixed = mix(key, actorId);
    const others = this.#recent.get(mixed);
    if (typeof others === 'object') others.push(entryId);
    else this.#recent.set(mixed, others === undefined ? entryId : [others, entryId]);
    this.#lastSeen = Math.max(this.#lastSeen, entryId);
  }
}

/** The numbers in a list that SQLite has joined with commas. */
export function numbersIn(list: string | null): number[] {
  return list === null ? [] : (JSON.parse(`[${list}]`) as number[]);
}

function mix(key: number, actorId: number): number {
  return key ^ Math.imul(actorId, 0x9e3779b1);
}
