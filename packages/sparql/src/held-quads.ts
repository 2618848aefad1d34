import { StorageError, type QueryOptions, type QueryResult } from '@vertep/store';
import { Engine, type Outcome, type Task } from './engine/engine.js';
import { queryRequest } from './query/request.js';
import { HAS_THREADS } from './threads/host.js';
import { QueryThread } from './threads/thread.js';
import { untilAborted } from './threads/until-aborted.js';

/** Stops the thread of quads that were dropped without being closed. */
const abandoned = new FinalizationRegistry((engine: Engine | QueryThread) => void engine.stop());

/** Quads that stay loaded in Oxigraph, on a thread of their own where there are threads. Calls run in order. */
export class HeldQuads {
  #engine: Engine | QueryThread | undefined;
  /** Settles when the calls that were made so far have ended. */
  #idle: Promise<unknown> = Promise.resolve();

  /** Stopping the thread would lose the quads, so a query whose signal aborts rejects, but runs to its end. */
  async query(sparql: string, options?: QueryOptions): Promise<QueryResult> {
    const task = { kind: 'queryHeld', request: queryRequest(sparql, options) } as const;
    return untilAborted(
      this.#inTurn(() => this.#perform(task, options?.signal)),
      options?.signal,
    );
  }

  /** Runs SPARQL Update requests, with no other call between them. */
  update(requests: readonly string[]): Promise<void> {
    return this.#inTurn(async () => {
      for (const sparql of requests) await this.#perform({ kind: 'updateHeld', sparql });
    });
  }

  /** Waits for the calls in flight, then drops the quads and their thread. */
  close(): Promise<void> {
    return this.#inTurn(async () => this.#engine?.stop());
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#idle.then(work);
    this.#idle = Promise.allSettled([result]).then(() => undefined);
    return result;
  }

  #perform<Of extends Task>(task: Of, signal?: AbortSignal): Promise<Outcome<Of>> {
    signal?.throwIfAborted();
    if (!this.#engine)
      abandoned.register(this, (this.#engine = HAS_THREADS ? new QueryThread() : new Engine()));
    if (this.#engine instanceof Engine) return this.#engine.perform(task);
    if (this.#engine.isAlive) return this.#engine.perform(task, undefined, signal);
    throw new StorageError('The thread that held these quads has ended. Project them into a new store.');
  }
}
