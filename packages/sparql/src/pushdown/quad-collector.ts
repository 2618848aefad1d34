import type { Quad, Term } from '@rdfjs/types';
import { type QuadPattern, type QuadSource, quadLine, termKey } from '@vertep/rdf';
import { QueryError } from '../query/errors.js';
import type { TermSet } from './candidates.js';

/** The places of a quad. */
export const PLACES = ['subject', 'predicate', 'object', 'graph'] as const;

/** The terms allowed in each place of a quad. An absent place allows any. */
export type Selection = { [Place in (typeof PLACES)[number]]?: TermSet | undefined };

/** Past this many subjects or graphs, one scan may be cheaper than a look-up for each. */
export const MAX_LOOKUPS = 1000;

/** About how many quads a scan gives in the time of one look-up. */
const QUADS_PER_LOOKUP = 10;

/** Well under the longest string that an engine can hold, and under what the evaluator has memory for. */
const MAX_CHARACTERS = 400_000_000;

/** Fetches quads for one query, and holds them as lines of N-Quads. */
export class QuadCollector {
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

  /** The selected quads. Sources index subjects and graphs, so only those are asked for one by one. */
  async *#select(selection: Selection): AsyncIterable<Quad[]> {
    if (PLACES.some((place) => selection[place]?.size === 0)) return;
    const pattern: QuadPattern = {};
    for (const place of PLACES) {
      if (selection[place]?.size === 1) pattern[place] = selection[place].values().next().value as Term;
    }
    const count = (place: 'subject' | 'graph'): number => selection[place]?.size ?? Infinity;
    const place = count('graph') <= count('subject') ? 'graph' : 'subject';
    const terms = selection[place];
    const scanned =
      terms && terms.size > MAX_LOOKUPS && (await this.#tryScan(pattern, selection, terms.size));
    if (scanned) return yield scanned;
    const patterns = terms
      ? Array.from(terms.values(), (term) => ({ ...pattern, [place]: term }))
      : [pattern];
    for (const each of patterns) {
      for await (const page of this.#source.match(each)) yield selected(page, selection);
    }
  }

  /**
   * The size of the source is unknown, so a scan is given up once it has cost what the look-ups would. Nothing of
   * it is then kept: an actor that changed before its look-up would show both its states.
   */
  async #tryScan(pattern: QuadPattern, selection: Selection, lookUps: number): Promise<Quad[] | undefined> {
    const pages: Quad[][] = [];
    let budget = lookUps * QUADS_PER_LOOKUP;
    let room = this.#maxQuads;
    for await (const page of this.#source.match(pattern)) {
      const quads = selected(page, selection);
      if ((budget -= page.length) < 0 || (room -= quads.length) < 0) return undefined;
      pages.push(quads);
    }
    return pages.flat();
  }

  #keep(quad: Quad): void {
    const line = quadLine(quad);
    if (this.#lines.has(line)) return;
    this.#lines.add(line);
    this.#characters += line.length;
    if (this.#lines.size > this.#maxQuads) throw tooLarge(`${this.#maxQuads} quads`, ', or raise maxQuads');
    if (this.#characters > MAX_CHARACTERS) throw tooLarge(`${MAX_CHARACTERS} characters`, '');
  }
}

function selected(page: readonly Quad[], selection: Selection): Quad[] {
  return page.filter((quad) => PLACES.every((place) => selection[place]?.has(termKey(quad[place])) ?? true));
}

function tooLarge(amount: string, otherAdvice: string): QueryError {
  return new QueryError(
    'query-too-large',
    `The query would load more than ${amount}. Name a graph, a subject or a predicate in each pattern ` +
      `(LIMIT and FILTER apply only after loading), use find() to list actors by state, ` +
      `or project the store to a SPARQL endpoint${otherAdvice}.`,
  );
}
