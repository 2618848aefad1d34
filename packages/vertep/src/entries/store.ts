/**
 * For the author of a storage backend. `vertep/test-kit` has the cases that it must pass.
 * @module
 */
export { literal, quad, vt } from '@vertep/rdf';
export * from '@vertep/store';
// The store's own cannot answer queries.
export { MemoryStore } from '@vertep/sparql';
