import { messageOf } from '@vertep/core';
import { createEngineStore, queryEngineStore } from './engine/oxigraph.js';
import { QueryError } from './errors.js';
import { gatherQuads } from './pushdown/gather.js';
import { QuadCollector } from './pushdown/quad-collector.js';
import { analyseQuery, type PreparedQuery } from './query/prepare.js';
import type { QuadSource, QueryOptions, QueryResult } from './source.js';

const DEFAULT_MAX_QUADS = 1_000_000;

/** A query with the quads that it needs. It is plain data, so it can be posted to a worker. */
export interface QueryJob extends PreparedQuery {
  nQuads: string;
}

/**
 * Answers a SELECT, ASK, CONSTRUCT or DESCRIBE. The default graph is the union of all graphs.
 * @throws QueryError
 */
export async function answerQuery(
  source: QuadSource,
  sparql: string,
  options?: QueryOptions,
): Promise<QueryResult> {
  return evaluateQuery(await loadQuery(source, sparql, options));
}

/** The first half of `answerQuery`: checks the query and fetches the quads that its patterns can match. */
export async function loadQuery(
  source: QuadSource,
  sparql: string,
  options: QueryOptions = {},
): Promise<QueryJob> {
  const { query, algebra } = await analyseQuery(sparql, options);
  const collector = new QuadCollector(source, options.maxQuads ?? DEFAULT_MAX_QUADS);
  await gatherQuads(algebra, collector);
  return { ...query, nQuads: collector.nQuads };
}

/** The second half of `answerQuery`. It holds its thread until it is done, so a server runs it in a worker. */
export async function evaluateQuery(job: QueryJob): Promise<QueryResult> {
  const store = await createEngineStore();
  try {
    // Each term was checked as it was written. Strict parsing would let one unusual IRI fail the query.
    store.load(job.nQuads, { format: 'application/n-quads', lenient: true });
    return queryEngineStore(store, job);
  } catch (cause) {
    if (cause instanceof QueryError) throw cause;
    throw new QueryError('query-failed', `Oxigraph could not load the quads: ${messageOf(cause)}`, { cause });
  } finally {
    store.free();
  }
}
