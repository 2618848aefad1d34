import type { IncomingMessage, ServerResponse } from 'node:http';
import { HttpError } from '../http/errors.js';
import { type Incoming, declaredBytes, tooLarge } from '../http/incoming.js';

/** A target with no query, and nothing that a URL parser would change. */
const PLAIN_PATH = /^\/[\w/-]*$/;

/** A request that came from `node:http`. */
export class NodeIncoming implements Incoming {
  readonly #message: IncomingMessage;
  readonly #response: ServerResponse;
  readonly method: string;
  #url: URL | undefined;
  #aborter: AbortController | undefined;
  /** It is kept, because a `Request` that has been collected no longer aborts its signal. */
  #request: Request | undefined;

  constructor(message: IncomingMessage, response: ServerResponse) {
    this.#message = message;
    this.#response = response;
    this.method = message.method!;
  }

  get path(): string {
    const target = this.#message.url!;
    return PLAIN_PATH.test(target) ? target : this.url.pathname;
  }

  get url(): URL {
    if (this.#url) return this.#url;
    const target = this.#message.url!;
    try {
      // Only the origin is taken from the host, so that no host can change the path that a hook sees.
      const { origin } = new URL(`http://${this.header('host') ?? 'localhost'}`);
      return (this.#url = new URL(target.startsWith('/') ? origin + target : target));
    } catch (cause) {
      throw new HttpError(400, 'invalid-request', 'The Host and the path make no URL.', { cause });
    }
  }

  get signal(): AbortSignal {
    if (this.#aborter) return this.#aborter.signal;
    this.#aborter = new AbortController();
    if (this.#message.socket.destroyed) this.#aborter.abort();
    else this.#response.once('close', () => this.#response.writableFinished || this.#aborter!.abort());
    return this.#aborter.signal;
  }

  header(name: string): string | undefined {
    // Only Set-Cookie is a list, and that belongs to responses.
    return this.#message.headers[name] as string | undefined;
  }

  body(limitBytes: number): Promise<Buffer<ArrayBuffer>> {
    return new Promise((resolve, reject) => {
      if ((declaredBytes(this) ?? 0) > limitBytes) throw tooLarge(limitBytes);
      const chunks: Buffer<ArrayBuffer>[] = [];
      let bytes = 0;
      const take = (chunk: Buffer<ArrayBuffer>): void => {
        if ((bytes += chunk.length) <= limitBytes) return void chunks.push(chunk);
        // The rest flows on unheard. Destroying it would drop the connection before the caller has read why.
        this.#message.off('data', take);
        reject(tooLarge(limitBytes));
      };
      this.#message
        .on('data', take)
        .on('end', () => resolve(chunks.length === 1 ? chunks.pop()! : Buffer.concat(chunks.splice(0))))
        .on('error', (cause) =>
          reject(new HttpError(400, 'invalid-request', 'The body broke off.', { cause })),
        );
    });
  }

  withoutBody(): Request {
    return this.#whole(null);
  }

  async withBody(limitBytes: number): Promise<Request> {
    const bytes = await this.body(limitBytes);
    return this.#whole(this.method === 'GET' || this.method === 'HEAD' ? null : bytes);
  }

  #whole(body: Buffer<ArrayBuffer> | null): Request {
    const { url, method, signal } = this;
    try {
      return (this.#request ??= new Request(url, { method, headers: this.#headers(), signal, body }));
    } catch (cause) {
      throw new HttpError(400, 'invalid-request', `This server takes no ${method} to such a URL.`, { cause });
    }
  }

  #headers(): Headers {
    const { rawHeaders } = this.#message;
    const headers = new Headers();
    for (let at = 0; at < rawHeaders.length; at += 2) headers.append(rawHeaders[at]!, rawHeaders[at + 1]!);
    return headers;
  }
}
