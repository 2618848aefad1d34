import { VertepError } from '@vertep/core';
import type { QuadSource } from '@vertep/rdf';
import { Engine, type Outcome, type Task } from '../engine/engine.js';
import { QueryError } from '../query/errors.js';
import { HAS_THREADS } from './host.js';
import { QueryThread } from './thread.js';
import { untilAborted } from './until-aborted.js';

const THREADS = 2;
const HEAP_MB = 1024;
/** WebAssembly memory never shrinks, so a thread that nobody needs is stopped. */
const IDLE_MS = 60_000;

/** Limits of a pool of query threads. Without them, a query waits its turn and runs to its end. */
export interface QueryLimits {
  /** How long a query may run, from when its thread takes it. */
  timeoutMs?: number | undefined;
  /** How many queries may wait for a thread. */
  maxWaiting?: number | undefined;
}

/** Performs tasks on a few threads, which start when they are needed. Without threads, it performs them in place. */
export class ThreadPool {
  readonly #limits: QueryLimits;
  readonly #idle = new Map<QueryThread, NodeJS.Timeout>();
  readonly #waiting = new Set<() => void>();
  readonly #open = new Map<AbortController, Promise<unknown>>();
  #running = 0;
  #isClosed = false;

  constructor(limits: QueryLimits = {}) {
    this.#limits = limits;
  }

  async perform<Of extends Task>(task: Of, source?: QuadSource, signal?: AbortSignal): Promise<Outcome<Of>> {
    signal?.throwIfAborted();
    if (this.#isClosed) throw closed();
    if (!HAS_THREADS) return untilAborted(new Engine().perform(task, source), signal);
    const { maxWaiting = Infinity } = this.#limits;
    if (this.#running === THREADS && this.#waiting.size >= maxWaiting)
      throw new QueryError('too-many-queries', `${maxWaiting} queries are waiting. Try again later.`);
    const stop = new AbortController();
    const abort = (): void => stop.abort(signal?.reason);
    signal?.addEventListener('abort', abort);
    const work = this.#inTurn(() => this.#run(task, source, stop), stop.signal).finally(() => {
      signal?.removeEventListener('abort', abort);
      this.#open.delete(stop);
    });
    this.#open.set(stop, work);
    // The caller is answered at once, even while the source is still busy with a page.
    return untilAborted(work, stop.signal);
  }

  /** Gives up the open tasks, and stops the threads. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const stop of this.#open.keys()) stop.abort(closed());
    await Promise.allSettled(this.#open.values());
    await Promise.all(Array.from(this.#idle.keys(), (thread) => this.#take(thread).stop()));
  }

  async #inTurn<Result>(work: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
    if (this.#running < THREADS) this.#running++;
    else {
      await new Promise<void>((resolve, reject) => {
        this.#waiting.add(resolve);
        signal.addEventListener('abort', () => this.#waiting.delete(resolve) && reject(signal.reason));
      });
    }
    try {
      return await work();
    } finally {
      const [next] = this.#waiting;
      if (next && this.#waiting.delete(next)) next();
      else this.#running--;
    }
  }

  async #run<Of extends Task>(
    task: Of,
    source: QuadSource | undefined,
    stop: AbortController,
  ): Promise<Outcome<Of>> {
    stop.signal.throwIfAborted();
    const [idle] = this.#idle.keys();
    const thread = idle ? this.#take(idle) : new QueryThread(HEAP_MB);
    const { timeoutMs } = this.#limits;
    const end = (): void => void thread.stop();
    stop.signal.addEventListener('abort', end);
    let limit: NodeJS.Timeout | undefined;
    let isSpoilt = false;
    try {
      await thread.ready();
      if (timeoutMs !== undefined) limit = setTimeout(() => stop.abort(timedOut(timeoutMs)), timeoutMs);
      return await thread.perform(task, source, stop.signal);
    } catch (error) {
      // Oxigraph may have stopped half way, so its state is unknown.
      isSpoilt = error instanceof QueryError && error.code === 'query-failed';
      throw error;
    } finally {
      clearTimeout(limit);
      stop.signal.removeEventListener('abort', end);
      if (isSpoilt || !thread.isAlive) await thread.stop();
      else this.#idle.set(thread, setTimeout(() => void this.#take(thread).stop(), IDLE_MS).unref());
    }
  }

  #take(thread: QueryThread): QueryThread {
    clearTimeout(this.#idle.get(thread));
    this.#idle.delete(thread);
    return thread;
  }
}

function timedOut(limitMs: number): QueryError {
  const advice = 'Name a graph, a subject or a predicate in each pattern, or raise queryTimeoutMs.';
  return new QueryError('query-timeout', `The query was stopped after ${limitMs} ms. ${advice}`);
}

function closed(): VertepError {
  return new VertepError('closed', 'The query was given up, since its server is closing.');
}
