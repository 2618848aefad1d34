import type { Quad, Term } from '@rdfjs/types';
import { type QuadPattern, type QuadSource, termKey } from '@vertep/rdf';
import { QueryError } from '../query/errors.js';
import type { TermSet } from './candidates.js';

/** The places of a quad. */
export const PLACES = ['subject', 'predicate', 'object', 'graph'] as const;

/** The terms allowed in each place of a quad. An absent place allows any. */
export type Selection = { [Place in (typeof PLACES)[number]]?: TermSet | undefined };

/** Past this many subjects or graphs, one scan may be cheaper than a look-up for each. */
export const MAX_LOOKUPS = 200;

/** About how many quads a scan gives in the time of one look-up. */
const QUADS_PER_LOOKUP = 50;

/** The selected quads. Sources index subjects and graphs, so only those are asked for one by one. */
export async function* readQuads(
  source: QuadSource,
  selection: Selection,
  maxQuads: number,
): AsyncIterable<Quad[]> {
  if (PLACES.some((place) => selection[place]?.size === 0)) return;
  const pattern: QuadPattern = {};
  for (const place of PLACES) {
    if (selection[place]?.size === 1) pattern[place] = selection[place].values().next().value as Term;
  }
  const isSelected = testOf(selection, pattern);
  const count = (place: 'subject' | 'graph'): number => selection[place]?.size ?? Infinity;
  const place = count('graph') <= count('subject') ? 'graph' : 'subject';
  const terms = selection[place];
  if (terms && terms.size > MAX_LOOKUPS) {
    const subjects = selection.subject && Array.from(selection.subject.values(), ({ value }) => value);
    const scanned = await tryScan(
      source.match({ ...pattern, subjects }),
      isSelected,
      terms.size * QUADS_PER_LOOKUP,
      maxQuads,
    );
    if (scanned) return yield* scanned;
  }
  const patterns = terms ? Array.from(terms.values(), (term) => ({ ...pattern, [place]: term })) : [pattern];
  for (const each of patterns) {
    for await (const page of source.match(each)) yield page.filter(isSelected);
  }
}

/** The refusal of a query that would load too much. */
export function tooLarge(amount: number, unit: 'quads' | 'characters'): QueryError {
  return new QueryError(
    'query-too-large',
    `The query would load more than ${amount} ${unit}. Name a graph, a subject or a predicate in each pattern ` +
      `(LIMIT and FILTER apply only after loading), use find() to list actors by state or variable, ` +
      `or project the store to a SPARQL endpoint${unit === 'quads' ? ', or raise maxQuads' : ''}.`,
  );
}

/**
 * The size of the source is unknown, so a scan is given up once it has cost what the look-ups would. Nothing of
 * it is then kept: an actor that changed before its look-up would show both its states.
 */
async function tryScan(
  scan: AsyncIterable<readonly Quad[]>,
  isSelected: (quad: Quad) => boolean,
  budget: number,
  room: number,
): Promise<Quad[][] | undefined> {
  const pages: Quad[][] = [];
  for await (const page of scan) {
    const quads = page.filter(isSelected);
    if ((budget -= Math.max(page.length, QUADS_PER_LOOKUP)) < 0 || (room -= quads.length) < 0)
      return undefined;
    pages.push(quads);
  }
  return pages;
}

function testOf(selection: Selection, pattern: QuadPattern): (quad: Quad) => boolean {
  const tests = PLACES.flatMap((place) => {
    const [terms, only] = [selection[place], pattern[place]];
    if (only?.termType === 'NamedNode') return (quad: Quad) => only.equals(quad[place]);
    return terms ? (quad: Quad) => terms.has(termKey(quad[place])) : [];
  });
  return (quad) => tests.every((test) => test(quad));
}
