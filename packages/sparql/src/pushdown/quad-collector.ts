import type { Quad, Term } from '@rdfjs/types';
import { QueryError } from '../errors.js';
import type { QuadPattern, QuadSource } from '../source.js';
import { quadLine } from '../term-text.js';
import { termKey } from '../terms.js';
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

  async *#select(selection: Selection): AsyncIterable<Quad[]> {
    const isSelected = (quad: Quad): boolean =>
      PLACES.every((place) => selection[place]?.has(termKey(quad[place])) ?? true);
    for await (const page of fetchFrom(this.#source, selection)) yield page.filter(isSelected);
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

/** At least the selected quads. Sources index subjects and graphs, so only those are asked for one by one. */
async function* fetchFrom(source: QuadSource, selection: Selection): AsyncIterable<readonly Quad[]> {
  if (PLACES.some((place) => selection[place]?.size === 0)) return;
  const pattern: QuadPattern = {};
  for (const place of PLACES) {
    if (selection[place]?.size === 1) pattern[place] = selection[place].values().next().value as Term;
  }
  const count = (place: 'subject' | 'graph'): number => selection[place]?.size ?? Infinity;
  const place = count('graph') <= count('subject') ? 'graph' : 'subject';
  if (count(place) > MAX_LOOKUPS) {
    // The size of the source is unknown, so the scan is given up once it has cost what the look-ups would.
    let budget = count(place) * QUADS_PER_LOOKUP;
    for await (const page of source.match(pattern)) {
      yield page;
      if ((budget -= page.length) < 0) break;
    }
    if (budget >= 0) return;
  }
  for (const term of selection[place]!.values()) yield* source.match({ ...pattern, [place]: term });
}

function tooLarge(amount: string, otherAdvice: string): QueryError {
  return new QueryError(
    'query-too-large',
    `The query would load more than ${amount}. Name a graph, a subject or a predicate in each pattern ` +
      `(LIMIT and FILTER apply only after loading), use find() to list actors by state, ` +
      `or project the store to a SPARQL endpoint${otherAdvice}.`,
  );
}
