import { DEFAULT_LIMITS, VertepError, didYouMean } from '@vertep/core';
import type { Logger } from '@vertep/runtime';

/** What a request wants to do. */
export interface Access {
  /** The `operationId` in the OpenAPI description, or the prefix of a mounted handler. */
  operation: string;
  action: 'read' | 'write';
  /** The addresses that it names. Empty for a request that spans actors, such as `find` or `query`. */
  actors: readonly string[];
}

/** A member of the cluster, as `/v1/members` shows it. */
export interface HttpMember {
  id: string;
  name?: string | undefined;
  address?: string | undefined;
  status: string;
}

/** A shard of the cluster, as `/v1/shards` shows it. */
export interface HttpShard {
  shard: number;
  /** The id of the member that holds its lease. */
  owner?: string | undefined;
  epoch?: number | undefined;
}

/** The files of a web page, by path without a leading slash. `index.html` is served at the root. */
export type Assets = ReadonlyMap<string, { body: Uint8Array<ArrayBuffer>; contentType: string }>;

/** The settings of `createHandler`. */
export interface HandlerOptions {
  /** Callers must send `Authorization: Bearer <token>`. */
  token?: string | undefined;
  /** Decides on each request, after `token` if there is one. Only `true` lets it through. */
  authorize?: ((request: Request, access: Access) => boolean | Promise<boolean>) | undefined;
  /** Refuses whatever would write. */
  readOnly?: boolean | undefined;
  /** Host names, without ports, that the server answers to besides `localhost` and IP addresses. */
  allowedHosts?: readonly string[] | undefined;
  /** Where the handler is mounted, such as `/vertep`. */
  basePath?: string | undefined;
  members?: (() => readonly HttpMember[] | Promise<readonly HttpMember[]>) | undefined;
  shards?: (() => readonly HttpShard[] | Promise<readonly HttpShard[]>) | undefined;
  /** A page to serve, such as `inspectorAssets()`. */
  assets?: Assets | undefined;
  /** By default, the default payload limit and 64 KiB. */
  maxBodyBytes?: number | undefined;
  /** How many `/v1/watch` and `/v1/emitted` streams may be open. 1,000 by default. */
  maxStreams?: number | undefined;
  /** How long a SPARQL query may run. 10,000 by default. */
  queryTimeoutMs?: number | undefined;
  /** How many quads a SPARQL query may load. 1,000,000 by default. */
  maxQuads?: number | undefined;
  /** Hears of failures that are not the caller's fault. The console, by default. */
  logger?: Pick<Logger, 'error'> | undefined;
}

const DEFAULT_NUMBERS = {
  maxBodyBytes: DEFAULT_LIMITS.payloadBytes + 64 * 1024,
  maxStreams: 1000,
  queryTimeoutMs: 10_000,
  maxQuads: 1_000_000,
};

const OPTION_NAMES = [
  'token',
  'authorize',
  'readOnly',
  'allowedHosts',
  'basePath',
  'members',
  'shards',
  'assets',
  'logger',
  ...Object.keys(DEFAULT_NUMBERS),
];

/** The options, with their defaults filled in. */
export type Settings = HandlerOptions &
  typeof DEFAULT_NUMBERS & { basePath: string; logger: Pick<Logger, 'error'> };

/** Checks the options. A misspelt `token` would leave a server open, so unknown names are refused. */
export function settingsOf(options: HandlerOptions): Settings {
  const unknown = Object.keys(options).find((name) => !OPTION_NAMES.includes(name));
  if (unknown !== undefined) {
    throw invalid(`The HTTP API has no setting \`${unknown}\`${didYouMean(unknown, OPTION_NAMES) || '.'}`);
  }
  const { token, authorize, allowedHosts = [], basePath = '', logger = console } = options;
  if (token !== undefined && (typeof token !== 'string' || !/^[!-~]+$/.test(token))) {
    throw invalid('token must be printable ASCII without spaces, and not empty.');
  }
  if (authorize !== undefined && typeof authorize !== 'function')
    throw invalid('authorize must be a function.');
  if (!Array.isArray(allowedHosts) || !allowedHosts.every((name) => /^[\w.-]+$/.test(name))) {
    throw invalid('allowedHosts must be an array of host names, without schemes or ports.');
  }
  if (!/^(\/[\w.~-]+)*\/?$/.test(basePath))
    throw invalid(`basePath must be a path like /vertep, not ${basePath}.`);
  const numbers = { ...DEFAULT_NUMBERS };
  for (const name of Object.keys(numbers) as (keyof typeof numbers)[]) {
    const value = (numbers[name] = options[name] ?? numbers[name]);
    if (!Number.isInteger(value) || value < 1 || value >= 2 ** 31) {
      throw invalid(`${name} must be a whole number from 1 to 2^31 - 1, not ${value}.`);
    }
  }
  return { ...options, ...numbers, logger, basePath: basePath.replace(/\/$/, '') };
}

function invalid(message: string): VertepError {
  return new VertepError('invalid-setting', message);
}
