export { SparqlEndpoint, type SparqlEndpointOptions } from './sparql-endpoint.js';
export { OxigraphStore, type OxigraphStoreOptions } from './oxigraph-store.js';
