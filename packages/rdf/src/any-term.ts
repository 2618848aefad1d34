import type { Quad, Term } from '@rdfjs/types';
import { defaultGraph, quad } from './quad.js';
import { literal, namedNode } from './terms.js';

/** Text that is the same for two terms, or quads, exactly if they are equal. */
export function termKey(term: Term): string {
  // Every other key has a space. An IRI that is its own key is quicker to look up.
  if (term.termType === 'NamedNode' && !term.value.includes(' ')) return term.value;
  if (term.termType === 'Quad') {
    return `Quad ${JSON.stringify([term.subject, term.predicate, term.object, term.graph].map(termKey))}`;
  }
  if (term.termType !== 'Literal') return `${term.termType} ${term.value}`;
  return `Literal ${term.datatype.value} ${term.language} ${term.direction ?? ''} ${term.value}`;
}

/** A copy that shares nothing mutable with the original, whichever library made that. */
export function copyQuad({ subject, predicate, object, graph }: Quad): Quad {
  return quad(copyTerm(subject), copyTerm(predicate), copyTerm(object), copyTerm(graph));
}

/** Like `copyQuad`, for any term. */
export function copyTerm<T extends Term>(term: T): T;
export function copyTerm(term: Term): Term {
  switch (term.termType) {
    case 'NamedNode':
      return namedNode(term.value);
    case 'Literal':
      return term.language
        ? languageLiteral(term.value, term.language, term.direction)
        : literal(term.value, namedNode(term.datatype.value));
    case 'Quad':
      return copyQuad(term as Quad);
    case 'DefaultGraph':
      return defaultGraph();
    default:
      return labelled(term.termType, term.value);
  }
}

/** A literal with a language and, in RDF 1.2, perhaps a base direction. */
export function languageLiteral(value: string, language: string, direction?: string | null): Term {
  if (!direction) return literal(value, language);
  const datatype = namedNode('http://www.w3.org/1999/02/22-rdf-syntax-ns#dirLangString');
  return Object.assign(literal(value, language), { direction, datatype }) as Term;
}

/** A blank node or a variable. */
export function labelled(termType: 'BlankNode' | 'Variable', value: string): Term {
  return { termType, value, equals: (other) => other?.termType === termType && other.value === value };
}
