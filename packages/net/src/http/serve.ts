import { once } from 'node:events';
import type { Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { VertepError, messageOf } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import { isLoopback } from './guard.js';
import { type Handler, createHandler } from './handler.js';
import type { HandlerOptions } from './options.js';

/** How long `close` waits for requests in flight before it drops their connections. */
const DRAIN_MS = 5000;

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
  /** Stops listening, ends streams, and waits up to 5 s for requests in flight. The node stays open. */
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
  const httpServer = createAdaptorServer({ fetch: handler, overrideGlobalObjects: false }) as Server;
  const answering = trackResponses(httpServer);
  const bound = await listen(httpServer, host, port);

  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= drain(httpServer, handler, answering));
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

async function drain(server: Server, handler: Handler, answering: ReadonlySet<Promise<void>>): Promise<void> {
  server.close();
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await handler.close();
  await Promise.all(answering);
  clearTimeout(deadline);
  server.closeAllConnections();
}
