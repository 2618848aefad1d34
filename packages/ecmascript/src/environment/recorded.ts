import type { Recordable } from '@vertep/core';
import { isStackOverflow, running } from './running.js';

/** The result of `compute` when the turn first ran. `compute` must run no chart code, since replay skips it. */
export function take<Value extends Recordable>(compute: () => Value): Value {
  const { rules, recording } = running.scope;
  return rules.recordsValues && recording ? recording.take(compute) : compute();
}

const ERROR_CLASSES = [TypeError, RangeError, SyntaxError];

/** Like `take`, for a computation that may throw. An error is recorded as `null`, its name and its message. */
export function recorded<Value extends string | number>(compute: () => Value): Value {
  let failure: Error | undefined;
  const value = take(() => {
    try {
      return compute();
    } catch (error) {
      if (isStackOverflow(error)) throw error;
      failure = error as Error;
      return null;
    }
  });
  if (value !== null) return value;
  const name = take(() => failure!.name);
  const ErrorClass = ERROR_CLASSES.find((each) => each.name === name) ?? Error;
  throw new ErrorClass(take(() => failure!.message));
}

/** Like `recorded`, for a result that JSON can hold. */
export function recordedJson<Value>(compute: () => Value): Value {
  const text = recorded(() => JSON.stringify(compute()) ?? '');
  return (text === '' ? undefined : JSON.parse(text)) as Value;
}

const NOT_ASCII = /[\u0080-\uffff]/;

/** Whether text is ASCII, on which every version of Unicode agrees. */
export function isAscii(text: string): boolean {
  return !NOT_ASCII.test(text);
}
