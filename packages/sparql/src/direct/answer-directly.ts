// Oxigraph takes in about 100,000 quads a second, so loading is nearly all that a query over many actors costs.
// The commonest such queries only join, compare, count and sort, and are answered here without it.
import type { Term } from '@rdfjs/types';
import { type QuadSource, scalarLiteral } from '@vertep/rdf';
import type { QueryResult } from '@vertep/store';
import { filter } from './filter.js';
import { PatternMatcher } from './patterns.js';
import { type Aggregate, type Expression, isDirect, type Step, variableOf } from './shape.js';
import { groupsOf, NotDirect, pick, rowsOf, type Table, type Terms } from './table.js';
import { compareValues, valueOf } from './values.js';

/** The answer that Oxigraph would give, or undefined if it is needed. */
export async function answerDirectly(
  query: unknown,
  source: QuadSource,
  maxQuads: number,
): Promise<QueryResult | undefined> {
  if (!isDirect(query)) return undefined;
  const matcher = new PatternMatcher(source, maxQuads);
  try {
    const table = await evaluate(query, matcher);
    const columns = [...table.columns];
    const rows = rowsOf(table).map((row) =>
      Object.fromEntries(columns.map(([name, column]) => [name, matcher.terms.terms[column[row]!]!])),
    );
    return { form: 'select', variables: [...table.columns.keys()], rows, ...matcher.warnings.field };
  } catch (error) {
    if (error instanceof NotDirect) return undefined;
    throw error;
  }
}

async function evaluate(step: Step, matcher: PatternMatcher): Promise<Table> {
  if (step.type === 'bgp') return matcher.solve(step);
  const table = await evaluate(step.input, matcher);
  const { length, columns } = table;
  switch (step.type) {
    case 'filter':
      return filter(table, step.expression, matcher);
    case 'extend':
      return {
        length,
        columns: new Map(columns).set(step.variable.value, columnOf(table, step.expression.term.value)),
      };
    case 'group':
      return group(table, step.variables, step.aggregates, matcher.terms);
    case 'orderby':
      return sort(table, step.expressions, matcher.terms);
    case 'project':
      return project(table, step.variables);
    case 'distinct':
      return pick(
        table,
        Array.from(groupsOf(table, [...columns.keys()]).values(), ([first]) => first!),
      );
    default:
      return pick(table, rowsOf(table).slice(step.start, step.start + (step.length ?? length)));
  }
}

function columnOf({ columns }: Table, name: string): readonly number[] {
  const column = columns.get(name);
  if (!column) throw new NotDirect();
  return column;
}

function project(table: Table, variables: readonly Term[]): Table {
  return {
    length: table.length,
    columns: new Map(variables.map(({ value }) => [value, columnOf(table, value)])),
  };
}

function group(
  table: Table,
  variables: readonly Term[],
  aggregates: readonly Aggregate[],
  terms: Terms,
): Table {
  const names = variables.map(({ value }) => value);
  // Without GROUP BY there is one group, even of no solutions.
  const groups = names.length === 0 ? [rowsOf(table)] : [...groupsOf(table, names).values()];
  const columns = new Map(
    pick(
      project(table, variables),
      groups.map(([first]) => first!),
    ).columns,
  );
  for (const { aggregator, distinct, expression, variable } of aggregates) {
    const column = expression.term && columnOf(table, expression.term.value);
    const results = groups.map((rows) => {
      const all = column ? rows.map((row) => column[row]!) : rows;
      const numbers = distinct ? [...new Set(all)] : all;
      return terms.numberOf(scalarLiteral(aggregator === 'count' ? numbers.length : sum(numbers, terms)));
    });
    columns.set(variable.value, results);
  }
  return { length: groups.length, columns };
}

/** Of integers only, since a sum of doubles depends on their order. */
function sum(numbers: readonly number[], { terms }: Terms): bigint {
  return numbers.reduce((total, number) => {
    const { kind, value } = valueOf(terms[number]!);
    if (kind !== 'number' || (typeof value === 'number' && !Number.isInteger(value))) throw new NotDirect();
    return total + BigInt(value);
  }, 0n);
}

function sort(table: Table, expressions: readonly Expression[], { terms }: Terms): Table {
  const keys = expressions.map((expression) => {
    const values = columnOf(table, variableOf(expression)!).map((number) => valueOf(terms[number]!));
    if (values.some(({ kind }) => kind !== values[0]!.kind)) throw new NotDirect();
    return { values, sign: expression.subType === 'operator' ? -1 : 1 };
  });
  const compare = (a: number, b: number): number => {
    for (const { values, sign } of keys) {
      const order = compareValues(values[a]!, values[b]!);
      if (order) return sign * order;
    }
    return 0;
  };
  return pick(table, rowsOf(table).sort(compare));
}
