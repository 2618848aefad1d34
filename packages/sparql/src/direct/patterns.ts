import type { BaseQuad, Term } from '@rdfjs/types';
import { type QuadSource, termKey } from '@vertep/rdf';
import { allowedFor, type Candidates, isExact, type TermSet } from '../pushdown/candidates.js';
import { conjunctsOf, takeCheapest } from '../pushdown/join-order.js';
import { readQuads, tooLarge } from '../pushdown/quad-reader.js';
import { Warnings } from '../pushdown/warnings.js';
import type { Patterns } from './shape.js';
import { joinAll, type Table, Terms, UNIT } from './table.js';
import { canonical } from './values.js';

type Pattern = Pick<BaseQuad, 'subject' | 'predicate' | 'object'>;

const PLACES = ['subject', 'predicate', 'object'] as const;
/** Well under the memory of a query's thread. */
const MAX_CHARACTERS = 400_000_000;

/** Matches triple patterns against a source, for one query. */
export class PatternMatcher {
  readonly terms = new Terms();
  readonly warnings = new Warnings();
  readonly #source: QuadSource;
  readonly #maxQuads: number;
  #quads = 0;
  #characters = 0;

  constructor(source: QuadSource, maxQuads: number) {
    this.#source = source;
    this.#maxQuads = maxQuads;
  }

  /** The solutions of some patterns, or at least those that agree with a solution of `outer`. */
  async solve(block: Patterns, outer: Table = UNIT): Promise<Table> {
    if (block.patterns.length === 0) return UNIT;
    const conjuncts = conjunctsOf(block, {});
    const known = new Map<string, TermSet>();
    const tables: Table[] = [];
    for (let table = outer; conjuncts.length > 0; tables.push(table)) {
      const wanted = conjuncts.flatMap(({ operation }) => variablesOf(operation as Pattern));
      for (const [name, column] of table.columns) {
        const terms = wanted.includes(name) && this.#termSet(column);
        if (terms) known.set(name, terms);
      }
      table = await this.#match(takeCheapest(conjuncts, known).operation as Pattern, known);
    }
    return joinAll(tables, this.#maxQuads);
  }

  /** A triple counts once for each graph that has it, however often the source repeats it. */
  async #match(pattern: Pattern, known: Candidates): Promise<Table> {
    const [subject, predicate, object] = PLACES.map((place) => allowedFor(pattern[place], known));
    const names = PLACES.map((place) =>
      pattern[place].termType === 'Variable' ? pattern[place].value : undefined,
    );
    const firstPlaces = names.map((name, place) => (name === undefined ? place : names.indexOf(name)));
    const columns = PLACES.map((): number[] => []);
    // Most statements are in the graph that their subject names, and take a cheaper key.
    const seen = new Set<string | number>();
    this.warnings.checkWanted(pattern.predicate, pattern.object);
    for await (const page of readQuads(this.#source, { subject, predicate, object }, this.#maxQuads)) {
      for (const quad of page) {
        const numbers = PLACES.map((place, at) =>
          names[at] === undefined ? 0 : this.#numberOf(quad[place]),
        );
        if (numbers[1] !== numbers[firstPlaces[1]!] || numbers[2] !== numbers[firstPlaces[2]!]) continue;
        const isCommon = names[1] === undefined && quad.graph.equals(quad.subject);
        const key = isCommon
          ? numbers[0]! + numbers[2]! * 2 ** 26
          : `${numbers.join()} ${termKey(quad.graph)}`;
        if (seen.size === seen.add(key).size) continue;
        if (++this.#quads > this.#maxQuads) throw tooLarge(this.#maxQuads, 'quads');
        for (let at = 0; at < PLACES.length; at++) columns[at]!.push(numbers[at]!);
        this.warnings.checkText(quad);
      }
    }
    const named = names.flatMap((name, place) =>
      name === undefined ? [] : [[name, columns[place]!] as const],
    );
    return { length: seen.size, columns: new Map(named) };
  }

  #numberOf(term: Term): number {
    const count = this.terms.terms.length;
    const number = this.terms.numberOf(canonical(term));
    if (number === count && (this.#characters += term.value.length) > MAX_CHARACTERS)
      throw tooLarge(MAX_CHARACTERS, 'characters');
    return number;
  }

  /** Undefined if the source may spell one of the terms otherwise. */
  #termSet(column: readonly number[]): TermSet | undefined {
    const set = new Map<string, Term>();
    for (const number of column) {
      const term = this.terms.terms[number]!;
      if (!isExact(term)) return undefined;
      set.set(termKey(term), term);
    }
    return set;
  }
}

function variablesOf(pattern: Pattern): string[] {
  return PLACES.flatMap((place) => (pattern[place].termType === 'Variable' ? pattern[place].value : []));
}
