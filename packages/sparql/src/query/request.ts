import { checkOptions, hasMethods, invalidArgument } from '@vertep/core';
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
  checkOptions('query', options, ['parameters', 'maxQuads', 'signal']);
  const { parameters, maxQuads = DEFAULT_MAX_QUADS, signal } = options;
  if (typeof sparql !== 'string') throw invalidArgument('query takes the text of a SPARQL query.');
  if (typeof maxQuads !== 'number' || !(maxQuads >= 0))
    throw invalidArgument(`maxQuads must be a number of at least 0, not ${String(maxQuads)}.`);
  if (signal !== undefined && !hasMethods(signal, 'addEventListener', 'throwIfAborted'))
    throw invalidArgument('signal must be an AbortSignal.');
  return { sparql, parameters: parameterTexts(parameters), maxQuads };
}
