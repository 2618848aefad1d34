import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { LinkTransport } from '@vertep/link';
import { type Node, Shell } from '@vertep/runtime';
import type { WebSocket } from 'ws';
import { Connection } from './connection.js';
import { type Settings, type WebSocketOptions, settingsOf } from './options.js';

/** How long `close` waits for clients to answer the close frame. */
const CLOSE_MS = 1000;

/** The server's side of the WebSocket processor. */
export interface WebSocketServer extends AsyncDisposable {
  /** How many sockets are open. */
  readonly connections: number;
  /** Drops the clients that may speak as an address. They connect again, and `authorize` decides anew. */
  disconnect(address: string): void;
  /** Drops all clients and takes no more. The node and the HTTP server stay open. */
  close(): Promise<void>;
}

/** Gives a node the WebSocket processor, and takes links from browser nodes. Call it before `node.start()`. */
export async function serveWebSocket(node: Node, options: WebSocketOptions): Promise<WebSocketServer> {
  const settings = settingsOf(options);
  const { WebSocketServer: Upgrader } = await import('ws');
  const upgrader = new Upgrader({
    noServer: true,
    clientTracking: false,
    maxPayload: settings.maxFrameBytes,
  });
  const context = { node, settings, shell: Shell.real(), transport: new LinkTransport() };
  node.registerTransport(context.transport);
  const connections = new Map<WebSocket, Connection>();

  const upgrade = (request: IncomingMessage, stream: Duplex, head: Buffer): void => {
    if (request.url?.split('?')[0] !== settings.path) {
      // Node leaves an upgrade open that no listener takes.
      if (settings.server.listenerCount('upgrade') === 1) decline(stream, '404 Not Found');
    } else if (!isAllowedOrigin(request, settings)) decline(stream, '403 Forbidden');
    else if (connections.size >= settings.maxConnections) decline(stream, '503 Service Unavailable');
    else {
      upgrader.handleUpgrade(request, stream, head, (socket) => {
        connections.set(socket, new Connection(context, socket, request));
        socket.on('close', () => connections.delete(socket));
      });
    }
  };
  settings.server.on('upgrade', upgrade);

  const close = (): Promise<void> => {
    settings.server.off('upgrade', upgrade);
    return dropAll(connections);
  };
  return {
    get connections() {
      return connections.size;
    },
    disconnect(address) {
      for (const each of connections.values()) if (each.covers(address)) each.close('Connect again.');
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}

/** A browser lets any site open a WebSocket, with the user's cookies. Only browsers send `Origin`. */
function isAllowedOrigin(
  { headers: { origin, host } }: IncomingMessage,
  { allowedOrigins }: Settings,
): boolean {
  if (origin === undefined || allowedOrigins.includes(origin)) return true;
  return URL.canParse(origin) && new URL(origin).host === host?.toLowerCase();
}

function decline(stream: Duplex, status: string): void {
  stream.on('error', () => stream.destroy());
  const answer = `HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`;
  stream.end(answer, () => stream.destroy());
}

async function dropAll(connections: ReadonlyMap<WebSocket, Connection>): Promise<void> {
  const deadline = setTimeout(() => connections.forEach((_, socket) => socket.terminate()), CLOSE_MS);
  const closed = Array.from(
    connections.keys(),
    (socket) => new Promise((resolve) => socket.once('close', resolve)),
  );
  for (const connection of connections.values()) connection.close('The server is closing.');
  await Promise.all(closed);
  clearTimeout(deadline);
}
