import type { Observable } from 'rxjs';
import type { EventInput } from '../messaging/envelope.js';

/** What an invoked function or stream knows of its invocation. */
export interface InvocationContext {
  /** The same after a crash and after a restart that follows a failure: pass it on to the outside world. */
  idempotencyKey: string;
  /** Aborts when the invoking state is left, or the node stops running the actor. */
  signal: AbortSignal;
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
      run(input: unknown, context: StreamContext): Observable<EventInput> | AsyncIterable<EventInput>;
    };

/**
 * An actor that runs a function. `input` is the invocation's `<content>`, or else its params. The result is the
 * data of `done.invoke.<id>`, and an error becomes `error.execution`.
 */
export function fnActor<Input = unknown>(
  run: (input: Input, context: InvocationContext) => unknown,
): ActorKind {
  return { kind: 'function', run };
}

/** An actor that gives its parent each event of a stream, and then `done.invoke.<id>`. */
export function streamActor<Input = unknown>(
  run: (input: Input, context: StreamContext) => Observable<EventInput> | AsyncIterable<EventInput>,
): ActorKind {
  return { kind: 'stream', run };
}
