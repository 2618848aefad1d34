import { LimitError, messageOf } from '@vertep/core';
import { RolledBackError } from '../common/errors.js';

/** These limits are met again by the same input, whenever it is tried. */
const SIZE_LIMITS = ['timers', 'waitingMessages', 'waitingBytes', 'turnBytes'];

/** How an input's turns have failed so far. */
export interface Failure {
  attempts: number;
  /** Set if the last turn was rolled back. */
  rollback: RolledBackError | undefined;
  /** Set once no more turns are tried: the cause for its dead letter. */
  poison: string | undefined;
}

/** What a failed turn comes to, given how the same input failed before. */
export function failureAfter(before: Failure | undefined, error: unknown, maxAttempts: number): Failure {
  if (error instanceof RolledBackError)
    return { attempts: before?.attempts ?? 0, rollback: error, poison: undefined };
  const attempts = (before?.attempts ?? 0) + 1;
  const isFinal =
    attempts >= maxAttempts || (error instanceof LimitError && SIZE_LIMITS.includes(error.limit));
  return { attempts, rollback: undefined, poison: isFinal ? messageOf(error) : undefined };
}
