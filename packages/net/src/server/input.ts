import { didYouMean } from '@vertep/core';
import * as v from 'valibot';
import { HttpError } from '../http/errors.js';
import type { Incoming } from '../http/incoming.js';
import { parseJson } from '../http/json.js';
import type { Route } from '../http/route.js';
import { bodyOf, queryOf, textOf } from '../http/text.js';

/** The checked body of a request or, if it is given none, its query string. */
export function inputOf(route: Route, request: Incoming, bytes: Buffer | undefined): Record<string, unknown> {
  const given = bytes ? readJson(request, bytes) : readQuery(route, request);
  const result = v.safeParse(route.input, given, { abortEarly: true });
  if (result.success) return result.output;
  throw invalid(
    `${route.method} ${route.path}: ${describe(result.issues[0], Object.keys(route.input.entries))}`,
  );
}

function readQuery({ input }: Route, request: Incoming): Record<string, unknown> {
  const fields = new Map<string, unknown>();
  for (const [name, text] of queryOf(request.url)) {
    if (fields.has(name)) throw invalid(`The parameter \`${name}\` is given twice.`);
    const takesNumber =
      /^\d+$/.test(text) && Object.hasOwn(input.entries, name) && !v.is(input.entries[name]!, text);
    fields.set(name, takesNumber ? Number(text) : text);
  }
  return Object.fromEntries(fields);
}

function readJson(request: Incoming, bytes: Buffer): unknown {
  const body = bodyOf(request, bytes);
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
