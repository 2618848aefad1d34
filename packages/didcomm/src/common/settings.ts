import { VertepError, option } from '@vertep/core';
import { isDid, isEndpoint } from './did-url.js';

/** The most that `maxMessageBytes` may be. */
export const LARGEST_MESSAGE_BYTES = 16 * 1024 * 1024;
export const DEFAULT_MESSAGE_BYTES = 4 * 1024 * 1024;

export const did = option.satisfying('a DID, with no path or fragment', isDid);

export const endpoint = option.satisfying(
  'an http or https URL with no password, or the DID of a relay',
  (text) => typeof text === 'string' && isEndpoint(text),
);

export const address = option.group({
  host: option.matching('a host', /./),
  port: option.required(option.wholeNumber(0, 65_535)),
});

/** The options that a node and a relay both have. */
export const ENDPOINT_OPTIONS = {
  identity: option.required(option.matching('the path of a file from `vertep identity create`', /./)),
  maxMessageBytes: option.wholeNumber(4096, LARGEST_MESSAGE_BYTES),
  ratePerSecond: option.wholeNumber(1),
  behindProxy: option.flag,
  logger: option.withMethods('an object with info, warn and error', 'info', 'warn', 'error'),
};

export function invalidSetting(message: string): VertepError {
  return new VertepError('invalid-setting', message);
}
