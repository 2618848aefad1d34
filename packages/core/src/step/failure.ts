import type { ErrorEffect } from '../execution/effects.js';

/** An error that the step raised as an event, until it is known whether a transition takes it. */
export interface Failure extends Omit<ErrorEffect, 'kind' | 'handled'> {
  /** Whether a transition's guard threw it. Guards are tried again and again, so such an error tends to repeat. */
  readonly inGuard: boolean;
}

const CLASS_CODES = new Map<unknown, string>([
  ['TypeError', 'type-error'],
  ['ReferenceError', 'reference-error'],
  ['SyntaxError', 'syntax-error'],
  ['RangeError', 'range-error'],
  ['URIError', 'uri-error'],
  ['EvalError', 'eval-error'],
  ['AggregateError', 'aggregate-error'],
]);

/** The `code` of whatever was thrown, or else one for its class. A script can throw anything, so this never fails. */
export function codeOf(thrown: unknown): string {
  try {
    const { code, name } = thrown as { code?: unknown; name?: unknown };
    return typeof code === 'string' && code !== '' ? code : (CLASS_CODES.get(name) ?? 'error');
  } catch {
    return 'error';
  }
}

/** The message, with the state that it came from. */
export function describeFailure({ state, message }: Failure): string {
  return state === undefined ? message : `in \`${state}\`: ${message}`;
}
