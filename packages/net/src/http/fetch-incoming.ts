import { type Incoming, declaredBytes, tooLarge } from './incoming.js';

/** A request that came as a fetch-standard `Request`. */
export class FetchIncoming implements Incoming {
  readonly #request: Request;
  readonly method: string;
  readonly url: URL;
  readonly path: string;

  constructor(request: Request) {
    this.#request = request;
    this.method = request.method;
    this.url = new URL(request.url);
    this.path = this.url.pathname;
  }

  get signal(): AbortSignal {
    return this.#request.signal;
  }

  header(name: string): string | undefined {
    return this.#request.headers.get(name) ?? (name === 'host' ? this.url.host : undefined);
  }

  async body(limitBytes: number): Promise<Buffer> {
    return Buffer.from(await (await this.withBody(limitBytes)).arrayBuffer());
  }

  withoutBody(): Request {
    return this.#request;
  }

  async withBody(limitBytes: number): Promise<Request> {
    const request = this.#request;
    const declared = declaredBytes(this);
    if (declared !== undefined && declared > limitBytes) throw tooLarge(limitBytes);
    if (declared !== undefined || !request.body) return request;
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    let bytes = 0;
    // Cancelling would drop the connection before the caller has read why.
    for await (const chunk of request.body.values({ preventCancel: true })) {
      if ((bytes += chunk.length) > limitBytes) throw tooLarge(limitBytes);
      chunks.push(chunk);
    }
    const { url, method, headers, signal } = request;
    return new Request(url, { method, headers, signal, body: Buffer.concat(chunks) });
  }
}
