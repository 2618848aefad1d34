import { VertepError, checkOptions, copyValue, decodeValue } from '@vertep/core';
import type { Message } from '@vertep/store';
import { NonRetryableError } from '../errors.js';
import { Queue } from '../messaging/queue.js';
import { type Settings, atLeast } from '../settings.js';
import { follow } from '../shell/abort.js';
import { sleep } from '../shell/shell.js';

/** How a worker's jobs are run. */
export interface WorkerOptions {
  /** How many jobs run at once. */
  poolSize: number;
  /** Without it, a job gets one attempt. The n-th retry waits `backoffMs` × 2^(n−1). */
  retry?:
    | {
        /** Attempts in all; 3 by default. */
        maxAttempts?: number | undefined;
        /** 100 by default. */
        backoffMs?: number | undefined;
        /** 30,000 by default. */
        maxBackoffMs?: number | undefined;
      }
    | undefined;
  /** How long one attempt may take before its signal aborts and it counts as failed. */
  timeoutMs?: number | undefined;
}

/** What a worker knows of its job. */
export interface WorkerContext {
  /** The same on every attempt and after every crash: pass it on as an idempotency key. */
  messageId: string;
  /** Counts from 1, and starts again after a crash. */
  attempt: number;
  signal: AbortSignal;
}

/** Does one job. What it returns is the reply. */
export type WorkerHandler<Data = unknown> = (
  event: { name: string; data: Data },
  context: WorkerContext,
) => unknown;

/** A bounded pool of activations of one stateless worker. */
export class WorkerPool {
  readonly #settings: Settings;
  readonly #handler: WorkerHandler;
  readonly #retry: { maxAttempts: number; backoffMs: number; maxBackoffMs: number };
  readonly #timeoutMs: number | undefined;
  readonly #waiting = new Queue<() => void>();
  #free: number;

  constructor(settings: Settings, options: WorkerOptions, handler: WorkerHandler) {
    checkOptions('registerWorker', options ?? null, ['poolSize', 'retry', 'timeoutMs']);
    const { poolSize, retry, timeoutMs } = options;
    checkOptions('`retry`', retry, ['maxAttempts', 'backoffMs', 'maxBackoffMs']);
    this.#settings = settings;
    this.#handler = handler;
    this.#free = Math.floor(atLeast(1, 'poolSize', poolSize));
    this.#timeoutMs = timeoutMs === undefined ? undefined : atLeast(1, 'timeoutMs', timeoutMs);
    this.#retry = {
      maxAttempts: retry ? atLeast(1, 'retry.maxAttempts', retry.maxAttempts ?? 3) : 1,
      backoffMs: atLeast(0, 'retry.backoffMs', retry?.backoffMs ?? 100),
      maxBackoffMs: atLeast(0, 'retry.maxBackoffMs', retry?.maxBackoffMs ?? 30_000),
    };
  }

  /** Runs a job to its reply, or to the error of its last attempt. */
  async run(message: Message, signal: AbortSignal): Promise<unknown> {
    const { maxAttempts, backoffMs, maxBackoffMs } = this.#retry;
    let reply: unknown;
    for (let attempt = 1; ; attempt++) {
      try {
        reply = await this.#inSlot(() => this.#attempt(message, attempt, signal));
        break;
      } catch (error) {
        if (attempt >= maxAttempts || error instanceof NonRetryableError || signal.aborted) throw error;
        await sleep(this.#settings.shell, Math.min(backoffMs * 2 ** (attempt - 1), maxBackoffMs), signal);
      }
    }
    return copyValue(reply, this.#settings.limits);
  }

  async #inSlot(run: () => Promise<unknown>): Promise<unknown> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await run();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#free++;
    }
  }

  async #attempt(
    { messageId, name, payload }: Message,
    attempt: number,
    outer: AbortSignal,
  ): Promise<unknown> {
    outer.throwIfAborted();
    const aborter = new AbortController();
    const { signal } = aborter;
    const stopFollowing = follow(outer, () => aborter.abort(outer.reason));
    const timeoutMs = this.#timeoutMs;
    const timedOut = (): void =>
      aborter.abort(new VertepError('worker-timeout', `The job timed out after ${timeoutMs} ms.`));
    const cancelTimeout =
      timeoutMs === undefined ? undefined : this.#settings.shell.setTimer(timeoutMs, timedOut);
    try {
      return await new Promise((resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason));
        const data = payload === undefined ? undefined : decodeValue(payload);
        Promise.resolve(this.#handler({ name, data }, { messageId, attempt, signal })).then(resolve, reject);
      });
    } finally {
      cancelTimeout?.();
      stopFollowing();
    }
  }
}
