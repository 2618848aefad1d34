import type { Worker } from 'node:worker_threads';
import { VertepError, messageOf } from '@vertep/core';
import type { QuadSource } from '@vertep/rdf';
import { NO_QUADS, type Outcome, type Task } from '../engine/engine.js';
import { QueryError } from '../query/errors.js';
import { startWorker } from './host.js';
import { unpackResult } from './packing.js';
import type { Ending, FromThread, ToThread } from './protocol.js';
import { Scans } from './scans.js';

/** A thread that performs one task at a time. It keeps the process alive only while someone waits for it. */
export class QueryThread {
  readonly #worker: Worker;
  readonly #inbox: FromThread[] = [];
  #wake: (() => void) | undefined;
  #isReady = false;
  /** Why the thread is gone. */
  #ended: Error | undefined;

  constructor(heapMb?: number) {
    try {
      this.#worker = startWorker(heapMb);
    } catch (cause) {
      const advice = 'A bundle for Node must leave the packages of Vertep external.';
      throw new QueryError('query-failed', `No query thread could start. ${advice} ${messageOf(cause)}`, {
        cause,
      });
    }
    this.#worker.on('message', (message: FromThread) => {
      this.#inbox.push(message);
      this.#wake?.();
    });
    this.#worker.on('error', (cause) => this.#end(crashOf(cause)));
    this.#worker.on('exit', () => this.#end(new QueryError('query-failed', 'The query thread has ended.')));
  }

  /** Whether it can take another task. */
  get isAlive(): boolean {
    return !this.#ended;
  }

  /** Resolves once the thread has loaded its engine. */
  async ready(): Promise<void> {
    if (!this.#isReady) await this.#receive();
    this.#isReady = true;
  }

  /** `signal` ends only the unpacking of a result. Nothing but `stop` ends an evaluation. */
  async perform<Of extends Task>(
    task: Of,
    source: QuadSource = NO_QUADS,
    signal?: AbortSignal,
  ): Promise<Outcome<Of>> {
    const scans = new Scans(source);
    if (!this.#ended) this.#worker.ref();
    try {
      await this.ready();
      this.#post({ kind: 'task', task });
      const ending = await this.#serve(scans);
      if (ending.kind === 'refusal') throw refusalOf(ending);
      return (
        ending.kind === 'value' ? ending.value : await unpackResult(ending.result, signal)
      ) as Outcome<Of>;
    } finally {
      // A thread that is stopping has to hold the process until `stop` resolves.
      if (!this.#ended) this.#worker.unref();
      await scans.stopAll();
    }
  }

  async stop(): Promise<void> {
    this.#end(new QueryError('query-failed', 'The query thread was stopped.'));
    await this.#worker.terminate();
  }

  /** Gives the thread quads until its task ends. If the source fails, that failure is thrown as it is. */
  async #serve(scans: Scans): Promise<Ending> {
    const failures: unknown[] = [];
    const fail = (error: unknown): undefined => void failures.push(error);
    for (;;) {
      const message = await this.#receive();
      if (message.kind === 'next') {
        const page = await scans.next(message.scan, message.pattern).catch(fail);
        this.#post({ kind: 'page', scan: message.scan, page });
      } else if (message.kind === 'stop') await scans.stop(message.scan).catch(fail);
      else if (failures.length > 0) throw failures[0];
      else return message as Ending;
    }
  }

  async #receive(): Promise<FromThread> {
    while (!this.#ended && this.#inbox.length === 0) await new Promise<void>((wake) => (this.#wake = wake));
    if (this.#ended) throw this.#ended;
    return this.#inbox.shift()!;
  }

  #post(message: ToThread): void {
    this.#worker.postMessage(message);
  }

  #end(reason: Error): void {
    this.#ended ??= reason;
    this.#wake?.();
  }
}

function refusalOf({ code, message, line, column }: Ending & { kind: 'refusal' }): VertepError {
  return code.startsWith('query-')
    ? new QueryError(code as QueryError['code'], message, { line, column })
    : new VertepError(code, message);
}

function crashOf(cause: NodeJS.ErrnoException): QueryError {
  return cause.code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? new QueryError('query-too-large', 'The query needs more memory than its thread may have. Narrow it.', {
        cause,
      })
    : new QueryError('query-failed', `The query thread failed: ${messageOf(cause)}`, { cause });
}
