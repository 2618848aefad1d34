import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { VertepError, messageOf } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import { isLoopback } from './guard.js';
import { type Handler, createApi } from './handler.js';
import { type HandlerOptions, settingsOf } from '../http/options.js';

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
  const api = createApi(node, rest);
  if (!isLoopback(host) && rest.token === undefined && !rest.authorize) {
    throw new VertepError(
      'unprotected-address',
      `Other machines can reach ${host || 'that address'}. Give a token or an authorize hook, or listen on 127.0.0.1.`,
    );
  }
  const { NodeServer } = await import('./node-server.js');
  const server = new NodeServer(api, settingsOf(rest));
  const { httpServer } = server;
  const bound = await listen(httpServer, host, port);

  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= server.drain());
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${bound}${rest.basePath?.replace(/\/$/, '') ?? ''}`,
    httpServer,
    mount: api.mount,
    admit: api.admit,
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
