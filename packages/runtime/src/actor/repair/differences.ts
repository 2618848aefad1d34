import { ValueError, encodeValue } from '@vertep/core';
import type { Difference } from '../../common/difference.js';

/** The repair entry keeps the differences, and must stay small. */
const MOST_DIFFERENCES = 100;
const LONGEST_VALUE = 200;

/** What a repair has found so far. */
export class Differences {
  /** What shows that the journal does not replay, of which there may be some in every entry. */
  readonly #inJournal: Difference[] = [];
  readonly #mended: Difference[] = [];
  #otherDigests: { first: number; count: number } | undefined;
  #leftOut = 0;

  get any(): boolean {
    return this.#otherDigests !== undefined || this.#inJournal.length + this.#mended.length > 0;
  }

  otherDigest(position: number): void {
    (this.#otherDigests ??= { first: position, count: 0 }).count++;
  }

  inJournal(position: number, message: string): void {
    this.#add(this.#inJournal, { position, message });
  }

  /** Notes where what the store holds has won over replay. */
  mended(position: number, message: string): void {
    this.#add(this.#mended, { position, message });
  }

  #add(list: Difference[], difference: Difference): void {
    if (list.length < MOST_DIFFERENCES / 2) list.push(difference);
    else this.#leftOut++;
  }

  toArray(): Difference[] {
    const list = [...this.#inJournal, ...this.#mended];
    if (this.#otherDigests) {
      const { first, count } = this.#otherDigests;
      const later = count > 1 ? `, and for ${count - 1} after it` : '';
      list.unshift({ position: first, message: `Replay gives another digest for this entry${later}.` });
    }
    list.sort((a, b) => a.position - b.position);
    if (this.#leftOut > 0)
      list.push({ position: list.at(-1)!.position, message: `${this.#leftOut} more are not listed.` });
    return list;
  }
}

/** A value, short enough for a message. */
export function shown(value: unknown): string {
  try {
    return value === undefined ? 'nothing' : brief(encodeValue(value));
  } catch (error) {
    if (error instanceof ValueError) return 'a value that has no text';
    throw error;
  }
}

export function brief(text: string): string {
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}
