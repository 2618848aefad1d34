export { chartFromQuads, readTurtle } from './chart/read.js';
export { chartVersion } from './chart/version.js';
export { chartToQuads, writeTurtle } from './chart/write.js';
export { termToNQuads, toNQuads } from './n-quads.js';
export { quadList } from './quad-list.js';
export { defaultGraph, literal, namedNode, quad, scalarLiteral, xsd } from './terms.js';
export { RDF_TYPE, stateIri, vt } from './vocabulary.js';
