import { VertepError } from '@vertep/core';
import type { QuadSource, QueryOptions } from '@vertep/sparql';
import { HttpError } from '../http/errors.js';
import type { Settings } from '../http/options.js';
import { QueryThread } from './thread.js';

const THREADS = 2;
const MOST_WAITING = 32;
/** WebAssembly memory never shrinks, so a thread that nobody needs is stopped. */
const IDLE_MS = 60_000;
/** Refusals that come before the engine runs. After any other failure its state is unknown. */
const HARMLESS = ['query-syntax', 'query-unsupported', 'query-parameter'];

/** Answers SPARQL off the event loop, a few queries at a time, each within the time limit. */
export class QueryPool {
  readonly #settings: Settings;
  readonly #idle = new Map<QueryThread, NodeJS.Timeout>();
  readonly #waiting: (() => void)[] = [];
  readonly #open = new Map<AbortController, Promise<unknown>>();
  #running = 0;
  #closed = false;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** The `QueryResult`, as JSON. `caller` aborts when nobody waits for it any more. */
  async answer(
    source: QuadSource,
    sparql: string,
    parameters: QueryOptions['parameters'],
    caller: AbortSignal,
  ): Promise<string> {
    if (this.#waiting.length >= MOST_WAITING) {
      throw new HttpError(429, 'too-many-queries', `${MOST_WAITING} queries are waiting. Try again later.`);
    }
    const stop = new AbortController();
    if (this.#closed || caller.aborted) throw givenUp();
    caller.addEventListener('abort', () => stop.abort(givenUp()));
    const options = { parameters, maxQuads: this.#settings.maxQuads };
    const work = this.#inTurn(() => this.#run(source, sparql, options, stop));
    this.#open.set(stop, work);
    const forget = (): boolean => this.#open.delete(stop);
    work.then(forget, forget);
    // The caller is answered at the limit, even while the store is still busy with a page.
    return new Promise((resolve, reject) => {
      stop.signal.addEventListener('abort', () => reject(stop.signal.reason));
      work.then(resolve, reject);
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const stop of this.#open.keys()) stop.abort(givenUp());
    await Promise.allSettled(this.#open.values());
    await Promise.all(Array.from(this.#idle.keys(), (thread) => this.#take(thread).stop()));
  }

  async #inTurn(work: () => Promise<string>): Promise<string> {
    if (this.#running < THREADS) this.#running++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running--;
    }
  }

  async #run(
    source: QuadSource,
    sparql: string,
    options: QueryOptions,
    stop: AbortController,
  ): Promise<string> {
    stop.signal.throwIfAborted();
    const [idle] = this.#idle.keys();
    const thread = idle ? this.#take(idle) : await QueryThread.start(stop.signal);
    const { queryTimeoutMs } = this.#settings;
    const limit = setTimeout(() => stop.abort(timedOut(queryTimeoutMs)), queryTimeoutMs);
    let fit = true;
    try {
      return await thread.answer(source, sparql, options, stop.signal);
    } catch (error) {
      fit = error instanceof VertepError && HARMLESS.includes(error.code);
      throw error;
    } finally {
      clearTimeout(limit);
      if (fit) this.#idle.set(thread, setTimeout(() => void this.#take(thread).stop(), IDLE_MS).unref());
      else await thread.stop();
    }
  }

  #take(thread: QueryThread): QueryThread {
    clearTimeout(this.#idle.get(thread));
    this.#idle.delete(thread);
    return thread;
  }
}

function timedOut(limitMs: number): HttpError {
  const advice = 'Name a graph, a subject or a predicate in each pattern, or raise queryTimeoutMs.';
  return new HttpError(504, 'query-timeout', `The query was stopped after ${limitMs} ms. ${advice}`);
}

function givenUp(): HttpError {
  return new HttpError(
    503,
    'closed',
    'The query was given up, since its connection or the server is closing.',
  );
}
