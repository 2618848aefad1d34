import { didYouMean } from '@vertep/core';
import * as v from 'valibot';
import { HttpError } from '../http/errors.js';
import { parseJson } from '../http/json.js';
import type { Route } from '../http/route.js';
import { queryOf, readBody, textOf } from '../http/text.js';

/** The same request, once its body is known to be within the limit. */
export async function limitBody(request: Request, limitBytes: number): Promise<Request> {
  const { headers } = request;
  const check = (bytes: number): void => {
    if (bytes <= limitBytes) return;
    throw new HttpError(413, 'body-too-large', `The body is over ${limitBytes} bytes (maxBodyBytes).`);
  };
  // The HTTP parser holds a caller to the length that it declares.
  const declared = headers.has('transfer-encoding') ? null : headers.get('content-length');
  if (declared !== null) check(Number(declared));
  if (declared !== null || !request.body) return request;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let bytes = 0;
  // Cancelling would drop the connection before the caller has read why.
  for await (const chunk of request.body.values({ preventCancel: true })) {
    check((bytes += chunk.length));
    chunks.push(chunk);
  }
  const { url, method, signal } = request;
  return new Request(url, { method, headers, signal, body: Buffer.concat(chunks) });
}

/** The checked query string or body of a request. */
export async function readInput(route: Route, request: Request): Promise<Record<string, unknown>> {
  const given = route.method === 'GET' ? readQuery(route, request) : await readJson(request);
  const result = v.safeParse(route.input, given, { abortEarly: true });
  if (result.success) return result.output;
  throw invalid(
    `${route.method} ${route.path}: ${describe(result.issues[0], Object.keys(route.input.entries))}`,
  );
}

function readQuery({ input }: Route, request: Request): Record<string, unknown> {
  const fields = new Map<string, unknown>();
  for (const [name, text] of queryOf(new URL(request.url))) {
    if (fields.has(name)) throw invalid(`The parameter \`${name}\` is given twice.`);
    const takesNumber =
      /^\d+$/.test(text) && Object.hasOwn(input.entries, name) && !v.is(input.entries[name]!, text);
    fields.set(name, takesNumber ? Number(text) : text);
  }
  return Object.fromEntries(fields);
}

async function readJson(request: Request): Promise<unknown> {
  const body = await readBody(request);
  // A form on another site can post text without asking first, but not under this type.
  if (body.mediaType !== 'application/json') {
    throw new HttpError(415, 'wrong-content-type', 'Send the body with `Content-Type: application/json`.');
  }
  return parseJson(textOf(body));
}

function describe(issue: v.BaseIssue<unknown>, fields: string[], within: string[] = []): string {
  const path = [...within, ...(issue.path ?? []).map(({ key }) => String(key).slice(0, 80))];
  // Of the alternatives of a union, the one that got furthest is what the caller meant.
  const inner = issue.issues?.find((alternative) => alternative.path);
  if (inner) return describe(inner, fields, path);
  const field = path.length > 0 ? `\`${path.join('.')}\`` : 'the body';
  if (issue.expected === 'never') {
    const hint = path.length === 1 && didYouMean(path[0]!, fields);
    return `${field} is not a field that it takes${hint || '.'}`;
  }
  if (issue.input === undefined) return `${field} is missing.`;
  return `${field} is wrong. ${issue.message.slice(0, 200)}.`;
}

function invalid(message: string): HttpError {
  return new HttpError(400, 'invalid-request', message);
}
