import { type Failure, ServerError, refusalOf } from './errors.js';

/** The values of a query string. Empty ones are left out. */
export type Fields = Record<string, string | number | undefined>;

/** How to make one request. */
export interface Call {
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
  /** With a body, the request is a POST. */
  body?: object | undefined;
  headers?: Record<string, string>;
}

const TOKEN_KEY = 'vertep.token';
/** A search or a replay may take long. That the server is silent is found out sooner, by the heartbeat. */
const TIMEOUT_MS = 60_000;
const COMMAND_TIMEOUT_MS = 20_000;

/** The id of each command whose outcome is not known yet, by its route and body. */
const unanswered = new Map<string, string>();

/** Keeps the token for this tab only. It is never put in an address, where logs and history would keep it. */
export function setToken(token: string): void {
  sessionStorage.setItem(TOKEN_KEY, token);
}

/** A path with a query string. */
export function withFields(path: string, fields: Fields): string {
  const pairs = Object.entries(fields).filter(([, value]) => value !== undefined && value !== '');
  const query = new URLSearchParams(pairs.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query}` : path;
}

/** Reads a route under `/v1`. */
export function get<Answer>(route: string, fields: Fields = {}, signal?: AbortSignal): Promise<Answer> {
  return request(withFields(`v1/${route}`, fields), { signal });
}

/** Posts to a route under `/v1` that changes nothing. */
export function ask<Answer>(route: string, body: object, signal?: AbortSignal): Promise<Answer> {
  return request(`v1/${route}`, { body, signal });
}

/**
 * Posts to a route that writes. Until the server has said what became of a command, the same command goes out under the
 * same id, so that the server applies it once. One that `isHarmlessTwice` has no id: under an old one, the
 * server would do nothing, even if the command has been undone since.
 */
export async function command<Answer>(
  route: string,
  body: object,
  { isHarmlessTwice = false } = {},
): Promise<Answer> {
  const key = JSON.stringify([route, body]);
  const isFirstTry = !unanswered.has(key);
  // `randomUUID` is missing on a page that is served without TLS.
  const id = unanswered.get(key) ?? `inspector-${crypto.getRandomValues(new BigUint64Array(2)).join('-')}`;
  if (!isHarmlessTwice) unanswered.set(key, id);
  try {
    const answer = await request<Answer>(`v1/${route}`, {
      body,
      headers: isHarmlessTwice ? {} : { 'idempotency-key': id },
      timeoutMs: COMMAND_TIMEOUT_MS,
    });
    unanswered.delete(key);
    return answer;
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    // That a later try was refused for another cause says nothing of the first.
    const isRefused = isFirstTry && error.status >= 400 && error.status < 500;
    // After either answer the operator has been told, so a further press is a new command.
    const isTold = error.code === 'already-applied' || error.code === 'outcome-unknown';
    if (isRefused || isTold) unanswered.delete(key);
    if (!error.isPassing) throw error;
    const advice = 'It is not known whether this took effect. Try again: it will not be applied twice.';
    throw new ServerError(error.status, { code: error.code, message: `${error.message} ${advice}` });
  }
}

/** @throws ServerError, unless the signal has aborted. */
export async function request<Answer>(path: string, call: Call): Promise<Answer> {
  const { signal, timeoutMs = TIMEOUT_MS, body } = call;
  const token = sessionStorage.getItem(TOKEN_KEY);
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(path, {
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
      headers: {
        ...call.headers,
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body && { 'content-type': 'application/json' }),
      },
      // Chromium otherwise holds a request back while another for the same address is unanswered.
      cache: 'no-store',
      signal: AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]),
    });
    if (response.headers.get('content-type')?.startsWith('application/json')) answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new ServerError(0, { code: 'unreachable', message: 'The server does not answer.' });
  }
  if (response.ok && answer !== undefined) return answer as Answer;
  throw refusalOf(response.status, (answer as { error?: Failure } | undefined)?.error);
}
