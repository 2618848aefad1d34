import { decodeValue, messageOf, storedInstanceOf } from '@vertep/core';
import type { Fields } from '../machine/internals.js';
import { MARK } from './marks.js';
import { type Reviver, errorOf, revive } from './revive.js';
import { storedForm } from './stored-form.js';

/**
 * What a job throws in place of what its function threw, so that the machine gets the latter. It inherits from an
 * error, whose class and `retryAfterMs` bear on retries.
 */
export function asFailure(thrown: unknown): unknown {
  const error = thrown instanceof Error ? thrown : new Error(messageOf(thrown));
  const { name, message, code } = error as Error & { code?: unknown };
  const isWhole = error !== thrown || storedInstanceOf(error);
  const data = { thrown: storedForm(isWhole ? thrown : essentialsOf(error)) };
  const fields = Object.entries({ name, message, code, data }).map(
    ([key, value]) => [key, { value }] as const,
  );
  return Object.create(error, Object.fromEntries(fields));
}

/** What the machine gets as `event.error`, given the payload of a job's failure. */
export function thrownIn(payload: string, reviver: Reviver): unknown {
  const failure = decodeValue(payload) as { name?: string; data?: Fields };
  const { data } = failure;
  return data && 'thrown' in data ? revive(data.thrown, reviver) : errorOf({ name: 'Error', ...failure });
}

/** Objects other than `data` are left out, since those on the errors of HTTP clients hold the request, with its credentials. */
function essentialsOf(error: Error): Fields {
  const fields = Object.entries(error).filter(([key, value]) => key === 'data' || Object(value) !== value);
  return { [MARK]: 'error', name: error.name, message: error.message, ...Object.fromEntries(fields) };
}
