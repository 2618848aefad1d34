import { LimitError, VertepError, messageOf } from '@vertep/core';
import { QueryError } from '@vertep/sparql';
import type { Settings } from './options.js';

/** A request was refused, with this HTTP status. */
export class HttpError extends VertepError {
  readonly status: number;

  constructor(status: number, code: string, message: string, options?: ErrorOptions) {
    super(code, message, options);
    this.status = status;
  }
}

const CODES_BY_STATUS: [status: number, codes: string[]][] = [
  [400, ['invalid-address', 'invalid-key', 'invalid-event', 'invalid-argument', 'invalid-time']],
  [400, ['not-durable', 'unsupported-value', 'query-syntax', 'query-unsupported', 'query-parameter']],
  [404, ['unknown-type', 'no-such-actor', 'no-such-position', 'no-such-dead-letter', 'no-such-job']],
  [400, ['invalid-cursor']],
  [404, ['no-such-subscription']],
  [409, ['subscription-differs', 'already-subscribed']],
  [409, ['conflict', 'fork-refused', 'repair-refused', 'control-refused']],
  [410, ['erased', 'compacted']],
  [422, ['ask-failed', 'rolled-back', 'query-too-large', 'query-failed']],
  [429, ['too-many-queries', 'emissions-lost']],
  [501, ['unsupported']],
  [503, ['storage', 'not-started', 'closed', 'moved', 'fenced', 'simulated-crash']],
  [504, ['ask-timeout', 'query-timeout']],
];

/** Limits that a request meets because of other requests, so that the same one may succeed later. */
const LOAD_LIMITS = ['waitingMessages', 'deferredMessages', 'activeActors'];

/** The HTTP status of a failure. */
export function statusOf(error: unknown): number {
  if (!(error instanceof VertepError)) return 500;
  if (error instanceof HttpError) return error.status;
  if (error instanceof LimitError) {
    return LOAD_LIMITS.includes(error.limit) ? 429 : error.limit === 'payloadBytes' ? 413 : 400;
  }
  return CODES_BY_STATUS.find(([, codes]) => codes.includes(error.code))?.[0] ?? 500;
}

/** What a caller is told of a failure. An error that is not Vertep's may hold anything, so only the log gets it. */
export function reportFailure(
  thrown: unknown,
  { logger }: Settings,
): { status: number; error: { code: string; message: string } } {
  const error =
    thrown instanceof VertepError
      ? thrown
      : new HttpError(500, 'internal', 'The server failed. Its log has the cause.');
  const status = statusOf(error);
  if (status === 500) logger.error(`An HTTP request failed: ${messageOf(thrown)}`, { error: thrown });
  const place = error instanceof QueryError && { line: error.line, column: error.column };
  return { status, error: { code: error.code, message: error.message, ...place } };
}

/** The JSON answer to a failure. */
export function errorResponse(thrown: unknown, settings: Settings): Response {
  const { status, error } = reportFailure(thrown, settings);
  const headers = new Headers();
  if (status === 401) headers.set('www-authenticate', 'Bearer');
  if (status === 429 || status === 503) headers.set('retry-after', '1');
  return Response.json({ error }, { status, headers });
}
