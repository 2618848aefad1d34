import { VertepError } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import type { Storage } from '@vertep/store';
import type {
  Federation,
  FederationOptions,
  Identity,
  IdentityOptions,
  Relay,
  RelayOptions,
} from './common/options.js';

export { DIDCOMM_PROCESSOR } from './common/processor.js';
export type * from './common/options.js';

/**
 * Lets a node's actors exchange events with those of other parties, over DIDComm. Call it before the node starts.
 *
 * @example
 * await federate(node, {
 *   identity: 'identity.json',
 *   listen: { port: 8443 },
 *   peers: { 'did:web:buyer.example': { 'urn:shop:order': ['place', 'cancel'] } },
 * });
 */
export async function federate(node: Node, options: FederationOptions): Promise<Federation> {
  return (await load()).federate(node, options);
}

/** Runs a DIDComm mediator, which holds encrypted messages in a store until their recipients have them. */
export async function serveRelay(storage: Storage, options: RelayOptions): Promise<Relay> {
  return (await load()).serveRelay(storage, options);
}

/** Makes a DID, and writes its keys to a new file that only its owner can read. */
export async function createIdentity(file: string, options: IdentityOptions): Promise<Identity> {
  return (await load()).createIdentity(file, options);
}

/** The public part of the identity in a file. */
export async function readIdentity(file: string): Promise<Identity> {
  return (await load()).readIdentity(file);
}

/** Gives an identity a new key, and keeps the old ones for messages in flight. A running node follows within a second. */
export async function rotateKey(file: string): Promise<Identity> {
  return (await load()).rotateKey(file);
}

/** Deletes all keys of an identity but the newest. Messages that are encrypted to them can then not be read. */
export async function retireOldKeys(file: string): Promise<Identity> {
  return (await load()).retireOldKeys(file);
}

function load() {
  return import('./implementation.js').catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    const message =
      'Federation needs three libraries. Run `npm install didcomm-node @noble/curves @scure/base`.';
    throw new VertepError('missing-package', message, { cause });
  });
}
