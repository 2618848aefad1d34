import { HttpError } from './errors.js';
import type { Incoming } from './incoming.js';

/** A request's `Idempotency-Key`. It may be in quotes, as its specification writes it. */
export function idempotencyKeyOf(request: Incoming): string | undefined {
  const key = request.header('idempotency-key')?.replace(/^"([^"\\]*)"$/, '$1');
  if (key === undefined || /^[ -~]+$/.test(key)) return key;
  const message =
    'Idempotency-Key must be printable ASCII, and not empty. A send takes any other id as `id`.';
  throw new HttpError(400, 'invalid-request', message);
}
