import type { QuadSource } from '@vertep/rdf';
import type { QueryOptions, QueryResult } from '@vertep/store';
import type { PreparedQuery } from './query/prepare.js';
import { queryRequest } from './query/request.js';
import { type QueryLimits, ThreadPool } from './threads/pool.js';

/** The threads that all the stores of this process share. */
const shared = new ThreadPool();

/**
 * Answers a SELECT, ASK, CONSTRUCT or DESCRIBE, on another thread where there are threads. The default graph
 * is the union of all graphs.
 * @throws QueryError
 */
export async function answerQuery(
  source: QuadSource,
  sparql: string,
  options?: QueryOptions,
): Promise<QueryResult> {
  return shared.perform({ kind: 'answer', request: queryRequest(sparql, options) }, source, options?.signal);
}

/** Checks a query and binds its parameters. @throws QueryError for bad syntax, an update, SERVICE or too much depth. */
export async function prepareQuery(sparql: string, options?: QueryOptions): Promise<PreparedQuery> {
  return shared.perform(
    { kind: 'prepare', request: queryRequest(sparql, options) },
    undefined,
    options?.signal,
  );
}

/** Reads a SPARQL server's answer: Turtle for a CONSTRUCT or a DESCRIBE, and otherwise the results JSON format. */
export function readAnswer(
  form: QueryResult['form'],
  text: string,
  signal?: AbortSignal,
): Promise<QueryResult> {
  return shared.perform({ kind: 'read', form, text }, undefined, signal);
}

/** Query threads with limits of their own, for a server that answers other people's queries. */
export class QueryPool {
  readonly #threads: ThreadPool;

  constructor(limits: QueryLimits) {
    this.#threads = new ThreadPool(limits);
  }

  /** Like `answerQuery`, but gives the result as JSON in UTF-8, of at most 32 million characters. */
  async answerAsJson(
    source: QuadSource,
    sparql: string,
    options?: QueryOptions,
  ): Promise<Uint8Array<ArrayBuffer>> {
    const request = queryRequest(sparql, options);
    return this.#threads.perform({ kind: 'answerAsJson', request }, source, options?.signal);
  }

  /** Gives up the open queries, and stops the threads. */
  close(): Promise<void> {
    return this.#threads.close();
  }
}
