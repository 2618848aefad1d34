import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { NamedNode } from '@rdfjs/types';
import { VT_NAMESPACE } from '@vertep/core';
import { namedNode } from './terms.js';

const LONGEST_ID_IN_IRI = 1024;

/** `rdf:type`. */
export const RDF_TYPE: NamedNode = namedNode('http://www.w3.org/1999/02/22-rdf-syntax-ns#type');

/** A term of the vocabulary, such as `vt('inState')`. */
export function vt(name: string): NamedNode {
  return namedNode(VT_NAMESPACE + name);
}

/** The IRI of a state in one version of a chart: `<version>#s.<id>`, with the id percent-encoded. */
export function stateIri(version: string, id: string): string {
  return `${version}#${stateName(id)}`;
}

/**
 * The last part of a state's IRI. A very long id is replaced by its hash, since every statement about the
 * state repeats it, and so is one with half a surrogate pair, which has no percent-encoding.
 */
export function stateName(id: string): string {
  if (id.length <= LONGEST_ID_IN_IRI && !/\p{Surrogate}/u.test(id)) return `s.${encodeURIComponent(id)}`;
  return `s.sha256:${bytesToHex(sha256(utf8ToBytes(JSON.stringify(id))))}`;
}
