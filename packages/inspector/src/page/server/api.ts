import { VertepError } from '@vertep/core';

/** What the server can do. */
export interface Info {
  readOnly: boolean;
  query: boolean;
  asOf: boolean;
  cluster: boolean;
}

/** The values of a query string. Empty ones are left out. */
export type Fields = Record<string, string | number | undefined>;

const TOKEN_KEY = 'vertep.token';

/** Keeps the token for this tab only. It is never put in an address, where logs and history would keep it. */
export function setToken(token: string): void {
  sessionStorage.setItem(TOKEN_KEY, token);
}

/** The header that carries the token, if there is one. */
export function credentials(): Record<string, string> {
  const token = sessionStorage.getItem(TOKEN_KEY);
  return token ? { authorization: `Bearer ${token}` } : {};
}

/** A path with a query string. */
export function withFields(path: string, fields: Fields): string {
  const pairs = Object.entries(fields).filter(([, value]) => value !== undefined && value !== '');
  const query = new URLSearchParams(pairs.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query}` : path;
}

/** Reads a route under `/v1`. */
export function get<Answer>(route: string, fields: Fields = {}): Promise<Answer> {
  return call(withFields(`v1/${route}`, fields), { headers: credentials() });
}

/** Posts to a route under `/v1`. */
export function post<Answer>(route: string, body: object): Promise<Answer> {
  const headers = { ...credentials(), 'content-type': 'application/json' };
  return call(`v1/${route}`, { method: 'POST', headers, body: JSON.stringify(body) });
}

async function call<Answer>(path: string, init: RequestInit): Promise<Answer> {
  const response = await fetch(path, init).catch((cause: unknown) => {
    throw new VertepError('unreachable', 'The server does not answer. Check that it is running.', { cause });
  });
  if (!response.headers.get('content-type')?.startsWith('application/json')) {
    throw new VertepError('unreachable', `The answer has status ${response.status}, and is not from Vertep.`);
  }
  const body = await response.json();
  if (!response.ok) throw new VertepError(body.error.code, body.error.message);
  return body;
}
