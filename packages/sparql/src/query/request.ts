import { checkOptions, invalidArgument, option } from '@vertep/core';
import type { QueryOptions } from '@vertep/store';
import { parameterTexts } from './parameters.js';

const DEFAULT_MAX_QUADS = 1_000_000;

/** A query that has not been parsed yet, with its options checked. It is plain data, so it can be posted to a thread. */
export interface QueryRequest {
  sparql: string;
  /** The term of each parameter, as SPARQL writes it. */
  parameters: ReadonlyMap<string, string>;
  maxQuads: number;
}

/** Checks what a caller passed to `query`. */
export function queryRequest(sparql: string, options: QueryOptions = {}): QueryRequest {
  checkOptions('query', options, {
    parameters: option.anything,
    maxQuads: option.atLeast(0),
    signal: option.signal,
  });
  const { parameters, maxQuads = DEFAULT_MAX_QUADS } = options;
  if (typeof sparql !== 'string') throw invalidArgument('query takes the text of a SPARQL query.');
  return { sparql, parameters: parameterTexts(parameters), maxQuads };
}
