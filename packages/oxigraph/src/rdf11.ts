import type { BaseQuad, NamedNode, Quad, Term } from '@rdfjs/types';
import { literal, namedNode, quad, RDF_TYPE } from '@vertep/rdf';
import { termText, type TimeSlice, tripleText } from '@vertep/sparql';

const rdf = (name: string): NamedNode => namedNode(`http://www.w3.org/1999/02/22-rdf-syntax-ns#${name}`);

/** Quads in RDF 1.1 that stand for quads in RDF 1.2. */
export interface Rdf11Form {
  quads: Quad[];
  /** For each triple term, inner ones first, the `rdf:Statement` that took its place. */
  statements: Quad[][];
}

/**
 * Puts an IRI in place of each triple term, and a datatype in place of each base direction. The IRI is a
 * hash of the triple, so that inserting a quad twice adds nothing and removing it finds it.
 */
export async function toRdf11(quads: readonly Quad[], slice: TimeSlice): Promise<Rdf11Form> {
  const statements: Quad[][] = [];
  const convert = async (term: Term, graph: Quad['graph']): Promise<Quad['object']> => {
    if (term.termType === 'Literal' && term.direction) {
      return literal(term.value, namedNode(`https://www.w3.org/ns/i18n#${term.language}_${term.direction}`));
    }
    if (term.termType !== 'Quad') return term as Quad['object'];
    const iri = await tripleIri(term);
    const statement = [quad(iri, RDF_TYPE, rdf('Statement'), graph)];
    for (const place of ['subject', 'predicate', 'object'] as const) {
      statement.push(quad(iri, rdf(place), await convert(term[place], graph), graph));
    }
    statements.push(statement);
    return iri;
  };
  const converted: Quad[] = [];
  for (const { subject, predicate, object, graph } of quads) {
    if (slice.isOver) await slice.next();
    const newSubject = (await convert(subject, graph)) as Quad['subject'];
    converted.push(quad(newSubject, predicate, await convert(object, graph), graph));
  }
  return { quads: converted, statements };
}

/** Updates that remove each `rdf:Statement` unless some quad still refers to it, outer ones first. */
export function statementRemovals({ statements }: Rdf11Form): string[] {
  return statements.toReversed().map((statement) => {
    const { subject, graph } = statement[0]!;
    const inGraph = (pattern: string): string =>
      graph.termType === 'DefaultGraph' ? pattern : `GRAPH ${termText(graph)} { ${pattern} }`;
    const own = inGraph(`${termText(subject)} ?p ?o`);
    const parts = ['type', 'subject', 'predicate', 'object'].map((name) => termText(rdf(name))).join(', ');
    const references = inGraph(`?s ?q ${termText(subject)}`);
    return `DELETE { ${own} } WHERE { ${own} FILTER (?p IN (${parts})) FILTER NOT EXISTS { ${references} } }`;
  });
}

async function tripleIri(triple: BaseQuad): Promise<NamedNode> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(tripleText(triple)));
  const hex = Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, '0')).join('');
  return namedNode(`urn:vertep:triple:sha256:${hex}`);
}
