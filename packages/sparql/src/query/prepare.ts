import type { QueryResult } from '@vertep/store';
import { QueryError } from './errors.js';
import type { Operation } from './algebra.js';
import { checkBrackets, checkDepth } from './depth.js';
import { bindParameters } from './parameters.js';
import { queryParser } from './parse.js';
import type { QueryRequest } from './request.js';

/** A query that has been checked, with its parameters bound. */
export interface PreparedQuery {
  sparql: string;
  form: QueryResult['form'];
  /** Whether it has FROM or FROM NAMED. If not, its default graph is the union of all graphs. */
  hasDataset: boolean;
}

/** A prepared query, with its algebra. */
export interface AnalysedQuery {
  query: PreparedQuery;
  algebra: Operation;
}

/** Checks a query, binds its parameters, and gives its algebra. */
export async function analyseQuery(request: QueryRequest): Promise<AnalysedQuery> {
  const sparql = await bindParameters(request.sparql, request.parameters);
  const algebra = (await queryParser()).algebra(sparql, request.sparql);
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
