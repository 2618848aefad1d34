import { HttpError } from './errors.js';

/** A request, as the checks and the routes read it. Making a fetch-standard `Request` costs more than a turn. */
export interface Incoming {
  readonly method: string;
  /** The path of `url`, which it need not parse. */
  readonly path: string;
  readonly url: URL;
  /** Aborts if the caller goes away before it has its answer. */
  readonly signal: AbortSignal;
  /** @param name In lower case. */
  header(name: string): string | undefined;
  /** It can be read once. @throws HttpError if it is over the limit. */
  body(limitBytes: number): Promise<Buffer>;
  /** The request for a hook, which does not get the body. */
  withoutBody(): Request;
  /** The request for another handler, once its body is known to be within the limit. */
  withBody(limitBytes: number): Promise<Request>;
}

/** The length that a request declares for its body. The HTTP parser holds its caller to that. */
export function declaredBytes(incoming: Incoming): number | undefined {
  const length = incoming.header('content-length');
  return length === undefined || incoming.header('transfer-encoding') ? undefined : Number(length);
}

/** The refusal of a body that is over the limit. */
export function tooLarge(limitBytes: number): HttpError {
  return new HttpError(413, 'body-too-large', `The body is over ${limitBytes} bytes (maxBodyBytes).`);
}
