import { distance } from 'fastest-levenshtein';

/** Comparing costs the product of two lengths, and nobody types a longer name by hand. */
const LONGEST_WORD = 128;

/** The end of a message that offers the candidate closest to a mistyped word, or '' if none is close. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  if (word.length > LONGEST_WORD) return '';
  const typed = word.normalize('NFKC').toLowerCase();
  let best: string | undefined;
  // Two swapped letters count as two edits.
  let bound = Math.max(word.length < 4 ? 1 : 2, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - word.length) >= bound) continue;
    const edits = distance(typed, candidate.normalize('NFKC').toLowerCase());
    if (edits < bound && edits < Math.max(word.length, candidate.length)) [best, bound] = [candidate, edits];
  }
  if (best === undefined) return '';
  const looksAlike = best.normalize() === word.normalize();
  return `; did you mean \`${best}\`${looksAlike ? ', whose accents are encoded differently' : ''}?`;
}
