import { messageOf } from '@vertep/core';
import { type Envelope, UndeliverableError } from '@vertep/runtime';
import type { BasicHttpSettings } from './settings.js';
import { FORM, ID_HEADER, writePost } from './wire.js';

/** Besides 5xx, the answers after which the same request may yet succeed. */
const PASSING_STATUSES = [408, 425, 429];

/** Posts one send. It rejects with an `UndeliverableError` if no retry can help. */
export async function post(
  settings: BasicHttpSettings,
  envelope: Envelope,
  signal: AbortSignal,
): Promise<void> {
  const target = targetOf(envelope.to);
  const headers = new Headers(headersFor(settings, target));
  headers.set('content-type', FORM);
  // An id holds an IRI, and a header only ASCII.
  headers.set(ID_HEADER, envelope.message.messageId.replace(/[^!-~]+/g, encodeURIComponent));
  const { url, body } = writePost(envelope, target);
  const status = await statusOf(url, { method: 'POST', headers, body }, signal, settings.timeoutMs);
  if (status < 300) return;
  const answer = `${url.origin} answered ${status}`;
  if (status >= 500 || PASSING_STATUSES.includes(status)) throw new Error(answer);
  throw new UndeliverableError(
    status < 400 ? `${answer}, and redirects are not followed. Send to the new URL.` : `${answer}.`,
  );
}

function targetOf(to: string): URL {
  const url = URL.canParse(to) ? new URL(to) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.username === '' && url.password === '') return url;
  throw new UndeliverableError(
    'A Basic HTTP target must be an http or https URL, with no user name or password.',
  );
}

/** Refuses a target that is not allowed. The node's own token goes to its own route alone. */
function headersFor({ url, token, headersByOrigin }: BasicHttpSettings, target: URL): HeadersInit {
  if (url !== undefined && target.href.startsWith(`${url}/`)) {
    return token === undefined ? {} : { authorization: `Bearer ${token}` };
  }
  const headers = headersByOrigin.get(target.origin);
  if (headers) return headers;
  throw new UndeliverableError(
    `Charts may not post to ${target.origin}. Add it to allowedOrigins (--allow-origin).`,
  );
}

async function statusOf(
  url: URL,
  init: RequestInit,
  signal: AbortSignal,
  timeoutMs: number,
): Promise<number> {
  signal.throwIfAborted();
  const attempt = new AbortController();
  const abort = (): void => attempt.abort(signal.reason);
  signal.addEventListener('abort', abort);
  const timer = setTimeout(() => attempt.abort(new Error(`no answer within ${timeoutMs} ms`)), timeoutMs);
  try {
    const response = await fetch(url, { ...init, redirect: 'manual', signal: attempt.signal });
    // Only the status counts, and a body may be endless.
    await response.body?.cancel();
    return response.status;
  } catch (cause) {
    throw new Error(`${url.origin}: ${messageOf((cause as Error).cause ?? cause)}`, { cause });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}
