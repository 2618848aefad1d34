import type { PatternMatcher } from './patterns.js';
import { COMPARISONS, type Expression } from './shape.js';
import { keysOf, NotDirect, pick, rowsOf, sharedNames, type Table } from './table.js';
import { compareValues, constantValue, type Value, valueOf } from './values.js';

/** SPARQL has three outcomes of a test. Undefined is an error, which a filter takes as false. */
type Outcome = boolean | undefined;

/** The solutions that pass a test. Each side of an `&&` narrows what the next must look up. */
export async function filter(table: Table, test: Expression, matcher: PatternMatcher): Promise<Table> {
  if (test.subType === 'operator' && test.operator === '&&') {
    for (const part of test.args) table = await filter(table, part, matcher);
    return table;
  }
  const outcomes = await outcomesOf(table, test, matcher);
  return pick(
    table,
    rowsOf(table).filter((row) => outcomes[row]),
  );
}

async function outcomesOf(table: Table, test: Expression, matcher: PatternMatcher): Promise<Outcome[]> {
  if (test.subType === 'term') throw new NotDirect();
  if (test.subType === 'existence') {
    const inner = await matcher.solve(test.input, table);
    const names = sharedNames(table, inner);
    const existing = new Set(keysOf(inner, names));
    return keysOf(table, names).map((key) => existing.has(key) !== test.not);
  }
  const { operator, args } = test;
  if (Object.hasOwn(COMPARISONS, operator)) {
    const [left, right] = args.map((operand) => valuesOf(table, operand, matcher));
    return rowsOf(table).map((row) => compare(operator, left!(row), right!(row)));
  }
  const parts: Outcome[][] = [];
  for (const part of args) parts.push(await outcomesOf(table, part, matcher));
  if (operator === '!') return parts[0]!.map((outcome) => (outcome === undefined ? undefined : !outcome));
  const decisive = operator === '||';
  return rowsOf(table).map((row) => {
    if (parts.some((part) => part[row] === decisive)) return decisive;
    return parts.some((part) => part[row] === undefined) ? undefined : !decisive;
  });
}

function valuesOf(table: Table, operand: Expression, { terms }: PatternMatcher): (row: number) => Value {
  if (operand.subType !== 'term') throw new NotDirect();
  if (operand.term.termType !== 'Variable') {
    const value = constantValue(operand.term);
    return () => value;
  }
  const column = table.columns.get(operand.term.value);
  if (!column) throw new NotDirect();
  return (row) => valueOf(terms.terms[column[row]!]!);
}

function compare(operator: string, a: Value, b: Value): Outcome {
  const order = compareValues(a, b);
  if (operator === '=' || operator === '!=') return COMPARISONS[operator]!(order ?? 1);
  // The standard gives these no order, and engines differ in what they make of that.
  if (order !== undefined && (a.kind === 'iri' || a.kind === 'boolean')) throw new NotDirect();
  return order === undefined ? undefined : COMPARISONS[operator]!(order);
}
