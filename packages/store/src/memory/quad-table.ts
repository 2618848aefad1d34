import type { Quad } from '@rdfjs/types';
import { copyQuad, matchesPattern, termKey, type QuadPattern, type QuadSource } from '@vertep/sparql';

/** Quads that were inserted as such, by graph. Whatever goes in or out is copied. */
export class QuadTable implements QuadSource {
  readonly #graphs = new Map<string, Map<string, Quad>>();

  insert(quads: readonly Quad[]): void {
    for (const quad of quads) {
      const graph = this.#graphs.get(quad.graph.value) ?? new Map<string, Quad>();
      this.#graphs.set(quad.graph.value, graph.set(termKey(quad), copyQuad(quad)));
    }
  }

  remove(quads: readonly Quad[]): void {
    for (const quad of quads) this.#graphs.get(quad.graph.value)?.delete(termKey(quad));
  }

  clear(graph: string): void {
    this.#graphs.delete(graph);
  }

  async *match(pattern: QuadPattern): AsyncIterable<Quad[]> {
    const graphs = pattern.graph ? [this.#graphs.get(pattern.graph.value)] : this.#graphs.values();
    for (const graph of graphs) {
      if (graph) yield [...graph.values()].filter((quad) => matchesPattern(quad, pattern)).map(copyQuad);
    }
  }
}
