/** With this many keys to a word, about 4 in 100 absent keys pass. */
const KEYS_PER_WORD = 4;

/** A Bloom filter of 32-bit keys. The bits of a key share a word, so a test reads memory once. */
export class KeyFilter {
  readonly #words: Int32Array;
  #room: number;

  constructor(capacity: number) {
    this.#words = new Int32Array(Math.ceil(capacity / KEYS_PER_WORD));
    this.#room = capacity;
  }

  /** Whether it has more keys than it was made for, and so lets more absent ones pass. */
  get isOverfull(): boolean {
    return this.#room < 0;
  }

  add(key: number): void {
    this.#words[this.#wordOf(key)]! |= bitsOf(key);
    this.#room--;
  }

  /** False only for a key that was never added. */
  mayHave(key: number): boolean {
    return (bitsOf(key) & ~this.#words[this.#wordOf(key)]!) === 0;
  }

  #wordOf(key: number): number {
    return (key >>> 0) % this.#words.length;
  }
}

function bitsOf(key: number): number {
  const hash = Math.imul(key, 0x9e3779b1);
  return (1 << (hash >>> 27)) | (1 << (hash >>> 22)) | (1 << (hash >>> 17));
}
