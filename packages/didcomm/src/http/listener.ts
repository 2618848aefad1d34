import { once } from 'node:events';
import { type IncomingMessage, type Server, type ServerResponse, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { VertepError, messageOf } from '@vertep/core';
import { Refusal } from '../common/refusal.js';
import { ENCRYPTED, readText } from './client.js';
import { type Gate, oversized } from './gate.js';

const REQUEST_TIMEOUT_MS = 30_000;
const MOST_CONNECTIONS = 4096;
/** How long `close` waits for the requests in flight. Their senders try again. */
const DRAIN_MS = 1000;

interface Ports {
  gate: Gate;
  /** Resolves once the message is durable, with the envelope to answer with, if any. */
  take(envelope: string): Promise<string | undefined>;
  /** The DID document to serve at a path, if any. */
  documentAt(path: string): object | undefined;
}

export interface Listener {
  url: string;
  server: Server;
  close(): Promise<void>;
}

/** Takes envelopes by POST, at any path. It needs no token, since each envelope proves who sent it. */
export async function listen(
  { host = '127.0.0.1', port }: { host?: string | undefined; port: number },
  ports: Ports,
): Promise<Listener> {
  const timeouts = { requestTimeout: REQUEST_TIMEOUT_MS, connectionsCheckingInterval: 5000 };
  const server = createServer(timeouts, (request, response) => {
    answer(request, response, ports).catch(({ status = 500, code, message }: Partial<Refusal>) => {
      response.writeHead(status, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ error: { code, message } }));
    });
  });
  server.maxConnections = MOST_CONNECTIONS;
  const bare = host.replace(/^\[(.*)\]$/, '$1');
  try {
    await once(server.listen(port, bare), 'listening');
  } catch (cause) {
    const message = `Cannot take DIDComm on ${host}:${port} (${messageOf(cause)}). Choose another address.`;
    throw new VertepError('cannot-listen', message, { cause });
  }
  return {
    url: `http://${bare.includes(':') ? `[${bare}]` : bare}:${(server.address() as AddressInfo).port}`,
    server,
    async close() {
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(deadline);
    },
  };
}

async function answer(request: IncomingMessage, response: ServerResponse, ports: Ports): Promise<void> {
  const { gate } = ports;
  const document = request.method === 'GET' ? ports.documentAt(request.url!) : undefined;
  if (document)
    return void response
      .writeHead(200, { 'content-type': 'application/did+json' })
      .end(JSON.stringify(document));
  if (request.method !== 'POST') throw new Refusal('wrong-method', 'A DIDComm message is sent by POST.');
  if (request.headers['content-type']?.split(';')[0]!.trim().toLowerCase() !== ENCRYPTED)
    throw new Refusal('wrong-media-type', `The content type must be ${ENCRYPTED}.`);
  const bytes = Number(request.headers['content-length'] ?? gate.maxBytes);
  const reply = await gate.pass(gate.callerOf(request), bytes, async () => {
    const envelope = await readText(request, gate.maxBytes);
    if (envelope === undefined) throw oversized(gate.maxBytes);
    return ports.take(envelope);
  });
  if (reply === undefined) response.writeHead(202).end();
  else response.writeHead(200, { 'content-type': ENCRYPTED }).end(reply);
}
