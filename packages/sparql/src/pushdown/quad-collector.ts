import type { Quad } from '@rdfjs/types';
import { type QuadSource, quadLine, termKey } from '@vertep/rdf';
import type { TermSet } from './candidates.js';
import { readQuads, type Selection, tooLarge } from './quad-reader.js';
import { Warnings } from './warnings.js';

/** Well under the longest string that an engine can hold, and under what the evaluator has memory for. */
const MAX_CHARACTERS = 400_000_000;

/** Fetches quads for one query, and holds them as lines of N-Quads. */
export class QuadCollector {
  readonly warnings = new Warnings();
  readonly #source: QuadSource;
  readonly #maxQuads: number;
  readonly #lines = new Set<string>();
  #characters = 0;

  constructor(source: QuadSource, maxQuads: number) {
    this.#source = source;
    this.#maxQuads = maxQuads;
  }

  get nQuads(): string {
    return [...this.#lines].join('');
  }

  /** Keeps the selected quads, and shows each to `visit`. */
  async keepAll(selection: Selection, visit?: (quad: Quad) => void): Promise<void> {
    for await (const page of this.#select(selection)) {
      for (const quad of page) {
        this.#keep(quad);
        visit?.(quad);
      }
    }
  }

  /** Keeps one of the selected quads, and tells whether there was one. */
  async keepOne(selection: Selection): Promise<boolean> {
    for await (const [quad] of this.#select(selection)) {
      if (!quad) continue;
      this.#keep(quad);
      return true;
    }
    return false;
  }

  /** Keeps one quad of each graph, so that the engine knows that the graph exists. */
  async keepOnePerGraph(graphs: TermSet | undefined): Promise<void> {
    const seen = new Set<string>();
    for await (const page of this.#select({ graph: graphs })) {
      for (const quad of page) {
        if (!seen.has(termKey(quad.graph))) this.#keep(quad);
        seen.add(termKey(quad.graph));
      }
      if (seen.size === graphs?.size) return;
    }
  }

  #select(selection: Selection): AsyncIterable<Quad[]> {
    return readQuads(this.#source, selection, this.#maxQuads);
  }

  #keep(quad: Quad): void {
    const line = quadLine(quad);
    if (this.#lines.has(line)) return;
    this.#lines.add(line);
    this.warnings.checkText(quad);
    this.warnings.checkInteger(quad);
    this.#characters += line.length;
    if (this.#lines.size > this.#maxQuads) throw tooLarge(this.#maxQuads, 'quads');
    if (this.#characters > MAX_CHARACTERS) throw tooLarge(MAX_CHARACTERS, 'characters');
  }
}
