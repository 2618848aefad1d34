import { checkOptions, option } from '@vertep/core';
import { isDid } from '../common/did-url.js';
import { ENDPOINT_OPTIONS, address, endpoint, invalidSetting } from '../common/settings.js';
import type { FederationOptions } from '../common/options.js';
import { RESERVED_NAME } from './grants.js';

const PATTERN = /^(?:\*|[^\s*]+(?:\.\*)?)$/;
const IRI = /^[a-z][a-z0-9+.-]*:\S+$/i;

const events = option.satisfying(
  'a list of event names, of prefixes that end in .*, or *. Answers need no grant, and done.*, error.* and vt:* can have none',
  (list) =>
    Array.isArray(list) &&
    list.every((name) => typeof name === 'string' && PATTERN.test(name) && !RESERVED_NAME.test(name)),
);

const OPTIONS = {
  ...ENDPOINT_OPTIONS,
  peers: option.required(option.recordOf(option.recordOf(events))),
  listen: address,
  endpoints: option.recordOf(endpoint),
  resolver: option.withMethods('an object with resolve(did)', 'resolve'),
};

export function checkFederationOptions(options: FederationOptions): void {
  checkOptions('federate', options, OPTIONS, invalidSetting);
  const notDid = [...Object.keys(options.peers), ...Object.keys(options.endpoints ?? {})].find(
    (key): boolean => !isDid(key),
  );
  if (notDid !== undefined)
    throw invalidSetting(
      `The keys of \`peers\` and \`endpoints\` are DIDs, with no path or fragment. ${notDid} is none.`,
    );
  const notIri = Object.values(options.peers)
    .flatMap(Object.keys)
    .find((key) => !IRI.test(key));
  if (notIri !== undefined)
    throw invalidSetting(
      `A peer's grant names chart types or actors by their IRI, such as urn:chart:${notIri}, not ${notIri}.`,
    );
}
