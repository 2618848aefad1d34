import { on, once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { VertepError } from '@vertep/core';
import { type QuadPattern, type QuadSource, QueryError, type QueryOptions, copyTerm } from '@vertep/sparql';
import { type FromThread, type Page, type ToThread, plain } from './protocol.js';

/** A thread runs only built code, also when this file is run from its source. */
const SCRIPT = new URL('../../dist/query/worker.js', import.meta.url);
const HEAP_MB = 1024;

/** A thread that answers one query at a time. Stopping it is the only way to end an evaluation early. */
export class QueryThread {
  readonly #worker: Worker;
  #failure: Error | undefined;

  private constructor(worker: Worker) {
    this.#worker = worker;
    // Between queries nobody else listens, and an error without a listener would end the process.
    worker.on('error', (error) => (this.#failure = error));
  }

  static async start(signal: AbortSignal): Promise<QueryThread> {
    // Flags that suit the main script, such as --input-type, would break this one.
    const worker = new Worker(SCRIPT, { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: HEAP_MB } });
    const thread = new QueryThread(worker);
    try {
      await once(worker, 'message', { signal });
      return thread;
    } catch (error) {
      await thread.stop();
      throw error;
    }
  }

  /** The `QueryResult`, as JSON. Only a query that was answered or refused unread leaves the thread fit for another. */
  async answer(
    source: QuadSource,
    sparql: string,
    options: QueryOptions,
    signal: AbortSignal,
  ): Promise<string> {
    const scans = new Map<number, AsyncIterator<Page>>();
    try {
      if (this.#failure) throw this.#failure;
      const messages = on(this.#worker, 'message', { signal }) as AsyncIterable<[FromThread]>;
      this.#post({ kind: 'query', sparql, options });
      for await (const [message] of messages) {
        if (message.kind === 'answer') return message.json;
        if (message.kind === 'refusal') throw new VertepError(message.code, message.message);
        if (message.kind === 'next') await this.#sendPage(source, scans, message.scan, message.pattern);
        if (message.kind === 'stop') {
          await scans.get(message.scan)?.return?.();
          scans.delete(message.scan);
        }
      }
      throw new QueryError('query-failed', 'The query thread ended without an answer.');
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw cause;
      throw new QueryError('query-too-large', `The query needs more than ${HEAP_MB} MB. Narrow it.`, {
        cause,
      });
    } finally {
      for (const scan of scans.values()) await scan.return?.();
      // An idle thread must not keep the process alive. While it works, the query's time limit does.
      this.#worker.unref();
    }
  }

  async stop(): Promise<void> {
    await this.#worker.terminate();
  }

  async #sendPage(
    source: QuadSource,
    scans: Map<number, AsyncIterator<Page>>,
    scan: number,
    pattern: QuadPattern,
  ): Promise<void> {
    if (!scans.has(scan)) {
      const terms = Object.entries(pattern).map(([place, term]) => [place, term && copyTerm(term)]);
      scans.set(scan, source.match(Object.fromEntries(terms))[Symbol.asyncIterator]());
    }
    const next = await scans.get(scan)!.next();
    this.#post({ kind: 'page', scan, page: next.done ? undefined : next.value.map(plain) });
  }

  #post(message: ToThread): void {
    this.#worker.postMessage(message);
  }
}
