import type { NamedNode } from '@rdfjs/types';
import { namedNode } from './terms.js';

/** The namespace of the vocabulary. */
export const VT = 'https://w3id.org/vertep/vt#';

/** `rdf:type`. */
export const RDF_TYPE: NamedNode = namedNode('http://www.w3.org/1999/02/22-rdf-syntax-ns#type');

/** A term of the vocabulary, such as `vt('inState')`. */
export function vt(name: string): NamedNode {
  return namedNode(VT + name);
}

/** The IRI of a state in one version of a chart: `<version>#s.<id>`, with the id percent-encoded. */
export function stateIri(version: string, id: string): string {
  return `${version}#${stateName(id)}`;
}

/** The last part of a state's IRI. */
export function stateName(id: string): string {
  return `s.${encodeURIComponent(id.replace(/\p{Surrogate}/gu, '\ufffd'))}`;
}
