import type { Term } from '@rdfjs/types';
import { termKey } from '@vertep/rdf';

/** Terms, by `termKey`. */
export type TermSet = ReadonlyMap<string, Term>;

/** For some variables, every value that each can have. A variable that is absent can have any, or none. */
export type Candidates = ReadonlyMap<string, TermSet>;

/** Nothing is known of any variable. */
export const UNRESTRICTED: Candidates = new Map();

const XSD_STRING = 'http://www.w3.org/2001/XMLSchema#string';

/**
 * Whether a term matches only its own spelling. The engine normalises other literals, so that `01` matches
 * `1`, and those must be left for it to compare.
 */
export function isExact(term: Term): boolean {
  if (term.termType === 'Literal')
    return term.datatype.value === XSD_STRING && !/[\uFFFD\p{Cs}]/u.test(term.value);
  return term.termType === 'NamedNode' || term.termType === 'BlankNode';
}

/** The terms as a set, or undefined if one is missing or is not exact. */
export function termSet(terms: Iterable<Term | undefined>): TermSet | undefined {
  const set = new Map<string, Term>();
  for (const term of terms) {
    if (!term || !isExact(term)) return undefined;
    set.set(termKey(term), term);
  }
  return set;
}

/** What can stand in a place of a pattern. Undefined means anything. */
export function allowedFor(term: Term, known: Candidates): TermSet | undefined {
  return term.termType === 'Variable' ? known.get(term.value) : termSet([term]);
}

/** What is known when both hold. Either set of a variable is sound, so the smaller is kept. */
export function both(a: Candidates, b: Candidates): Candidates {
  const merged = new Map(a);
  for (const [name, terms] of b) {
    if (terms.size < (merged.get(name)?.size ?? Infinity)) merged.set(name, terms);
  }
  return merged;
}

/** What is known when one or the other holds. */
export function either(a: Candidates, b: Candidates): Candidates {
  const merged = new Map<string, TermSet>();
  for (const [name, terms] of a) {
    const others = b.get(name);
    if (others) merged.set(name, new Map([...terms, ...others]));
  }
  return merged;
}
