import { type JobIdentity, type JobWrite, type Message, newJobRow } from '@vertep/store';
import { childPath } from './child.js';
import type { ActorState } from './state.js';
import type { Unsent } from './unsent.js';

/** How a job that fails is tried again. The n-th retry waits up to `backoffMs` × 2^(n−1). */
export interface RetryOptions {
  /** Attempts in all; 3 by default. */
  maxAttempts?: number | undefined;
  /** 100 by default. */
  backoffMs?: number | undefined;
  /** 30,000 by default. */
  maxBackoffMs?: number | undefined;
}

/** All that running a job takes, and all that telling its caller does. It is stored as JSON. `key` is its idempotency key. */
export type JobBody =
  /** A chart's `<send>` or `<vt:request>` to a worker. */
  | ({ kind: 'send'; key: string } & Pick<
      Message,
      'name' | 'payload' | 'origin' | 'sendId' | 'answers' | 'child'
    >)
  /**
   * A `send` or an `ask` from outside. With `isKept`, its row stays when it is done, and holds its result, unless it
   * ends after `keptUntilMs`, when nobody can read that any more.
   */
  | ({ kind: 'outside'; key: string; isKept: boolean; keptUntilMs?: number | undefined } & Pick<
      Message,
      'name' | 'payload'
    >)
  /** An `<invoke>` of a function or a stream. `items` of the stream were journaled when it was asked for. */
  | {
      kind: 'invocation';
      key: string;
      parent: string;
      invokeId: string;
      src: string | undefined;
      payload: string;
      items: number;
      retry: RetryOptions | undefined;
      timeoutMs: number | undefined;
    };

/** What a function or a stream reports. */
export interface JobReport {
  path: string;
  /** The `Child.run` that reports. */
  run: string;
  outcome: 'item' | 'done' | 'failed';
}

/** It has a space, so no worker's address is such a name. */
const INVOKE_PREFIX = 'invoke ';
const REDRIVE_PREFIX = /^(?:urn:vertep:redrive:)+/;
const RESULT_SUFFIX = /\/(?:result|end)(?:\.\d+)?$/;
const REPORT_ID = /\/entry\/(\d+\/invoke\/\d+)\/(?:(end)(?:\.\d+)?|item\/(?:(\d+)\.)?\d+)$/;
const RESTART_ID = /\/entry\/(\d+\/invoke\/\d+)\/restart\/(\d+)$/;

/** The worker, in the store, of the jobs of an `<invoke type>`. */
export function workerOfKind(type: string): string {
  return INVOKE_PREFIX + type;
}

/** A worker's address or an invoke type, as users know it. */
export function shownName(worker: string): string {
  return worker.startsWith(INVOKE_PREFIX) ? worker.slice(INVOKE_PREFIX.length) : worker;
}

/** The write that makes a job. */
export function putJob(job: JobIdentity, body: JobBody): JobWrite {
  return { kind: 'put', job: newJobRow(job), body: JSON.stringify(body) };
}

/** The write that makes a send a job for a worker. It is cancelled with its request, if it is one. */
export function putSendJob({ address, paused }: ActorState, worker: string, unsent: Unsent): JobWrite {
  const { messageId: key, name, payload, sendId, correlationId } = unsent.message;
  // A send that was inherited or redriven has an id that is, or was, another job's.
  const id = key.startsWith(`${address}/entry/${unsent.id}`) ? key : `${address}/entry/${unsent.id}`;
  return putJob(
    { id, worker, handle: correlationId ?? null, createdAtMs: unsent.sentAtMs, paused },
    {
      kind: 'send',
      key,
      name,
      payload,
      origin: unsent.to,
      sendId,
      answers: correlationId,
      child: unsent.from,
    },
  );
}

/** The id of the job that a message ends, if it ends one. No message from outside is `platform`. */
export function jobEndedBy({ messageId, name, platform }: Message): string | undefined {
  if (!platform || name === 'error.communication' || !RESULT_SUFFIX.test(messageId)) return undefined;
  return messageId.replace(REDRIVE_PREFIX, '').replace(RESULT_SUFFIX, '');
}

/** What a message reports, if it is from a function or a stream. It is `stale` if that run has ended. */
export function reportIn(
  state: ActorState,
  { messageId, name, invokeId, child = '' }: Message,
): JobReport | 'stale' | undefined {
  const [, run, end, claim] = (invokeId !== undefined && REPORT_ID.exec(messageId)) || [];
  if (run === undefined) return undefined;
  const path = childPath(child, invokeId!);
  const { run: presentRun, beganAgain } = state.children?.get(path) ?? {};
  // An item that was deferred may come after the news that its stream has begun again.
  const isRunning = presentRun === run && !(beganAgain?.run === run && Number(claim) < beganAgain.claim);
  // An entry has already counted a redriven item, and may have ended the run of a redriven result.
  if (REDRIVE_PREFIX.test(messageId) && !(end && isRunning)) return undefined;
  return isRunning
    ? { path, run, outcome: end ? (name === 'error.execution' ? 'failed' : 'done') : 'item' }
    : 'stale';
}

/** Notes in a stream's child that it has begun again, if that is what a message says. */
export function noteStreamRestart(state: ActorState, { messageId, invokeId, child = '' }: Message): void {
  const [, run, claim] = (invokeId !== undefined && RESTART_ID.exec(messageId)) || [];
  if (run === undefined || REDRIVE_PREFIX.test(messageId)) return;
  const stream = state.children?.get(childPath(child, invokeId!));
  if (stream?.run === run) stream.beganAgain = { run, claim: Number(claim) };
}
