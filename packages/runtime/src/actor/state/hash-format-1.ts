import { codeUnitAt } from '@vertep/primitives';
import { textOfBits } from './hash.js';

/**
 * The hash of entries under rules 1, and of snapshots in format 1. Half of its 64 bits are constant, so it serves only
 * to check what is stored.
 */
export class Format1Hash {
  #low = 0x811c9dc5 | 0;
  #high = 0x27d4eb2f;

  add(text: string | undefined): this {
    const length = text?.length ?? -1;
    this.#mix(length);
    for (let i = 0; i < length; i++) this.#mix(codeUnitAt(text!, i));
    return this;
  }

  addAll(texts: readonly string[]): void {
    this.#mix(texts.length);
    for (const text of texts) this.add(text);
  }

  #mix(word: number): void {
    const low = Math.imul(this.#low ^ word, 0x9e3779b1);
    const high = Math.imul(this.#high + word + (low >>> 16), 0x85ebca77);
    this.#low = (low << 13) | (low >>> 19);
    this.#high = (high << 17) | (high >>> 15);
  }

  finish(): string {
    this.#mix(this.#high);
    this.#mix(this.#low);
    return textOfBits(this.#low, this.#high);
  }
}

/** The hash of a text. */
export function format1HashOf(text: string): string {
  return new Format1Hash().add(text).finish();
}
