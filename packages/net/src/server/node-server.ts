import { type Server, type ServerResponse, createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { HttpError, errorResponse } from '../http/errors.js';
import type { Settings } from '../http/options.js';
import { type Answer, JSON_HEADERS } from './answer.js';
import type { Api } from './handler.js';

/** How long `drain` waits for requests in flight before it answers them with an error. */
const DRAIN_MS = 5000;
/** How much longer their callers have to read an answer, before their connections are dropped. */
const LINGER_MS = 1000;

const JSON_HEADER_LIST = Object.entries(JSON_HEADERS).flat();

/** Serves an API with `node:http`. */
export class NodeServer {
  readonly httpServer: Server;
  readonly #api: Api;
  readonly #settings: Settings;
  /** The requests in flight, each with a way to answer it at once. */
  readonly #open = new Map<ServerResponse, (answer: Answer) => void>();
  #drained: (() => void) | undefined;

  constructor(api: Api, settings: Settings) {
    this.#api = api;
    this.#settings = settings;
    const listener = getRequestListener(
      (request, { outgoing }) => this.#respond(request, outgoing as ServerResponse),
      { overrideGlobalObjects: false },
    );
    this.httpServer = createServer((incoming, outgoing) => void listener(incoming, outgoing));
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
    if (this.#open.size > 0) await new Promise<void>((resolve) => (this.#drained = resolve));
    for (const deadline of deadlines) clearTimeout(deadline);
    httpServer.closeAllConnections();
  }

  #respond(request: Request, outgoing: ServerResponse): Promise<Response> {
    return new Promise((resolve, reject) => {
      let isAnswered = false;
      const give = (answer: Answer): void => {
        if (isAnswered) return;
        isAnswered = true;
        if (typeof answer !== 'string') return resolve(answer);
        const length = String(Buffer.byteLength(answer));
        outgoing.writeHead(200, [...JSON_HEADER_LIST, 'content-length', length]).end(answer);
        resolve(RESPONSE_ALREADY_SENT);
      };
      this.#open.set(outgoing, give);
      outgoing.on('close', () => {
        if (this.#open.delete(outgoing) && this.#open.size === 0) this.#drained?.();
      });
      this.#api.answer(request).then(give, reject);
    });
  }

  #interrupt(): void {
    const message = 'This server stopped before it had an answer. The request may still have taken effect.';
    for (const give of this.#open.values())
      give(errorResponse(new HttpError(503, 'closed', message), this.#settings));
  }
}
