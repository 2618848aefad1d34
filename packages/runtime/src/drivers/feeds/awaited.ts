import type { Steps } from '../scheduler.js';

/** Waits for a promise inside scheduled steps. Unlike a bare `yield`, it gives the value and throws the error there. */
export function* awaited<Value>(promise: Promise<Value>): Steps<Value> {
  let outcome: PromiseSettledResult<Value> | undefined;
  yield Promise.allSettled([promise]).then(([settled]) => (outcome = settled));
  if (outcome!.status === 'rejected') throw outcome!.reason;
  return outcome!.value;
}
