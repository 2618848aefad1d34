import type { Node } from '@vertep/runtime';
import type { FetchHandler } from '../server/handler.js';
import { receive } from './inbound.js';
import { post } from './outbound.js';
import { type BasicHttpOptions, settingsOf } from './settings.js';
import { BASIC_HTTP } from './wire.js';

export type { BasicHttpOptions };

/**
 * Gives a node's charts the Basic HTTP Event I/O Processor. Call it before the node starts.
 * @returns The inbound route. Pass it to `mount`, which checks callers, limits bodies and answers its errors.
 *
 * @example
 * const server = await serve(node, { port: 8080 });
 * const url = `${server.url}/scxml`;
 * server.mount('/scxml', enableBasicHttp(node, { url, allowedOrigins: ['https://hooks.example'] }));
 */
export function enableBasicHttp(node: Node, options: BasicHttpOptions = {}): FetchHandler {
  const settings = settingsOf(options);
  node.registerTransport({
    types: [BASIC_HTTP, 'basichttp'],
    location: settings.url && `${settings.url}/{address}`,
    deliver: (envelope, { signal }) => post(settings, envelope, signal),
  });
  return (request) => receive(node, settings, request);
}
