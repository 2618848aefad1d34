import type { BaseQuad, Term } from '@rdfjs/types';
import { VT_NAMESPACE } from '@vertep/core';
import { termToNQuads } from '../n-quads.js';
import { RDF_TYPE } from '../vocabulary.js';

/** What a graph says of one subject in the `vt:` vocabulary. */
export interface GraphNode {
  /** The subject, as N-Quads writes it. */
  label: string;
  classes: Set<string>;
  /** Distinct objects, by predicate name and then by their N-Quads form. */
  properties: Map<string, Map<string, Term>>;
}

/** Groups statements by subject. Those in other vocabularies, such as `rdfs:comment`, are left out. */
export function indexGraph(quads: Iterable<BaseQuad>): Map<string, GraphNode> {
  const nodes = new Map<string, GraphNode>();
  for (const { subject, predicate, object } of quads) {
    const isType = predicate.value === RDF_TYPE.value;
    const iri = (isType ? object : predicate).value;
    if (!iri.startsWith(VT_NAMESPACE)) continue;
    const name = iri.slice(VT_NAMESPACE.length);
    const label = termToNQuads(subject);
    const node: GraphNode = nodes.get(label) ?? { label, classes: new Set(), properties: new Map() };
    nodes.set(label, node);
    if (isType) node.classes.add(name);
    else
      node.properties.set(name, (node.properties.get(name) ?? new Map()).set(termToNQuads(object), object));
  }
  return nodes;
}

/** The objects of one predicate. */
export function objectsOf(node: GraphNode | undefined, predicate: string): Term[] {
  return [...(node?.properties.get(predicate)?.values() ?? [])];
}
