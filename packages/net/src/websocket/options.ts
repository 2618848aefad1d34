import type { IncomingMessage, Server } from 'node:http';
import { checkOptions, option } from '@vertep/core';
import type { Logger } from '@vertep/runtime';
import { invalidSetting } from '../http/options.js';

/** What a client may do. Each item is an actor's address, or a chart type with a closing slash for all its actors. */
export interface Grant {
  /** The origins of its messages. Messages for these actors are routed to it. None, by default. */
  speaksAs?: readonly string[] | undefined;
  /** None, by default. */
  sendsTo?: readonly string[] | undefined;
}

/** The settings of `serveWebSocket`. */
export interface WebSocketOptions {
  /** The HTTP or HTTPS server to take upgrades from, such as `(await serve(node)).httpServer`. */
  server: Server;
  /** `/v1/link` by default. */
  path?: string | undefined;
  /** Decides on each hello. Undefined refuses the client, and without this hook all are refused. */
  authorize?:
    | ((
        credential: string | undefined,
        request: IncomingMessage,
      ) => Grant | undefined | Promise<Grant | undefined>)
    | undefined;
  /** The origins, such as `https://shop.example`, of pages on other hosts that may connect. */
  allowedOrigins?: readonly string[] | undefined;
  /** 1 MiB by default. */
  maxFrameBytes?: number | undefined;
  /** Either end drops a link that has been silent for three of these. 15,000 by default. */
  heartbeatMs?: number | undefined;
  /** 10,000 by default. */
  maxConnections?: number | undefined;
  /** Hears of failures that are not the client's fault. The console, by default. */
  logger?: Pick<Logger, 'error'> | undefined;
}

const isOrigin = (text: unknown): boolean =>
  typeof text === 'string' && URL.canParse(text) && new URL(text).origin === text;

const OPTIONS = {
  server: option.required(option.withMethods('a node:http or node:https server', 'on')),
  path: option.matching('a path like /v1/link', /^\/[^?#\s]*$/),
  authorize: option.callback,
  allowedOrigins: option.listOf(
    option.satisfying('an origin without a path, such as https://shop.example', isOrigin),
  ),
  logger: option.withMethods('an object with the method error', 'error'),
  maxFrameBytes: option.wholeNumber(1),
  heartbeatMs: option.wholeNumber(1),
  maxConnections: option.wholeNumber(1),
};

/** The options, with their defaults filled in. */
export type Settings = WebSocketOptions &
  Record<'maxFrameBytes' | 'heartbeatMs' | 'maxConnections', number> & {
    path: string;
    allowedOrigins: readonly string[];
    logger: Pick<Logger, 'error'>;
  };

/** Checks the options, and fills in the defaults. */
export function settingsOf(options: WebSocketOptions): Settings {
  checkOptions('serveWebSocket', options, OPTIONS, invalidSetting);
  return {
    ...options,
    path: options.path ?? '/v1/link',
    allowedOrigins: options.allowedOrigins ?? [],
    logger: options.logger ?? console,
    maxFrameBytes: options.maxFrameBytes ?? 1024 * 1024,
    heartbeatMs: options.heartbeatMs ?? 15_000,
    maxConnections: options.maxConnections ?? 10_000,
  };
}
