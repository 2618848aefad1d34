import { checkOptions, option } from '@vertep/core';
import type { Observable } from 'rxjs';
import type { EventInput } from '../../common/envelope.js';

/** What any handler knows of its job. */
export interface JobContext {
  /** Counts from 1, across crashes and nodes. */
  attempt: number;
  /** Aborts when the job is cancelled or times out, or this node can no longer run it. */
  signal: AbortSignal;
  /** Shows live output to those who follow `node.emitted` of the calling actor. It is not journaled. */
  emit: (data: unknown) => void;
}

/** What a worker knows of its job. */
export interface WorkerContext extends JobContext {
  /** The same on every attempt and after every crash: pass it on as an idempotency key. */
  messageId: string;
}

/** Does one job. What it returns is the reply. */
export type WorkerHandler<Data = unknown> = (
  event: { name: string; data: Data },
  context: WorkerContext,
) => unknown;

/** What an invoked function or stream knows of its invocation. */
export interface InvocationContext extends JobContext {
  /** The same after a crash and after a restart that follows a failure: pass it on to the outside world. */
  idempotencyKey: string;
  /** The invocation's own address. */
  address: string;
  /** The `src` of the `<invoke>`. */
  src: string | undefined;
}

/** The context of a stream. */
export interface StreamContext extends InvocationContext {
  /** How many of its items are already journaled. It should go on from the next. */
  journaled: number;
}

/** What `<invoke type>` starts. Make one with `fnActor` or `streamActor`. */
export type ActorKind =
  | { kind: 'function'; run(input: unknown, context: InvocationContext): unknown }
  | {
      kind: 'stream';
      resumes: boolean;
      run(input: unknown, context: StreamContext): Observable<EventInput> | AsyncIterable<EventInput>;
    };

/** Users' code that jobs can be for. */
export type Handler = ActorKind | { kind: 'worker'; run: WorkerHandler };

/**
 * An actor that runs a function. `input` is the invocation's `<content>`, or else its params. The result is the
 * data of `done.invoke.<id>`, and an error becomes `error.execution`.
 */
export function fnActor<Input = unknown>(
  run: (input: Input, context: InvocationContext) => unknown,
): ActorKind {
  return { kind: 'function', run };
}

/**
 * An actor that gives its parent each event of a stream, and then `done.invoke.<id>`. A stream that cannot go on from
 * where it was cut off has `resumes: false`: its parent then gets `vt:stream.restart` before the first item comes again.
 */
export function streamActor<Input = unknown>(
  run: (input: Input, context: StreamContext) => Observable<EventInput> | AsyncIterable<EventInput>,
  options: { resumes?: boolean | undefined } = {},
): ActorKind {
  checkOptions('streamActor', options, { resumes: option.flag });
  return { kind: 'stream', resumes: options.resumes ?? true, run };
}
