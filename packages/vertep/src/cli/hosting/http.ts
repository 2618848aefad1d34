import type { ServerResponse } from 'node:http';
import { inspectorAssets } from '@vertep/inspector';
import { type HttpServer, type ServeOptions, serve } from '@vertep/net';
import type { Node } from '@vertep/runtime';
import { type Command, Option } from 'commander';
import { each } from '../terminal/arguments.js';
import { logger } from '../terminal/print.js';

/** The flags of the HTTP API. */
export interface HttpFlags {
  http?: { host: string; port: number };
  token?: string;
  allowHost?: string[];
}

/** Adds the flags that guard the HTTP API. */
export function addGuardFlags(command: Command): Command {
  const token = new Option(
    '--token <token>',
    'the bearer token that callers must send; needed beyond loopback',
  );
  return command
    .addOption(token.env('VERTEP_TOKEN'))
    .option('--allow-host <name>', 'a host name that the server answers to; repeatable', each(String));
}

/**
 * Serves the API and the inspector, but answers 503 to everything until `open` is called. Binding comes before
 * the node starts, so that a port in use is found early and the node knows its own URL.
 */
export async function listenClosed(
  node: Node,
  { http, token, allowHost }: HttpFlags,
  options: ServeOptions,
): Promise<{ server: HttpServer; open(): void }> {
  const assets = inspectorAssets();
  const server = await serve(node, { ...http, token, allowedHosts: allowHost, assets, logger, ...options });
  const { httpServer } = server;
  const listeners = httpServer.listeners('request') as (() => void)[];
  httpServer.removeAllListeners('request').on('request', refuse);
  const open = (): void => {
    httpServer.off('request', refuse);
    for (const listener of listeners) httpServer.on('request', listener);
  };
  return { server, open };
}

function refuse(_: unknown, response: ServerResponse): void {
  response.writeHead(503, {
    'content-type': 'application/json',
    'retry-after': '1',
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    'cross-origin-resource-policy': 'same-origin',
  });
  response.end(JSON.stringify({ error: { code: 'not-started', message: 'The node is starting.' } }));
}
