import { messageOf } from '@vertep/core';
import type { QuadSource } from '@vertep/rdf';
import type { QueryOptions, QueryResult } from '@vertep/store';
import { answerDirectly } from '../direct/answer-directly.js';
import { createEngineStore, queryEngineStore } from './oxigraph.js';
import { QueryError } from '../query/errors.js';
import { gatherQuads } from '../pushdown/gather.js';
import { QuadCollector } from '../pushdown/quad-collector.js';
import { type AnalysedQuery, analyseQuery, type PreparedQuery } from '../query/prepare.js';
import { type QueryRequest, queryRequest } from '../query/request.js';

/** A query with the quads that it needs. It is plain data, so it can be posted to a worker. */
export interface QueryJob extends PreparedQuery {
  nQuads: string;
  warnings?: string[];
}

/** The first half of `answerQuery`, on the calling thread: checks the query and fetches the quads that its patterns can match. */
export async function loadQuery(
  source: QuadSource,
  sparql: string,
  options?: QueryOptions,
): Promise<QueryJob> {
  const request = queryRequest(sparql, options);
  return load(source, await analyseQuery(request), request.maxQuads);
}

/** `answerQuery`, on the calling thread and with the options already checked. */
export async function answerRequest(given: QuadSource, request: QueryRequest): Promise<QueryResult> {
  const warnings = new Set<string>();
  const source: QuadSource = {
    async *match(pattern) {
      yield* given.match(pattern);
      const warning = await given.warningFor?.(pattern);
      if (warning) warnings.add(warning);
    },
  };
  const analysed = await analyseQuery(request);
  const direct = await answerDirectly(analysed.algebra, source, request.maxQuads);
  const result = direct ?? (await evaluateQuery(await load(source, analysed, request.maxQuads)));
  return warnings.size > 0 ? { ...result, warnings: [...warnings, ...(result.warnings ?? [])] } : result;
}

async function load(
  source: QuadSource,
  { query, algebra }: AnalysedQuery,
  maxQuads: number,
): Promise<QueryJob> {
  const collector = new QuadCollector(source, maxQuads);
  await gatherQuads(algebra, collector);
  return { ...query, nQuads: collector.nQuads, ...collector.warnings.field };
}

/** The second half of `answerQuery`. It holds the calling thread until it is done. */
export async function evaluateQuery(job: QueryJob): Promise<QueryResult> {
  const store = await createEngineStore();
  try {
    // Each term was checked as it was written. Strict parsing would let one unusual IRI fail the query.
    store.load(job.nQuads, { format: 'application/n-quads', lenient: true });
    return { ...queryEngineStore(store, job), ...(job.warnings && { warnings: job.warnings }) };
  } catch (cause) {
    if (cause instanceof QueryError) throw cause;
    throw new QueryError('query-failed', `Oxigraph could not load the quads: ${messageOf(cause)}`, { cause });
  } finally {
    store.free();
  }
}
