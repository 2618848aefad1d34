import type { Quad } from '@rdfjs/types';
import { copyQuad, matchesPattern, termKey, type QuadPattern, type QuadSource } from '@vertep/rdf';

const PAGE_SIZE = 200;

/** Quads that were inserted as such, by graph and subject. Whatever goes in or out is copied. */
export class QuadTable implements QuadSource {
  readonly #graphs = new Map<string, Map<string, Map<string, Quad>>>();

  insert(quads: readonly Quad[]): void {
    for (const quad of quads) {
      mapIn(mapIn(this.#graphs, quad.graph.value), quad.subject.value).set(termKey(quad), copyQuad(quad));
    }
  }

  remove(quads: readonly Quad[]): void {
    for (const quad of quads)
      this.#graphs.get(quad.graph.value)?.get(quad.subject.value)?.delete(termKey(quad));
  }

  clear(graph: string): void {
    this.#graphs.delete(graph);
  }

  async *match(pattern: QuadPattern): AsyncIterable<Quad[]> {
    for (const graph of valuesAt(this.#graphs, pattern.graph?.value)) {
      for (const about of valuesAt(graph, pattern.subject?.value)) {
        const quads = [...about.values()];
        for (let start = 0; start < quads.length; start += PAGE_SIZE) {
          const page = quads.slice(start, start + PAGE_SIZE);
          yield page.filter((quad) => matchesPattern(quad, pattern)).map(copyQuad);
        }
      }
    }
  }
}

function mapIn<Value>(maps: Map<string, Map<string, Value>>, key: string): Map<string, Value> {
  let map = maps.get(key);
  if (!map) maps.set(key, (map = new Map()));
  return map;
}

/** The value at a key, or with no key all values. */
function valuesAt<Value>(map: Map<string, Value>, key: string | undefined): Value[] {
  if (key === undefined) return [...map.values()];
  return map.has(key) ? [map.get(key)!] : [];
}
