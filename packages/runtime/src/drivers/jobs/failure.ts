import { type Limits, VertepError, copyValue, messageOf } from '@vertep/core';

const LONGEST_MESSAGE = 10_000;
const DEEPEST_CAUSE = 8;
/** A password may hold a slash, as one in Base64 does, but digits before a slash are a port. */
const URL_PASSWORD =
  /(\b[a-z][a-z0-9+.-]{0,30}:\/\/[^\s/:@[]{0,500}:)(?:[^\s/]{1,500}|(?!\d{1,5}\/)[^\s@]{1,500})@/gi;
const SECRET_PARAMETER =
  /([?&;](?:password|passwd|pwd|secret|client_secret|token|access_token|api[_-]?key)=)[^\s&;"']+/gi;

/** What a chart is told of a job that has failed. */
export interface JobFailure {
  message: string;
  /** The error's `name`. */
  name: string;
  /** The error's `code`, or else that of its nearest `cause` that has one. */
  code?: string | number;
  /** The error's `data`, or what was thrown if that is a plain object. */
  data?: unknown;
}

/** Describes whatever a handler threw, with no password in it. */
export function failureOf(thrown: unknown, limits: Limits): JobFailure {
  try {
    return described(thrown, limits);
  } catch {
    // A getter of the error has thrown in turn.
    return { message: shortened(messageOf(thrown)), name: 'Error' };
  }
}

function described(thrown: unknown, limits: Limits): JobFailure {
  const { name, data } = Object(thrown) as Record<string, unknown>;
  const failure: JobFailure = {
    message: shortened(textOf(thrown)),
    name: typeof name === 'string' ? name : 'Error',
  };
  const code = codeOf(thrown);
  if (code !== undefined) failure.code = code;
  const kept = storable(data ?? dataOf(thrown, limits), limits);
  if (kept !== undefined) failure.data = maskedWithin(kept, new Set());
  return failure;
}

/** `fetch` throws the same error whatever went wrong, and only its `cause` has a code. */
function codeOf(thrown: unknown): string | number | undefined {
  for (let depth = 0, error = thrown; depth < DEEPEST_CAUSE && error !== undefined; depth++) {
    const { code, cause } = Object(error) as Record<string, unknown>;
    if (typeof code === 'string' || typeof code === 'number') return code;
    error = cause;
  }
  return undefined;
}

function textOf(thrown: unknown): string {
  if (thrown instanceof AggregateError && thrown.message === '')
    return (thrown.errors as unknown[]).map(messageOf).join('; ');
  if (thrown instanceof Response) return `The response has status ${thrown.status}.`;
  const text = messageOf(thrown);
  if (text !== '[object Object]') return text;
  const fields = Object.entries(thrown as object).filter(([, value]) => Object(value) !== value);
  return (
    fields.map(([key, value]) => `${key}: ${String(value)}`).join(', ') ||
    'An object with no message was thrown.'
  );
}

/** An error's other properties are left out, since those of HTTP clients hold the request, with its credentials. */
function dataOf(thrown: unknown, limits: Limits): unknown {
  if (thrown instanceof AggregateError)
    return { errors: (thrown.errors as unknown[]).map((each) => failureOf(each, limits)) };
  if (!(thrown instanceof Error || thrown instanceof Response))
    return typeof thrown === 'object' ? thrown : undefined;
  const { status, statusCode } = thrown as { status?: unknown; statusCode?: unknown };
  return typeof (status ?? statusCode) === 'number' ? { status: status ?? statusCode } : undefined;
}

/** A failure must reach its chart even if its data cannot. */
function storable(data: unknown, limits: Limits): unknown {
  try {
    return data === undefined || data === null ? undefined : copyValue(data, limits);
  } catch (error) {
    if (error instanceof VertepError) return { omitted: messageOf(error) };
    throw error;
  }
}

/** It is masked before the last cut, which could part a password from the `@` that marks it. */
function shortened(text: string): string {
  return masked(text.slice(0, 2 * LONGEST_MESSAGE)).slice(0, LONGEST_MESSAGE);
}

function masked(text: string): string {
  return text.replace(URL_PASSWORD, '$1***@').replace(SECRET_PARAMETER, '$1***');
}

/** Masks the strings of a copy, in place. */
function maskedWithin(value: unknown, seen: Set<unknown>): unknown {
  if (typeof value === 'string') return masked(value);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || seen.has(value))
    return value;
  seen.add(value);
  if (value instanceof Map) {
    const entries = Array.from(value as Map<unknown, unknown>);
    value.clear();
    for (const [key, item] of entries) value.set(maskedWithin(key, seen), maskedWithin(item, seen));
  } else if (value instanceof Set) {
    const items = Array.from(value as Set<unknown>);
    value.clear();
    for (const item of items) value.add(maskedWithin(item, seen));
  }
  for (const [key, item] of Object.entries(value)) Reflect.set(value, key, maskedWithin(item, seen));
  return value;
}
