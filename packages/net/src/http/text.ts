import { isAscii } from 'node:buffer';
import { MIMEType } from 'node:util';
import { HttpError } from './errors.js';
import type { Incoming } from './incoming.js';

const JSON_TYPE = 'application/json';

/** A request's body. */
export interface Body {
  /** In lower case, without parameters. Empty if the request names none. */
  mediaType: string;
  charset: string;
  bytes: Buffer;
}

/** A body, with what its headers say of it. @throws HttpError if it is compressed. */
export function bodyOf(request: Incoming, bytes: Buffer): Body {
  if (!/^(identity)?$/i.test(request.header('content-encoding') ?? '')) {
    const message = 'This server does not unpack bodies. Send it uncompressed, with no Content-Encoding.';
    throw new HttpError(415, 'unsupported-encoding', message);
  }
  // Nearly every body has just this type, and parsing a type costs as much as a turn.
  if (request.header('content-type') === JSON_TYPE) return { mediaType: JSON_TYPE, charset: 'utf-8', bytes };
  const type = contentTypeOf(request);
  const charset = type?.params.get('charset') ?? 'utf-8';
  return { mediaType: type?.essence ?? '', charset, bytes };
}

function contentTypeOf(request: Incoming): MIMEType | undefined {
  const header = request.header('content-type');
  try {
    return header ? new MIMEType(header) : undefined;
  } catch (cause) {
    const message = 'Content-Type must be a media type, such as application/json.';
    throw new HttpError(415, 'wrong-content-type', message, { cause });
  }
}

/** The text of a body. @throws HttpError rather than replace a byte that it cannot read. */
export function textOf({ bytes, charset }: Body): string {
  if (charset === 'utf-8' && isAscii(bytes)) return bytes.toString('latin1');
  if (!/^utf-16$/i.test(charset) || bytes.length === 0) return decode(bytes, charset, 'The body');
  // This name leaves the byte order to a mark at the start.
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'feff' || mark === 'fffe')
    return decode(bytes, mark === 'feff' ? 'utf-16be' : 'utf-16le', 'The body');
  throw unsupported('UTF-16 without a byte order mark');
}

/** The fields of a request's query string, in order. @throws HttpError */
export function queryOf({ search }: URL): [name: string, value: string][] {
  return fieldsOf(Buffer.from(search.slice(1)), 'utf-8', 'The query string');
}

/** The fields of a form, in order. `URLSearchParams` knows only UTF-8, and replaces what is not. @throws HttpError */
export function fieldsOf(bytes: Buffer, charset: string, what: string): [name: string, value: string][] {
  const fields = bytes.toString('latin1').split('&').filter(Boolean);
  return fields.map((field) => {
    const [name, ...value] = field.split('=');
    return [unescapeField(name!, charset, what), unescapeField(value.join('='), charset, what)];
  });
}

/** Undoes a form's escapes. Each character of `escaped` stands for one byte. @throws HttpError */
export function unescapeField(escaped: string, charset: string, what: string): string {
  if (/^utf-16/i.test(charset)) throw unsupported('a form in UTF-16');
  const unescaped = escaped
    .replaceAll('+', ' ')
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return decode(Buffer.from(unescaped, 'latin1'), charset, what, { ignoreBOM: true });
}

function decode(bytes: Buffer, charset: string, what: string, options?: TextDecoderOptions): string {
  const decoder = decoderFor(charset, options);
  try {
    // The decoder takes ASCII for windows-1252, in which every byte is valid.
    if (/^(us-)?ascii$/i.test(charset) && !isAscii(bytes)) throw new TypeError('A byte is over 127.');
    // As a stream, since Node 20 otherwise misreads bytes 128 to 159 of windows-1252.
    return decoder.decode(bytes, { stream: decoder.encoding !== 'utf-8' }) + decoder.decode();
  } catch (cause) {
    const message = `${what} has bytes that are not valid ${charset}. Send UTF-8, or name a body's charset in Content-Type.`;
    throw new HttpError(400, 'invalid-text', message, { cause });
  }
}

function decoderFor(charset: string, options: TextDecoderOptions | undefined): TextDecoder {
  try {
    return new TextDecoder(charset, { ...options, fatal: true });
  } catch (cause) {
    throw unsupported(`the charset ${charset.slice(0, 80)}`, { cause });
  }
}

function unsupported(what: string, options?: ErrorOptions): HttpError {
  return new HttpError(415, 'unsupported-charset', `This server cannot read ${what}. Send UTF-8.`, options);
}
