import { DEFAULT_LIMITS, VertepError, checkOptions, option } from '@vertep/core';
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

const OPTIONS = {
  token: option.matching('printable ASCII without spaces, and not empty', /^[!-~]+$/),
  authorize: option.callback,
  readOnly: option.flag,
  allowedHosts: option.listOf(option.matching('a host name, without a scheme or a port', /^[\w.-]+$/)),
  basePath: option.matching('a path like /vertep', /^(\/[\w.~-]+)*\/?$/),
  members: option.callback,
  shards: option.callback,
  assets: option.anything,
  logger: option.withMethods('an object with the method error', 'error'),
  maxBodyBytes: option.wholeNumber(1),
  maxStreams: option.wholeNumber(1),
  queryTimeoutMs: option.wholeNumber(1),
  maxQuads: option.wholeNumber(1),
};

/** The options, with their defaults filled in. */
export type Settings = HandlerOptions &
  Record<'maxBodyBytes' | 'maxStreams' | 'queryTimeoutMs' | 'maxQuads', number> & {
    basePath: string;
    logger: Pick<Logger, 'error'>;
  };

/** Checks the options. A misspelt `token` would leave a server open, so unknown names are refused. */
export function settingsOf(options: HandlerOptions): Settings {
  checkOptions('the HTTP API', options, OPTIONS, invalidSetting);
  return {
    ...options,
    basePath: (options.basePath ?? '').replace(/\/$/, ''),
    logger: options.logger ?? console,
    maxBodyBytes: options.maxBodyBytes ?? DEFAULT_LIMITS.payloadBytes + 64 * 1024,
    maxStreams: options.maxStreams ?? 1000,
    queryTimeoutMs: options.queryTimeoutMs ?? 10_000,
    maxQuads: options.maxQuads ?? 1_000_000,
  };
}

/** The error for a bad option of a server. */
export function invalidSetting(message: string): VertepError {
  return new VertepError('invalid-setting', message);
}
