import type { Quad } from '@rdfjs/types';
import type { QueryOptions, QueryResult } from './query.js';

/** What a graph store can hold. */
export interface GraphCapabilities {
  /** Whether it has RDF 1.2 triple terms. Without them, statements about statements are reified. */
  rdf12: boolean;
}

/** Answers SPARQL queries. The default graph is the union of all graphs. */
export interface Queryable {
  query(sparql: string, options?: QueryOptions): Promise<QueryResult>;
}

/** Takes quads in and answers SPARQL. It promises no compare-and-set. */
export interface GraphStore extends Queryable {
  readonly graphCapabilities: GraphCapabilities;
  insertQuads(quads: readonly Quad[]): Promise<void>;
  removeQuads(quads: readonly Quad[]): Promise<void>;
  clearGraph(graph: string): Promise<void>;
  /** Clears graphs and inserts quads, for a store that can do so with fewer calls or no empty moment between. */
  replaceGraphs?(graphs: readonly string[], quads: readonly Quad[]): Promise<void>;
}
