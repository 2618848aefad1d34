import { type IncomingMessage, type Server, type ServerResponse, createServer } from 'node:http';
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { HttpError, errorResponse, reportFailure } from '../http/errors.js';
import type { Settings } from '../http/options.js';
import { type Answer, JSON_HEADERS, protect } from './answer.js';
import type { Api } from './handler.js';
import { NodeIncoming } from './node-incoming.js';

/** How long `drain` waits for requests in flight before it answers them with an error. */
const DRAIN_MS = 5000;
/** How long a caller then has to read an answer, or one that is refused to end its body, before its connection is dropped. */
const LINGER_MS = 1000;

const JSON_HEADER_LIST = Object.entries(JSON_HEADERS).flat();

/** Serves an API with `node:http`. */
export class NodeServer {
  readonly httpServer: Server;
  readonly #api: Api;
  readonly #settings: Settings;
  /** The response to each connection's last request. Any before it end first. */
  readonly #latest = new Map<Socket, ServerResponse>();

  constructor(api: Api, settings: Settings) {
    this.#api = api;
    this.#settings = settings;
    this.httpServer = createServer((message, response) => {
      this.#latest.set(message.socket, response);
      void api.answer(new NodeIncoming(message, response)).then((answer) => this.#write(answer, response));
    });
    this.httpServer.on('connection', (socket) => socket.once('close', () => this.#latest.delete(socket)));
  }

  /** Stops listening, and ends once every request in flight has its answer. */
  async drain(): Promise<void> {
    const { httpServer } = this;
    httpServer.close();
    const deadlines = [
      setTimeout(() => this.#interrupt(), DRAIN_MS),
      setTimeout(() => httpServer.closeAllConnections(), DRAIN_MS + LINGER_MS),
    ];
    await this.#api.close();
    for (const [socket, response] of this.#latest) {
      if (response.writableFinished) continue;
      await new Promise((resolve) => [socket, response].forEach((each) => each.once('close', resolve)));
    }
    for (const deadline of deadlines) clearTimeout(deadline);
    httpServer.closeAllConnections();
  }

  #write(answer: Answer, response: ServerResponse): void {
    if (response.headersSent || response.destroyed) {
      // It has been answered already, or its caller has gone. Whoever makes the body must stop.
      if (typeof answer !== 'string')
        answer.body?.cancel().catch((error) => reportFailure(error, this.#settings));
      return;
    }
    if (typeof answer === 'string') {
      const length = String(Buffer.byteLength(answer));
      response.writeHead(200, JSON_HEADER_LIST.concat('content-length', length)).end(answer);
    } else {
      stream(answer, response).catch((error: NodeJS.ErrnoException) => {
        response.destroy();
        if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE') reportFailure(error, this.#settings);
      });
    }
    if (!response.req.complete) dropIfEndless(response.req);
  }

  #interrupt(): void {
    const message = 'This server stopped before it had an answer. The request may still have taken effect.';
    const error = new HttpError(503, 'closed', message);
    for (const response of this.#latest.values())
      this.#write(protect(errorResponse(error, this.#settings), response.req.method!), response);
  }
}

async function stream({ status, headers, body }: Response, response: ServerResponse): Promise<void> {
  response.writeHead(status, [...headers].flat());
  if (!body) return void response.end();
  // The first of a stream's bytes may be long in coming.
  response.flushHeaders();
  await pipeline(Readable.fromWeb(body as ReadableStream), response);
}

/** Node would go on reading the body of a request that has been refused, however long it is. */
function dropIfEndless(message: IncomingMessage): void {
  setTimeout(() => message.complete || message.socket.destroy(), LINGER_MS).unref();
}
