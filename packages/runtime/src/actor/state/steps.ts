/** About how many characters a resumable task writes, reads or hashes between two pauses. */
export const STEP_LENGTH = 65_536;

/** Does all the work of a resumable task at once. */
export function finish<Result>(steps: Generator<void, Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
