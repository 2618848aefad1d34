const C1 = 0x239b961b;
const C2 = 0xab0e9789 | 0;
const C3 = 0x38b34ae5;
const C4 = 0xa1e38b93 | 0;

/** Austin Appleby's MurmurHash3 x86_128, fed with little-endian words of 32 bits. */
export class Murmur3 {
  /** After `end`, the four words of the hash. */
  h1 = 0;
  h2 = 0;
  h3 = 0;
  h4 = 0;
  /** The words of a block that is not yet full. */
  #k1 = 0;
  #k2 = 0;
  #k3 = 0;
  #words = 0;

  begin(seed: number): void {
    this.h1 = this.h2 = this.h3 = this.h4 = seed | 0;
    this.#words = 0;
  }

  word(word: number): void {
    const place = this.#words++ & 3;
    if (place === 0) this.#k1 = word;
    else if (place === 1) this.#k2 = word;
    else if (place === 2) this.#k3 = word;
    else this.#block(word);
  }

  #block(k4: number): void {
    let { h1, h2, h3, h4 } = this;
    h1 = (Math.imul(rotate(h1 ^ scramble(this.#k1, C1, 15, C2), 19) + h2, 5) + 0x561ccd1b) | 0;
    h2 = (Math.imul(rotate(h2 ^ scramble(this.#k2, C2, 16, C3), 17) + h3, 5) + 0x0bcaa747) | 0;
    h3 = (Math.imul(rotate(h3 ^ scramble(this.#k3, C3, 17, C4), 15) + h4, 5) + (0x96cd1c35 | 0)) | 0;
    h4 = (Math.imul(rotate(h4 ^ scramble(k4, C4, 18, C1), 13) + h1, 5) + 0x32ac3b17) | 0;
    this.h1 = h1;
    this.h2 = h2;
    this.h3 = h3;
    this.h4 = h4;
  }

  /** Ends the input, after the last `bytes` of it, up to three, that fill no word and are in `rest`. */
  end(rest: number = 0, bytes: number = 0): void {
    const place = this.#words & 3;
    const length = this.#words * 4 + bytes;
    let h1 = this.h1 ^ scramble(place > 0 ? this.#k1 : rest, C1, 15, C2) ^ length;
    let h2 = this.h2 ^ scramble(place > 1 ? this.#k2 : place === 1 ? rest : 0, C2, 16, C3) ^ length;
    let h3 = this.h3 ^ scramble(place > 2 ? this.#k3 : place === 2 ? rest : 0, C3, 17, C4) ^ length;
    let h4 = this.h4 ^ scramble(place === 3 ? rest : 0, C4, 18, C1) ^ length;
    h1 = (h1 + h2 + h3 + h4) | 0;
    h2 = avalanche((h2 + h1) | 0);
    h3 = avalanche((h3 + h1) | 0);
    h4 = avalanche((h4 + h1) | 0);
    this.h1 = h1 = (avalanche(h1) + h2 + h3 + h4) | 0;
    this.h2 = (h2 + h1) | 0;
    this.h3 = (h3 + h1) | 0;
    this.h4 = (h4 + h1) | 0;
  }
}

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

function scramble(word: number, first: number, bits: number, second: number): number {
  return Math.imul(rotate(Math.imul(word, first), bits), second);
}

function avalanche(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}
