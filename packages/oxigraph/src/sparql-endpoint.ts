import { messageOf, VertepError, checkOptions, invalidArgument, option } from '@vertep/core';
import { prepareQuery, QueryError, readAnswer, type QueryOptions, type QueryResult } from '@vertep/sparql';
import { StorageError } from '@vertep/store';
import { UpdatedStore } from './updated-store.js';

/** Settings of a `SparqlEndpoint`. */
export interface SparqlEndpointOptions {
  /** Where updates go, if not to the URL for queries. */
  updateUrl?: string | undefined;
  /** The value of the `Authorization` header, such as `Bearer …`. */
  authorization?: string | undefined;
  /** How long one request may take, its answer included. The default is 30,000. */
  timeoutMs?: number | undefined;
  /** The most quads in one update request. The default is 500. */
  batchQuads?: number | undefined;
  /** Set to true if the endpoint has triple terms. */
  rdf12?: boolean | undefined;
}

const EXCERPT_LENGTH = 500;

const OPTIONS = {
  updateUrl: option.anything,
  // `fetch` would refuse it too, but with the secret in its message.
  authorization: option.matching('one line of ASCII', /^[ -~]*$/),
  timeoutMs: option.wholeNumber(1),
  batchQuads: option.wholeNumber(1),
  rdf12: option.flag,
};

/** A graph store behind any server that speaks the SPARQL 1.1 Protocol. */
export class SparqlEndpoint extends UpdatedStore {
  readonly #urls: Record<'query' | 'update', URL>;
  readonly #headers: Record<string, string>;
  readonly #timeoutMs: number;

  constructor(url: string, options: SparqlEndpointOptions = {}) {
    checkOptions('SparqlEndpoint', options, OPTIONS, (message, isValue) =>
      isValue ? new VertepError('invalid-setting', message) : invalidArgument(message),
    );
    const { updateUrl = url, authorization, timeoutMs = 30_000, batchQuads = 500, rdf12 = false } = options;
    super({ rdf12, batchQuads });
    this.#urls = { query: endpointUrl(url), update: endpointUrl(updateUrl) };
    this.#headers = authorization === undefined ? {} : { authorization };
    this.#timeoutMs = timeoutMs;
  }

  /** The server decides what the default graph is, and sets its own limits in place of `maxQuads`. */
  async query(text: string, options?: QueryOptions): Promise<QueryResult> {
    const { sparql, form } = await prepareQuery(text, options);
    const accept = form === 'construct' ? 'text/turtle' : 'application/sparql-results+json';
    const answer = await this.#post('query', sparql, accept, options?.signal);
    try {
      const result = await readAnswer(form, answer, options?.signal);
      return form === 'ask' ? asAsk(result) : result;
    } catch (cause) {
      options?.signal?.throwIfAborted();
      const where = describe(this.#urls.query);
      throw new StorageError(`${where} did not answer in ${accept}. Check the URL.`, { cause });
    }
  }

  protected async update(requests: readonly string[]): Promise<void> {
    for (const request of requests) await this.#post('update', request, '*/*');
  }

  async #post(
    kind: 'query' | 'update',
    sparql: string,
    accept: string,
    caller?: AbortSignal,
  ): Promise<string> {
    const where = describe(this.#urls[kind]);
    const signal = AbortSignal.timeout(this.#timeoutMs);
    let response: Response;
    let body: string;
    try {
      response = await fetch(this.#urls[kind], {
        method: 'POST',
        headers: { ...this.#headers, accept },
        body: new URLSearchParams({ [kind]: sparql }),
        // Most redirects turn a POST into a GET, which would drop an update and still answer 200.
        redirect: 'manual',
        signal: caller ? AbortSignal.any([caller, signal]) : signal,
      });
      body = await response.text();
    } catch (cause) {
      caller?.throwIfAborted();
      const problem = signal.aborted
        ? `did not answer within ${this.#timeoutMs} ms. Raise timeoutMs, or lower batchQuads`
        : `could not be reached: ${messageOf((cause as Error).cause ?? cause)}`;
      throw new StorageError(`${where} ${problem}.`, { cause });
    }
    if (response.ok) {
      if (kind === 'query') checkWhole(response.headers, where);
      return body;
    }
    const message = `${where} refused the ${kind} with status ${response.status}: ${excerpt(body)}`;
    throw kind === 'query' && response.status === 400
      ? new QueryError('query-failed', message)
      : new StorageError(message);
  }
}

/** Virtuoso cuts an answer off at its limits on rows and on time, and says so only in a header. */
function checkWhole(headers: Headers, where: string): void {
  const maxRows = headers.get('x-sparql-maxrows');
  if (maxRows === null && headers.get('x-sql-state') !== 'S1TAT') return;
  const limit = maxRows === null ? 'its time limit' : `its limit of ${excerpt(maxRows)} rows`;
  throw new QueryError(
    'query-too-large',
    `${where} cut the answer off at ${limit}. Narrow the query, or raise that limit.`,
  );
}

/** Virtuoso answers an ASK as a SELECT, with one row for true and none for false. */
function asAsk({ boolean, rows }: QueryResult): QueryResult {
  return { form: 'ask', variables: [], rows: [], boolean: boolean ?? rows.length > 0 };
}

/** Leaves out the query string, which may hold a key. */
function describe({ origin, pathname }: URL): string {
  return `The SPARQL endpoint at ${origin}${pathname}`;
}

function excerpt(body: string): string {
  return body.slice(0, EXCERPT_LENGTH).replace(/[\p{Cc}\s]+/gu, ' ');
}

function endpointUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol))
    throw invalid('URL must start with http:// or https://');
  if (url.username || url.password)
    throw invalid('URL must not hold credentials. Pass them as authorization');
  return url;
}

function invalid(problem: string): VertepError {
  return new VertepError('invalid-setting', `A SPARQL endpoint's ${problem}.`);
}
