import * as http from 'node:http';
import * as https from 'node:https';
import { messageOf } from '@vertep/core';

export const ENCRYPTED = 'application/didcomm-encrypted+json';

interface RequestOptions {
  /** With an envelope, the request is a POST. */
  envelope?: string;
  maxBytes: number;
  timeoutMs: number;
}

/** Makes requests over connections that it keeps open. It follows no redirect. */
export class HttpClient {
  // An agent learns from a server's Keep-Alive header when to drop a connection, but only if it has a timeout.
  readonly #plain = new http.Agent({ keepAlive: true, timeout: 60_000 });
  readonly #secure = new https.Agent({ keepAlive: true, timeout: 60_000 });
  #isClosed = false;

  async request(
    url: URL,
    { envelope, maxBytes, timeoutMs }: RequestOptions,
  ): Promise<{ status: number; text: string }> {
    if (this.#isClosed) throw new Error('the federation is closed');
    const options = envelope === undefined ? {} : { method: 'POST', headers: { 'content-type': ENCRYPTED } };
    const request =
      url.protocol === 'https:'
        ? https.request(url, { ...options, agent: this.#secure })
        : http.request(url, { ...options, agent: this.#plain });
    const timer = setTimeout(() => request.destroy(new Error(`no answer within ${timeoutMs} ms`)), timeoutMs);
    try {
      const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
        request.on('response', resolve).on('error', reject).end(envelope);
      });
      const text = await readText(response, maxBytes);
      if (text === undefined) request.destroy();
      // What an error page says does not matter.
      if (text === undefined && envelope === undefined)
        throw new Error(`the answer is over ${maxBytes} bytes`);
      return { status: response.statusCode!, text: text ?? '' };
    } catch (cause) {
      const reason = messageOf(cause) || (cause as NodeJS.ErrnoException).code;
      throw new Error(`${url.origin}: ${reason}`, { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#plain.destroy();
    this.#secure.destroy();
  }
}

/** A body as text, or undefined as soon as it is too long. The rest is then thrown away. */
export function readText(message: http.IncomingMessage, maxBytes: number): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    message.on('data', (chunk: Buffer) => {
      if ((bytes += chunk.length) <= maxBytes) chunks.push(chunk);
      else resolve(undefined);
    });
    // The decoder drops a byte order mark.
    message.on('end', () => resolve(new TextDecoder().decode(Buffer.concat(chunks)))).on('error', reject);
  });
}
