import type { Term } from '@rdfjs/types';
import { messageOf } from '@vertep/core';
import { scalarLiteral, termText } from '@vertep/rdf';
import type { QueryOptions } from '@vertep/store';
import { QueryError } from './errors.js';
import { queryParser } from './parse.js';

/** The parts of a node of the syntax tree that binding looks at. */
interface SyntaxNode {
  type?: string;
  subType?: string;
  operator?: string;
  value?: unknown;
  variables?: SyntaxNode[];
  loc: { start: number; end: number };
}

/** One use of a variable: its node, the node that holds it, and the field that it is in. */
interface Use {
  name: string;
  node: SyntaxNode;
  parent: SyntaxNode;
  field: string;
}

/** Each parameter's term, as SPARQL writes it. */
export function parameterTexts(parameters: QueryOptions['parameters']): Map<string, string> {
  return new Map(Object.entries(parameters ?? {}).map(([name, value]) => [name, textOf(name, value)]));
}

/**
 * The query with a term in place of each use of a parameter. The parser finds the uses, and each term is
 * checked and escaped, so no value can change the shape of the query.
 */
export async function bindParameters(sparql: string, terms: ReadonlyMap<string, string>): Promise<string> {
  if (terms.size === 0) return sparql;
  const tree = (await queryParser()).syntaxTree(sparql) as SyntaxNode;
  // A subject that several triples share is in the tree once for each, but only one has a place in the text.
  const uses = [...usesIn(tree, tree, '')].filter(({ name, node }) => terms.has(name) && 'start' in node.loc);
  const usedNames = new Set(uses.map(({ name }) => name));
  for (const name of terms.keys()) {
    if (!usedNames.has(name))
      throw refusal(name, 'is not in the query. Check its spelling, and leave out the ?');
  }
  const edits = uses.map((use) => editFor(use, terms, tree)).sort((a, b) => a.start - b.start);
  let bound = '';
  let copiedTo = 0;
  for (const { start, end, text } of edits) {
    bound += `${sparql.slice(copiedTo, start)} ${text} `;
    copiedTo = end;
  }
  return bound + sparql.slice(copiedTo);
}

function editFor(
  { name, node, parent, field }: Use,
  terms: ReadonlyMap<string, string>,
  root: SyntaxNode,
): { start: number; end: number; text: string } {
  const term = terms.get(name)!;
  if (parent.operator === 'bound') return { ...parent.loc, text: '(true)' };
  if (field === 'variable' || parent.subType === 'values') {
    throw refusal(name, 'is also given a value by the query, with AS or VALUES. Rename one of them');
  }
  if (field === 'variables' && parent.subType === 'select') {
    if (parent === root) return { ...node.loc, text: `(${term} AS ?${name})` };
    // The outer query has the term already, and could not select the name if this one did.
    if (parent.variables?.some(({ value }) => !terms.has(String(value)))) return { ...node.loc, text: '' };
    throw refusal(name, 'is all that a subquery selects. Use FILTER EXISTS instead');
  }
  const needsBrackets = field === 'groupings' || (field === 'expression' && parent.type === undefined);
  return { ...node.loc, text: needsBrackets ? `(${term})` : term };
}

function* usesIn(value: unknown, parent: SyntaxNode, field: string): Iterable<Use> {
  if (Array.isArray(value)) {
    for (const item of value) yield* usesIn(item, parent, field);
  } else if (typeof value === 'object' && value !== null) {
    const node = value as SyntaxNode;
    if (node.type === 'term' && node.subType === 'variable')
      yield { name: String(node.value), node, parent, field };
    else for (const [key, child] of Object.entries(node)) yield* usesIn(child, node, key);
  }
}

function textOf(name: string, value: unknown): string {
  const term = scalarLiteral(value) ?? (value as Term | undefined);
  if (!term || !isGround(term)) {
    throw refusal(name, 'must be a string, number, boolean, BigInt, valid date, IRI, literal or triple term');
  }
  try {
    return termText(term);
  } catch (cause) {
    throw new QueryError('query-parameter', `The parameter ${name} cannot be bound. ${messageOf(cause)}`, {
      cause,
    });
  }
}

/** A blank node in a query would act as a variable. */
function isGround(term: Term): boolean {
  if (term.termType === 'Quad') return [term.subject, term.predicate, term.object].every(isGround);
  return term.termType === 'NamedNode' || term.termType === 'Literal';
}

function refusal(name: string, problem: string): QueryError {
  return new QueryError('query-parameter', `The parameter ${name} ${problem}.`);
}
