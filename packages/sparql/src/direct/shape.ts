import type { BaseQuad, Term } from '@rdfjs/types';
import { isExact } from '../pushdown/candidates.js';

/** The comparisons of a filter, each with the results of `compareValues` that satisfy it. */
export const COMPARISONS: Readonly<Record<string, (order: number) => boolean>> = {
  '=': (order) => order === 0,
  '!=': (order) => order !== 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

/** The expressions that are evaluated directly. */
export type Expression =
  | { subType: 'term'; term: Term }
  | { subType: 'operator'; operator: string; args: Expression[] }
  | { subType: 'existence'; not: boolean; input: Patterns };

/** A COUNT or a SUM. */
export interface Aggregate {
  aggregator: string;
  distinct: boolean;
  /** It has no term in `COUNT(*)`. */
  expression: { subType: string; term?: Term };
  variable: Term;
}

/** Triple patterns, in the default graph. */
export interface Patterns {
  type: 'bgp';
  patterns: BaseQuad[];
}

/** The part of the SPARQL algebra that is evaluated directly. */
export type Step =
  | Patterns
  | { type: 'filter'; input: Step; expression: Expression }
  | { type: 'extend'; input: Step; variable: Term; expression: Expression & { subType: 'term' } }
  | { type: 'group'; input: Step; variables: Term[]; aggregates: Aggregate[] }
  | { type: 'orderby'; input: Step; expressions: Expression[] }
  | { type: 'project'; input: Step; variables: Term[] }
  | { type: 'distinct'; input: Step }
  | { type: 'slice'; input: Step; start: number; length?: number };

/** Whether a query is a SELECT that keeps to `Step`. */
export function isDirect(query: unknown): query is Step {
  let step = query as Step;
  while (step.type === 'slice' || step.type === 'distinct') step = step.input;
  return step.type === 'project' && isBody(step.input);
}

/** The variable that an expression is, or that it orders by. */
export function variableOf(expression: Expression | undefined): string | undefined {
  if (expression?.subType === 'operator')
    return expression.operator === 'desc' ? variableOf(expression.args[0]) : undefined;
  return expression?.subType === 'term' && expression.term.termType === 'Variable'
    ? expression.term.value
    : undefined;
}

function isBody(step: Step): boolean {
  switch (step.type) {
    case 'bgp':
      return step.patterns.every(({ subject, predicate, object }) =>
        [subject, predicate, object].every((term) => term.termType === 'Variable' || isExact(term)),
      );
    case 'filter':
      return isTest(step.expression) && isBody(step.input);
    case 'extend':
      return variableOf(step.expression) !== undefined && isBody(step.input);
    case 'group':
      return step.aggregates.every(isAggregate) && isBody(step.input);
    case 'orderby':
      return step.expressions.every((each) => variableOf(each) !== undefined) && isBody(step.input);
    default:
      return false;
  }
}

function isTest(expression: Expression): boolean {
  if (expression.subType === 'existence') return expression.input.type === 'bgp' && isBody(expression.input);
  if (expression.subType !== 'operator') return false;
  const { operator, args } = expression;
  if (Object.hasOwn(COMPARISONS, operator)) return args.every(({ subType }) => subType === 'term');
  return ['&&', '||', '!'].includes(operator) && args.every(isTest);
}

function isAggregate({ aggregator, distinct, expression }: Aggregate): boolean {
  if (expression.subType === 'wildcard') return aggregator === 'count' && !distinct;
  return (aggregator === 'count' || aggregator === 'sum') && expression.term?.termType === 'Variable';
}
