import { UndeliverableError } from '@vertep/runtime';
import { didOf, isDid, isEndpoint, isLoopback, isSelfContained } from '../common/did-url.js';
import { didWebUrl, isDidWeb } from './did-web.js';
import type { Service } from './document.js';
import type { Documents } from './documents.js';

/** How a message gets to a party. */
export interface Route {
  url: URL;
  /** The mediators on the way, as DIDs or keys. The first is the one at `url`. */
  routingKeys: string[];
}

/**
 * Finds the way to a party. Its document must not be able to aim this node at a service inside our own network, so
 * whatever the operator has not spelled out has to be on https.
 *
 * @param name The DID under which the party is trusted.
 * @param did The DID that it has now.
 * @param endpoint The operator's own word on where it is.
 */
export async function routeTo(
  documents: Documents,
  name: string,
  did: string,
  endpoint?: string,
): Promise<Route> {
  const service =
    endpoint === undefined ? await serviceOf(documents, did) : { uri: endpoint, routingKeys: [] };
  let isVouched = endpoint !== undefined || isLocal(name);
  if (isVouched && endpoint === undefined && did !== name)
    isVouched = JSON.stringify(service) === JSON.stringify(await serviceOf(documents, name));

  const mediator = isDid(service.uri) ? service.uri : undefined;
  const routingKeys = [...(mediator ? [mediator] : []), ...service.routingKeys];
  const checkKeys = (keys: string[]): void => {
    for (const key of keys) if (isDidWeb(key) && !isVouched) requireHttps(did, didWebUrl(didOf(key)));
  };
  checkKeys(routingKeys);
  let last = service;
  if (mediator) {
    last = await serviceOf(documents, mediator);
    if (isDid(last.uri)) throw new UndeliverableError(`The relay of ${did} is itself behind a relay.`);
    isVouched &&= isLocal(mediator);
    checkKeys(last.routingKeys);
    routingKeys.unshift(...last.routingKeys);
  }
  const url = new URL(last.uri);
  if (!isVouched) requireHttps(did, url);
  return { url, routingKeys };
}

async function serviceOf(documents: Documents, did: string): Promise<Service> {
  const service = (await documents.resolve(did)).services.find(({ uri }) => isEndpoint(uri));
  if (service) return service;
  throw new UndeliverableError(`${did} names no HTTP endpoint and no relay. Give it one in \`endpoints\`.`);
}

/** Whether only this machine decides what a DID's document says. */
function isLocal(did: string): boolean {
  return isSelfContained(did) || (isDidWeb(did) && isLoopback(didWebUrl(did)));
}

function requireHttps(did: string, url: URL): void {
  if (url.protocol === 'https:') return;
  throw new UndeliverableError(
    `The document of ${did} leads to ${url.origin}, which is not https. If that is right, name it in \`endpoints\`.`,
  );
}
