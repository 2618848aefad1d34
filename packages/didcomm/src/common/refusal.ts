import { VertepError } from '@vertep/core';

const STATUSES = {
  malformed: 400,
  unreadable: 400,
  'unknown-key': 400,
  expired: 400,
  'invalid-event': 400,
  unauthenticated: 403,
  'forged-sender': 403,
  untrusted: 403,
  forbidden: 403,
  'unknown-recipient': 404,
  'wrong-method': 405,
  replayed: 409,
  oversized: 413,
  'wrong-media-type': 415,
  'rate-limited': 429,
  busy: 503,
  'quota-exceeded': 507,
};

export type RefusalCode = keyof typeof STATUSES;

/** Why a message was not taken. Its sender may be told this, so it says nothing that is private. */
export class Refusal extends VertepError {
  readonly status: number;

  constructor(code: RefusalCode, message: string, options?: ErrorOptions) {
    super(code, printable(message), options);
    this.status = STATUSES[code];
  }
}

/** Whether the same message may yet be taken after this HTTP status. */
export function isPassing(status: number): boolean {
  return status >= 500 || [408, 425, 429].includes(status);
}

/** Whether an error says that a message will never be taken. */
export function isFinal(error: unknown): error is Refusal {
  return error instanceof Refusal && !isPassing(error.status);
}

/** Another party's words, made fit for a log or a dead letter. */
export function printable(text: string): string {
  return text.slice(0, 2000).replace(/[\p{Cc}\p{Cs}]/gu, ' ');
}
