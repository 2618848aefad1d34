import { running } from './running.js';

/** `Math.random` for charts: the next number of this macrostep's sequence. */
export function random(): number {
  const { scope } = running;
  return (scope.random ??= generator(scope.seed))();
}

/** The sfc32 generator, seeded from text. Journals replay through it, so its output must never change. */
function generator(seed: string): () => number {
  let [a, b, c, counter] = [0x243f6a88, 0x13198a2e, 0x299f31d0, 1];
  const next = (): number => {
    const result = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return result >>> 0;
  };
  for (let index = 0; index < seed.length; index++) {
    c ^= Math.imul(seed.charCodeAt(index) + 1, 0x9e3779b1);
    next();
  }
  // Seeds differ mostly in their last characters, which these rounds spread through the whole state.
  for (let round = 0; round < 16; round++) next();
  return () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
}
