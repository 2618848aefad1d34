export { termToNQuads, toNQuads } from './n-quads.js';
export { defaultGraph, literal, namedNode, quad, scalarLiteral, xsd } from './terms.js';
export { RDF_TYPE, stateIri, vt } from './vocabulary.js';
