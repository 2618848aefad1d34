import type { IncomingMessage, Server } from 'node:http';
import { VertepError, didYouMean } from '@vertep/core';
import type { Logger } from '@vertep/runtime';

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

const DEFAULT_NUMBERS = { maxFrameBytes: 1024 * 1024, heartbeatMs: 15_000, maxConnections: 10_000 };
const NAMES = ['server', 'path', 'authorize', 'allowedOrigins', 'logger', ...Object.keys(DEFAULT_NUMBERS)];

/** The options, with their defaults filled in. */
export type Settings = WebSocketOptions &
  typeof DEFAULT_NUMBERS & { path: string; allowedOrigins: readonly string[]; logger: Pick<Logger, 'error'> };

/** Checks the options, and fills in the defaults. */
export function settingsOf(options: WebSocketOptions): Settings {
  const unknown = Object.keys(options).find((name) => !NAMES.includes(name));
  if (unknown !== undefined) {
    throw invalid(`serveWebSocket has no setting \`${unknown}\`${didYouMean(unknown, NAMES) || '.'}`);
  }
  const { server, authorize, path = '/v1/link', allowedOrigins = [], logger = console } = options;
  if (typeof server?.on !== 'function') throw invalid('server must be a node:http or node:https server.');
  if (authorize !== undefined && typeof authorize !== 'function')
    throw invalid('authorize must be a function.');
  if (!/^\/[^?#\s]*$/.test(path)) throw invalid(`path must be like /v1/link, not ${path}.`);
  const isOrigin = (origin: string): boolean => URL.canParse(origin) && new URL(origin).origin === origin;
  if (!Array.isArray(allowedOrigins) || !allowedOrigins.every(isOrigin)) {
    throw invalid('allowedOrigins must be an array of origins, such as https://shop.example, without paths.');
  }
  const numbers = { ...DEFAULT_NUMBERS };
  for (const name of Object.keys(numbers) as (keyof typeof numbers)[]) {
    const value = (numbers[name] = options[name] ?? numbers[name]);
    if (!Number.isInteger(value) || value < 1 || value >= 2 ** 31) {
      throw invalid(`${name} must be a whole number from 1 to 2^31 - 1, not ${value}.`);
    }
  }
  return { ...options, ...numbers, path, allowedOrigins, logger };
}

function invalid(message: string): VertepError {
  return new VertepError('invalid-setting', message);
}
