import { checkOptions, invalidArgument } from '@vertep/core';
import { QueryError } from '../errors.js';
import type { Operation } from '../pushdown/algebra.js';
import type { QueryOptions, QueryResult } from '../source.js';
import { checkBrackets, checkDepth } from './depth.js';
import { bindParameters } from './parameters.js';
import { queryParser } from './parse.js';

/** A query that has been checked, with its parameters bound. */
export interface PreparedQuery {
  sparql: string;
  form: QueryResult['form'];
  /** Whether it has FROM or FROM NAMED. If not, its default graph is the union of all graphs. */
  hasDataset: boolean;
}

/** Checks a query and binds its parameters. @throws QueryError for bad syntax, an update, SERVICE or too much depth. */
export async function prepareQuery(sparql: string, options: QueryOptions = {}): Promise<PreparedQuery> {
  return (await analyseQuery(sparql, options)).query;
}

/** Like `prepareQuery`, with the query's algebra. */
export async function analyseQuery(
  text: string,
  options: QueryOptions,
): Promise<{ query: PreparedQuery; algebra: Operation }> {
  checkOptions('query', options, ['parameters', 'maxQuads']);
  const { parameters, maxQuads = 0 } = options;
  if (typeof maxQuads !== 'number' || !(maxQuads >= 0))
    throw invalidArgument(`maxQuads must be a number of at least 0, not ${String(maxQuads)}.`);
  const sparql = await bindParameters(text, parameters);
  const algebra = (await queryParser()).algebra(sparql);
  checkBrackets(sparql);
  checkDepth(algebra);
  if (hasService(algebra)) {
    throw new QueryError(
      'query-unsupported',
      'SERVICE is not supported. Query the other endpoint separately.',
    );
  }
  return { query: { sparql, form: formOf(algebra), hasDataset: algebra.type === 'from' }, algebra };
}

function formOf(operation: Operation): QueryResult['form'] {
  if (operation.type === 'from' || operation.type === 'slice') return formOf(operation.input);
  if (operation.type === 'construct' || operation.type === 'describe') return 'construct';
  return operation.type === 'ask' ? 'ask' : 'select';
}

function hasService(node: unknown): boolean {
  if (typeof node !== 'object' || node === null) return false;
  return ('type' in node && node.type === 'service') || Object.values(node).some(hasService);
}
