import { decodeValue, encodeValue, parseContent, toJson } from '@vertep/core';
import { type Envelope, UndeliverableError } from '@vertep/runtime';
import { HttpError } from '../http/errors.js';
import { checkNumbers, parseJson } from '../http/json.js';
import { type Body, fieldsOf, queryOf, textOf, unescapeField } from '../http/text.js';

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
      Object.entries(data ?? {}).map(([name, value]) => [fieldText(name), fieldText(value)]),
    );
    return { url: target, body: [named, fields.toString()].filter(Boolean).join('&') };
  }
  // Content is the whole body, so the name has to go in the URL.
  const url = new URL(target);
  url.search = [url.search.slice(1), named].filter(Boolean).join('&');
  const text = message.payload === undefined ? '' : fieldText(data);
  return { url, body: encodeURIComponent(text) };
}

function fieldText(value: unknown): string {
  if (typeof value !== 'string') return JSON.stringify(value);
  if (!/\p{Cs}/u.test(value)) return value;
  throw new UndeliverableError(
    'The data has half of a surrogate pair, which UTF-8 cannot carry. Cut text between characters.',
  );
}

/** The event that a POST stands for. @throws HttpError */
export function readPost(url: URL, body: Body): { name: string; payload: string | undefined } {
  const { names, data } = contentOf(body);
  const inQuery = queryOf(url).flatMap(([field, value]) => (field === NAME_PARAMETER ? value : []));
  const [name = NAMELESS_EVENT, ...others] = [...inQuery, ...names];
  if (others.length > 0) throw new HttpError(400, 'invalid-event', `Give ${NAME_PARAMETER} once.`);
  return { name, payload: data === undefined ? undefined : encodeValue(data) };
}

function contentOf(body: Body): { names: string[]; data: unknown } {
  const { mediaType, charset, bytes } = body;
  if (bytes.length === 0) return { names: [], data: undefined };
  if (mediaType === FORM && bytes.includes('=')) return readFields(body);
  if (mediaType === FORM)
    return { names: [], data: readContent(unescapeField(bytes.toString('latin1'), charset, 'The body')) };
  if (/^application\/(.+\+)?json$/.test(mediaType)) return { names: [], data: parseJson(textOf(body)) };
  if (/^text\/|^application\/(.+\+)?xml$/.test(mediaType))
    return { names: [], data: readContent(textOf(body)) };
  throw new HttpError(415, 'unsupported-media-type', `Send a body as ${FORM}, JSON, XML or text.`);
}

/** As SCXML reads `<content>`: JSON, or else XML, or else text. */
function readContent(text: string): unknown {
  const data = parseContent(text);
  const isJson = typeof data !== 'string' && !text.trimStart().startsWith('<');
  if (isJson) checkNumbers(text);
  return data;
}

/** A field that comes more than once becomes an array. */
function readFields({ bytes, charset }: Body): { names: string[]; data: unknown } {
  const fields = new Map<string, string[]>();
  for (const [name, value] of fieldsOf(bytes, charset, 'The body')) {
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
