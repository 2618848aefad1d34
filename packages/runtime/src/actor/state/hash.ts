import type { WriteSink } from '@vertep/core';
import { codeUnitAt } from '@vertep/primitives';
import { Murmur3 } from './murmur3.js';

const BASE64URL = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_', (c) =>
  c.charCodeAt(0),
);

const numberBytes = new DataView(new ArrayBuffer(8));
/** Hashes that are finished, kept so that a turn allocates none. */
const spare: Hash[] = [];

/**
 * The first 64 bits of MurmurHash3 x86_128 over texts and numbers. It guards against accidents, not attackers, and
 * runs on every turn, where SHA-256 would cost more than the macrostep. It is part of the stored format.
 */
export class Hash implements WriteSink {
  readonly #murmur = new Murmur3();

  static begin(): Hash {
    const hash = spare.pop() ?? new Hash();
    hash.#murmur.begin(0);
    return hash;
  }

  /** Adds the length, or −1 for no text, and then the UTF-16 code units, padded to a whole word. */
  text(text: string | undefined): this {
    const murmur = this.#murmur;
    const length = text?.length ?? -1;
    murmur.word(length);
    let i = 1;
    for (; i < length; i += 2) murmur.word(codeUnitAt(text!, i - 1) | (codeUnitAt(text!, i) << 16));
    if (i === length) murmur.word(codeUnitAt(text!, i - 1));
    return this;
  }

  texts(texts: readonly string[]): this {
    this.#murmur.word(texts.length);
    for (const text of texts) this.text(text);
    return this;
  }

  /** Adds the eight bytes of a double. Engines differ in the bytes of NaN, so it has its own. */
  number(value: number): this {
    numberBytes.setFloat64(0, value, true);
    const isNumber = !Number.isNaN(value);
    this.#murmur.word(isNumber ? numberBytes.getInt32(0, true) : -1);
    this.#murmur.word(isNumber ? numberBytes.getInt32(4, true) : -1);
    return this;
  }

  /** Gives eleven base64url characters. The hash must not be used afterwards. */
  finish(): string {
    const murmur = this.#murmur;
    murmur.end();
    spare.push(this);
    return textOfBits(murmur.h1, murmur.h2);
  }
}

/** Two words as eleven base64url characters. */
export function textOfBits(a: number, b: number): string {
  const at = (bits: number): number => BASE64URL[bits & 63]!;
  // prettier-ignore
  return String.fromCharCode(
      at(a), at(a >>> 6), at(a >>> 12), at(a >>> 18), at(a >>> 24),
      at(b), at(b >>> 6), at(b >>> 12), at(b >>> 18), at(b >>> 24),
      at(((a >>> 30) << 4) | ((b >>> 30) << 2)),
    );
}
