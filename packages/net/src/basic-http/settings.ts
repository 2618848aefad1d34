import { checkOptions, option } from '@vertep/core';
import { invalidSetting } from '../http/options.js';
import { ID_HEADER } from './wire.js';

/** The settings of `enableBasicHttp`. */
export interface BasicHttpOptions {
  /** Where the inbound route is mounted, as others reach it. An actor's location is under it. */
  url?: string | undefined;
  /** The token of the server at `url`, for when a chart posts to a location there. */
  token?: string | undefined;
  /** The origins that charts may post to, such as `https://hooks.example`. None by default. */
  allowedOrigins?: readonly string[] | undefined;
  /** Headers to add, by allowed origin. They are not journaled, so credentials belong here. */
  headers?: Record<string, Record<string, string>> | undefined;
  /** Request headers to show in `_event.raw`, besides the few that are known to hold no credential. */
  rawHeaders?: readonly string[] | undefined;
  /** How long to wait for an answer before trying again. 30,000 by default. */
  timeoutMs?: number | undefined;
}

/** The options, checked. */
export interface BasicHttpSettings {
  url: string | undefined;
  token: string | undefined;
  /** Has every allowed origin. */
  headersByOrigin: ReadonlyMap<string, Headers>;
  rawHeaders: ReadonlySet<string>;
  timeoutMs: number;
}

const OPTIONS = {
  url: option.text,
  token: option.text,
  allowedOrigins: option.listOf(option.text),
  headers: option.recordOf(option.anything),
  rawHeaders: option.listOf(option.text),
  timeoutMs: option.wholeNumber(1),
};
const HARMLESS_HEADERS = ['accept', 'content-length', 'content-type', 'host', 'user-agent', ID_HEADER];

/** Checks the options, and fills in the defaults. */
export function settingsOf(options: BasicHttpOptions): BasicHttpSettings {
  checkOptions('enableBasicHttp', options, OPTIONS, invalidSetting);
  const { url, token, allowedOrigins = [], headers = {}, rawHeaders = [], timeoutMs = 30_000 } = options;
  const headersByOrigin = new Map(allowedOrigins.map((origin: string) => [originOf(origin), new Headers()]));
  for (const [origin, fields] of Object.entries(headers)) {
    if (!headersByOrigin.has(originOf(origin)))
      throw invalidSetting(`${origin} has headers, but is not in allowedOrigins.`);
    headersByOrigin.set(originOf(origin), new Headers(fields));
  }
  return {
    url: url === undefined ? undefined : plainUrl(url).href.replace(/\/$/, ''),
    token,
    headersByOrigin,
    rawHeaders: new Set([...HARMLESS_HEADERS, ...rawHeaders.map((name: string) => name.toLowerCase())]),
    timeoutMs,
  };
}

function plainUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (
    url &&
    /^https?:$/.test(url.protocol) &&
    url.href === url.origin + url.pathname &&
    !url.host.includes('*')
  )
    return url;
  throw invalidSetting(
    'Each URL or origin must be http or https, with no wildcard, credentials, query or fragment.',
  );
}

/** A path would look like a limit, and be none. */
function originOf(text: string): string {
  const { origin, pathname } = plainUrl(text);
  if (pathname === '/') return origin;
  throw invalidSetting(`An origin has no path. Write ${origin}, which allows every path there.`);
}
