import { LimitError, type Scope, VertepError } from '@vertep/core';

/** How deep calls may nest. It is far below what an engine's stack holds, so every machine stops at the same call. */
const MAX_CALL_DEPTH = 500;

/** What catching an error costs, in loop turns. Throwing is that much slower, and a loop of it must end as soon. */
const CATCH_STEPS = 100;

/**
 * The session whose code is running. Compiled code reaches its variables through this and captures no scope, so a
 * function made in one macrostep sees the data of the macrostep that calls it. Chart code is synchronous and cannot
 * start a step, so one slot is enough.
 */
export const running = {
  scope: undefined as unknown as Scope,
  depth: 0,
  /** The key that `pinned` last saw, so that `a[k]()` evaluates `k` once. */
  key: undefined as unknown,
  /** The object whose method is about to be called. */
  receiver: undefined as unknown,
  /** A value that exact code has evaluated and is about to use again. */
  held: undefined as unknown,
};

/** Ends the macrostep because its budget is spent. */
export function spent(): never {
  throw new LimitError(
    'scriptSteps',
    "The chart's code took too many loop turns and calls in one macrostep. " +
      'Look for a loop that never ends, or raise limits.scriptSteps.',
  );
}

function tooDeep(): never {
  running.scope.budget = -1;
  throw new LimitError(
    'scriptSteps',
    `The chart's code nests calls more than ${MAX_CALL_DEPTH} deep, or too deep for the stack. ` +
      'Look for recursion that never ends, or use a loop.',
  );
}

/** Counts a call. The caller lowers `running.depth` when it returns or throws. */
export function enter(): void {
  if (--running.scope.budget < 0) spent();
  if (running.depth >= MAX_CALL_DEPTH) tooDeep();
  running.depth++;
}

/** Returns an error that chart code may handle, and throws if it is one that must end the macrostep. */
export function caught(thrown: unknown): unknown {
  const { scope } = running;
  if (scope.budget < 0) throw thrown;
  if (thrown instanceof VertepError && thrown.code === 'replay-divergence') throw thrown;
  // Built-ins can overflow the stack without a counted call. Where they do differs by machine, so no chart may see it.
  if (isStackOverflow(thrown)) tooDeep();
  if ((scope.budget -= CATCH_STEPS) < 0) spent();
  return thrown;
}

/** Like `caught`, for an error that leaves chart code. The step counts those itself, as microsteps. */
export function escaped(thrown: unknown): unknown {
  if (isStackOverflow(thrown)) tooDeep();
  return thrown;
}

/** Whether the engine ran out of stack. */
export function isStackOverflow(thrown: unknown): boolean {
  if (thrown instanceof RangeError) return thrown.message.startsWith('Maximum call stack');
  return thrown instanceof Error && thrown.name === 'InternalError'; // Firefox's name for it.
}
