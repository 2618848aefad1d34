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

/** As `didYouMean`, for IRIs. The segments that two of them share at either end do not count as likeness. */
export function didYouMeanIri(iri: string, candidates: Iterable<string>): string {
  const close = Array.from(candidates).filter((candidate) => {
    const [typed, other] = differingParts(iri, candidate);
    return didYouMean(typed, [other]) !== '';
  });
  return didYouMean(iri, close);
}

function differingParts(first: string, second: string): [string, string] {
  const [a, b] = [first.split(/([:/#])/), second.split(/([:/#])/)];
  while (a.length > 1 && b.length > 1 && a[0] === b[0]) for (const parts of [a, b]) parts.shift();
  while (a.length > 1 && b.length > 1 && a.at(-1) === b.at(-1)) for (const parts of [a, b]) parts.pop();
  return [a.join(''), b.join('')];
}
