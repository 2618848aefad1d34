import { decodeValue, encodeValue, parseContent, toJson } from '@vertep/core';
import type { Envelope } from '@vertep/runtime';
import { HttpError } from '../http/errors.js';

/** The full name of the processor. */
export const BASIC_HTTP = 'http://www.w3.org/TR/scxml/#BasicHTTPEventProcessor';
/** The header that carries a message's id, which stays the same on a retry. */
export const ID_HEADER = 'idempotency-key';
/** The media type of what is sent. */
export const FORM = 'application/x-www-form-urlencoded';

const NAME_PARAMETER = '_scxmleventname';
const NAMELESS_EVENT = 'HTTP.POST';

/** The URL and the body that carry a send. */
export function writePost({ message, fromContent }: Envelope, target: URL): { url: URL; body: string } {
  const data = toJson(message.payload === undefined ? undefined : decodeValue(message.payload));
  const named = new URLSearchParams(message.name === '' ? [] : [[NAME_PARAMETER, message.name]]).toString();
  if (!fromContent && typeof data === 'object' && !Array.isArray(data)) {
    const fields = new URLSearchParams(
      Object.entries(data ?? {}).map(([name, value]) => [name, textOf(value)]),
    );
    return { url: target, body: [named, fields.toString()].filter(Boolean).join('&') };
  }
  // Content is the whole body, so the name has to go in the URL.
  const url = new URL(target);
  url.search = [url.search.slice(1), named].filter(Boolean).join('&');
  const text = message.payload === undefined ? '' : textOf(data);
  // By way of UTF-8, since encodeURIComponent throws on half a surrogate pair.
  return { url, body: encodeURIComponent(Buffer.from(text).toString()) };
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** The event that a POST stands for. @throws HttpError */
export function readPost(
  url: URL,
  contentType: string | null,
  body: string,
): { name: string; payload: string | undefined } {
  const { names, data } = readBody((contentType ?? '').split(';')[0]!.trim().toLowerCase(), body);
  const [name = NAMELESS_EVENT, ...others] = [...url.searchParams.getAll(NAME_PARAMETER), ...names];
  if (others.length > 0) throw new HttpError(400, 'invalid-event', `Give ${NAME_PARAMETER} once.`);
  return { name, payload: data === undefined ? undefined : encodeValue(data) };
}

function readBody(mediaType: string, body: string): { names: string[]; data: unknown } {
  if (body === '') return { names: [], data: undefined };
  if (mediaType === FORM && body.includes('=')) return readFields(body);
  if (mediaType === FORM) {
    const [text] = new URLSearchParams(`=${body.replaceAll('&', '%26')}`).values();
    return { names: [], data: parseContent(text!) };
  }
  if (/^application\/(.+\+)?json$/.test(mediaType)) return { names: [], data: readJson(body) };
  if (/^text\/|^application\/(.+\+)?xml$/.test(mediaType)) return { names: [], data: parseContent(body) };
  throw new HttpError(415, 'unsupported-media-type', `Send a body as ${FORM}, JSON, XML or text.`);
}

/** A field that comes more than once becomes an array. */
function readFields(body: string): { names: string[]; data: unknown } {
  const fields = new Map<string, string[]>();
  for (const [name, value] of new URLSearchParams(body)) {
    if (!fields.has(name)) fields.set(name, []);
    fields.get(name)!.push(value);
  }
  const names = fields.get(NAME_PARAMETER) ?? [];
  fields.delete(NAME_PARAMETER);
  const entries = Array.from(
    fields,
    ([name, values]) => [name, values.length > 1 ? values : values[0]] as const,
  );
  return { names, data: entries.length > 0 ? Object.fromEntries(entries) : undefined };
}

function readJson(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch (cause) {
    throw new HttpError(400, 'invalid-json', 'The body is not JSON, though its Content-Type says so.', {
      cause,
    });
  }
}
