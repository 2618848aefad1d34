import type { Quad, Term } from '@rdfjs/types';
import { termKey } from './any-term.js';

/** Which quads a query needs. An absent part matches anything. */
export interface QuadPattern {
  subject?: Term | undefined;
  predicate?: Term | undefined;
  object?: Term | undefined;
  graph?: Term | undefined;
  /** A hint, which a source may pass over: only quads whose subject has one of these values are needed. */
  subjects?: readonly string[] | undefined;
}

/** Anything that can list quads by pattern. */
export interface QuadSource {
  /**
   * Gives at least the matching quads, in pages. It may give more, and repeats do no harm. Other work gets the
   * thread between pages, so make each in about a millisecond, even if it is then empty.
   */
  match(pattern: QuadPattern): AsyncIterable<readonly Quad[]>;
  /** Why `match` may have left out quads of a pattern that it has just read to the end, if it may. */
  warningFor?(pattern: QuadPattern): Promise<string | undefined>;
}

/** Whether a quad has every part that the pattern names. */
export function matchesPattern(candidate: Quad, { subject, predicate, object, graph }: QuadPattern): boolean {
  return (
    matches(candidate.predicate, predicate) &&
    matches(candidate.subject, subject) &&
    matches(candidate.object, object) &&
    matches(candidate.graph, graph)
  );
}

function matches(term: Term, wanted: Term | undefined): boolean {
  if (!wanted) return true;
  if (term.value !== wanted.value || term.termType !== wanted.termType) return false;
  return term.termType === 'NamedNode' || termKey(term) === termKey(wanted);
}
