import type { Term } from '@rdfjs/types';
import type { Operation } from '../query/algebra.js';
import { allowedFor, type Candidates, type TermSet } from './candidates.js';
import { MAX_LOOKUPS } from './quad-reader.js';

/** Where patterns are matched: the name after GRAPH, or else the graphs after FROM, or else everywhere. */
export interface Scope {
  name?: Term;
  from?: TermSet | undefined;
}

/** One of the things that a join joins. */
export interface Conjunct {
  operation: Operation;
  scope: Scope;
}

const UNKNOWN_COST = 4;

/** The graphs that a scope can stand for. Undefined means any. */
export function graphsOf({ name, from }: Scope, known: Candidates): TermSet | undefined {
  return name ? allowedFor(name, known) : from;
}

/** Flattens joins, GRAPH blocks and lists of triples, whose parts may be fetched in any order. */
export function conjunctsOf(operation: Operation, scope: Scope): Conjunct[] {
  switch (operation.type) {
    case 'join':
      return operation.input.flatMap((part) => conjunctsOf(part, scope));
    case 'graph':
      return conjunctsOf(operation.input, { name: operation.name });
    case 'bgp':
      if (operation.patterns.length === 0) return [{ operation: { type: 'nop' }, scope }];
      return operation.patterns.map(({ subject, predicate, object }) => ({
        operation: { type: 'pattern', subject, predicate, object },
        scope,
      }));
    default:
      return [{ operation, scope }];
  }
}

/** Takes out the conjunct that is likely to match least, since what it binds narrows the rest. */
export function takeCheapest(conjuncts: Conjunct[], known: Candidates): Conjunct {
  const costs = conjuncts.map((conjunct) => costOf(conjunct, known));
  return conjuncts.splice(costs.indexOf(Math.min(...costs)), 1)[0]!;
}

function costOf({ operation, scope }: Conjunct, known: Candidates): number {
  const cheapestIn = (part: Operation): number =>
    Math.min(...conjunctsOf(part, scope).map((conjunct) => costOf(conjunct, known)));
  switch (operation.type) {
    case 'values':
      return 0;
    case 'pattern': {
      const count = (term: Term): number => allowedFor(term, known)?.size ?? Infinity;
      const lookups = Math.min(count(operation.subject), graphsOf(scope, known)?.size ?? Infinity);
      if (lookups <= MAX_LOOKUPS) return 1 + lookups / (MAX_LOOKUPS + 1);
      if (count(operation.predicate) > 1) return UNKNOWN_COST + 1;
      if (count(operation.object) === Infinity) return UNKNOWN_COST;
      // A class has many members, so any other object narrows more.
      return operation.predicate.value.endsWith('#type') ? 3 : 2;
    }
    case 'filter':
    case 'extend':
      return cheapestIn(operation.input);
    case 'leftjoin':
    case 'minus':
      return cheapestIn(operation.input[0]);
    case 'union':
      return Math.max(...operation.input.map(cheapestIn));
    default:
      return UNKNOWN_COST + 2;
  }
}
