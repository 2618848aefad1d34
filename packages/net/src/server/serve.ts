import { once } from 'node:events';
import type { Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { VertepError, messageOf } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import { HttpError, errorResponse } from '../http/errors.js';
import { isLoopback } from './guard.js';
import { type Handler, createHandler } from './handler.js';
import { type HandlerOptions, settingsOf } from '../http/options.js';

/** How long `close` waits for requests in flight before it answers them with an error. */
const DRAIN_MS = 5000;
/** How much longer their callers have to read an answer, before their connections are dropped. */
const LINGER_MS = 1000;

/** The settings of `serve`. */
export interface ServeOptions extends HandlerOptions {
  /** 127.0.0.1 by default. An address beyond loopback needs `token` or `authorize`. */
  host?: string | undefined;
  /** By default 0, which picks a free one. */
  port?: number | undefined;
}

/** A listening server. */
export interface HttpServer extends Pick<Handler, 'mount' | 'admit'>, AsyncDisposable {
  /** Where it listens, with the base path and without a closing slash. */
  url: string;
  /** The server underneath, for `upgrade` listeners. Their sockets are theirs to close. */
  httpServer: Server;
  /** Stops listening, ends streams, and gives requests in flight 5 s before it answers 503. The node stays open. */
  close(): Promise<void>;
}

/** Serves the HTTP API of a node. */
export async function serve(node: Node, options: ServeOptions = {}): Promise<HttpServer> {
  const { host: given = '127.0.0.1', port = 0, ...rest } = options;
  const host = given.replace(/^\[(.*)\]$/, '$1');
  const handler = createHandler(node, rest);
  if (!isLoopback(host) && rest.token === undefined && !rest.authorize) {
    throw new VertepError(
      'unprotected-address',
      `Other machines can reach ${host || 'that address'}. Give a token or an authorize hook, or listen on 127.0.0.1.`,
    );
  }
  const { createAdaptorServer } = await import('@hono/node-server');
  const { fetch, interrupt } = interruptible(handler, rest);
  const httpServer = createAdaptorServer({ fetch, overrideGlobalObjects: false }) as Server;
  const answering = trackResponses(httpServer);
  const bound = await listen(httpServer, host, port);

  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= drain(httpServer, handler, answering, interrupt));
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${bound}${rest.basePath?.replace(/\/$/, '') ?? ''}`,
    httpServer,
    mount: (prefix, mounted) => handler.mount(prefix, mounted),
    admit: (request, access) => handler.admit(request, access),
    close,
    [Symbol.asyncDispose]: close,
  };
}

async function listen(server: Server, host: string, port: number): Promise<number> {
  try {
    await once(server.listen(port, host), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (cause) {
    const message = `Cannot serve HTTP on ${host}:${port} (${messageOf(cause)}). Choose another address.`;
    throw new VertepError('cannot-listen', message, { cause });
  }
}

/** For each request in flight, a promise of its end. */
function trackResponses(server: Server): ReadonlySet<Promise<void>> {
  const answering = new Set<Promise<void>>();
  server.on('request', (_, response: ServerResponse) => {
    const end = new Promise<void>((resolve) => response.once('close', resolve));
    answering.add(end);
    void end.then(() => answering.delete(end));
  });
  return answering;
}

/** The handler, with a way to answer at once every request that it is still working on. */
function interruptible(
  handler: Handler,
  options: HandlerOptions,
): { fetch: (request: Request) => Promise<Response>; interrupt: () => void } {
  const settings = settingsOf(options);
  const unanswered = new Set<(response: Response) => void>();
  return {
    fetch: (request) =>
      new Promise((resolve, reject) => {
        unanswered.add(resolve);
        void handler(request)
          .then(resolve, reject)
          .finally(() => unanswered.delete(resolve));
      }),
    interrupt() {
      const message = 'This server stopped before it had an answer. The request may still have taken effect.';
      for (const answer of unanswered) answer(errorResponse(new HttpError(503, 'closed', message), settings));
    },
  };
}

async function drain(
  server: Server,
  handler: Handler,
  answering: ReadonlySet<Promise<void>>,
  interrupt: () => void,
): Promise<void> {
  server.close();
  const deadlines = [
    setTimeout(interrupt, DRAIN_MS),
    setTimeout(() => server.closeAllConnections(), DRAIN_MS + LINGER_MS),
  ];
  await handler.close();
  await Promise.all(answering);
  for (const deadline of deadlines) clearTimeout(deadline);
  server.closeAllConnections();
}
