import type { Quad } from '@rdfjs/types';
import { quadList } from '@vertep/rdf';
import type { QueryOptions, QueryResult } from '@vertep/sparql';
import type { GraphCapabilities, GraphStore } from '@vertep/store';
import { insertions, removals, replacements, type UpdateRules } from './updates.js';

/** A graph store that is changed through SPARQL Update. */
export abstract class UpdatedStore implements GraphStore {
  readonly #rules: UpdateRules;
  readonly graphCapabilities: GraphCapabilities;

  protected constructor(rules: UpdateRules) {
    this.#rules = rules;
    this.graphCapabilities = { rdf12: rules.rdf12 };
  }

  async insertQuads(quads: readonly Quad[]): Promise<void> {
    await this.update(await insertions(quadList('insertQuads', quads), this.#rules));
  }

  async removeQuads(quads: readonly Quad[]): Promise<void> {
    await this.update(await removals(quadList('removeQuads', quads), this.#rules));
  }

  clearGraph(graph: string): Promise<void> {
    return this.replaceGraphs([graph], []);
  }

  async replaceGraphs(graphs: readonly string[], quads: readonly Quad[]): Promise<void> {
    await this.update(await replacements(graphs, quads, this.#rules));
  }

  abstract query(sparql: string, options?: QueryOptions): Promise<QueryResult>;

  /** Runs requests in order. */
  protected abstract update(requests: readonly string[]): Promise<void>;
}
