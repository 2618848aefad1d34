import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { VertepError, hasMethods, invalidArgument, messageOf } from '@vertep/core';
import { type Logger, type Node, UndeliverableError } from '@vertep/runtime';
import { isDid } from '../common/did-url.js';
import { throttled } from '../common/log.js';
import { EMPTY } from '../common/message-types.js';
import { DIDCOMM_PROCESSOR } from '../common/processor.js';
import { DEFAULT_MESSAGE_BYTES } from '../common/settings.js';
import { pause } from '../common/waiting.js';
import { Documents, checkResolvable } from '../did/documents.js';
import { Envelopes } from '../envelope/envelopes.js';
import { Parties } from '../envelope/parties.js';
import { HttpClient } from '../http/client.js';
import { Gate } from '../http/gate.js';
import { type Listener, listen } from '../http/listener.js';
import { Keyring } from '../identity/keyring.js';
import type { Federation, FederationOptions } from '../common/options.js';
import { Inbound } from './inbound.js';
import { Outbound } from './outbound.js';
import { Pickup } from './pickup.js';
import { Relayed } from './relayed.js';
import { Reports } from './reports.js';
import { checkFederationOptions } from './settings.js';

const ANNOUNCE_RETRY_MS = 60_000;

export async function federate(node: Node, options: FederationOptions): Promise<Federation> {
  if (!hasMethods(node, 'registerTransport')) throw invalidArgument('federate takes a node first.');
  checkFederationOptions(options);
  const { peers, endpoints = {}, maxMessageBytes = DEFAULT_MESSAGE_BYTES } = options;
  if (node.status !== 'new')
    throw new VertepError(
      'already-started',
      'Call federate before node.start(), which delivers the sends that wait.',
    );
  const logger = throttled(options.logger ?? console);
  const http = new HttpClient();
  const documents = new Documents(http, options.resolver);
  await checkResolvable(documents, Object.keys(peers));
  const keyring = await Keyring.open(options.identity, logger);
  const stop = new AbortController();
  const closing = stop.signal;
  setMaxListeners(0, closing);

  const envelopes = new Envelopes(keyring, documents);
  const parties = new Parties(Object.keys(peers), node.storage, documents);
  const outbound = new Outbound({
    keyring,
    documents,
    envelopes,
    parties,
    http,
    endpoints,
    maxMessageBytes,
    closing,
  });
  const reached = outbound.reached.bind(outbound);
  const inbound = new Inbound({ node, keyring, envelopes, parties, peers, reached });
  let listener: Listener | undefined;
  let pickup: Pickup | undefined;
  let reports: Reports | undefined;
  let closed: Promise<unknown> | undefined;
  const close = async (): Promise<void> => {
    stop.abort(new Error('the federation is closed'));
    keyring.close();
    http.close();
    await (closed ??= Promise.all([listener?.close(), pickup?.stopped, reports?.stopped]));
  };

  try {
    await parties.load();
    listener =
      options.listen &&
      (await listen(options.listen, {
        gate: new Gate(maxMessageBytes, options, logger),
        documentAt: (path) => keyring.documentAt(path),
        async take(envelope) {
          const event = inbound.admit(await inbound.open(envelope));
          if (event) await inbound.deliver(event);
          return undefined;
        },
      }));
    node.registerTransport({
      types: [DIDCOMM_PROCESSOR, 'didcomm'],
      location: `${keyring.did}/{address}`,
      waitsForPeer: true,
      deliver: (event, { signal }) => outbound.deliver(event, signal),
    });
    node.registerResolver('did', { resolve: () => ({ transport: DIDCOMM_PROCESSOR }) });
  } catch (error) {
    await close();
    throw error;
  }

  if (isDid(keyring.endpoint)) {
    reports = new Reports({ storage: node.storage, outbound, isPeer: parties.isNamed, logger, closing });
    const isKnown = (did: string): boolean => parties.nameOf(did) !== undefined;
    const relayed = new Relayed({ inbound, reports, isKnown, maxMessageBytes, logger, closing });
    pickup = new Pickup(keyring.endpoint, {
      keyring,
      documents,
      envelopes,
      relayed,
      endpoints,
      logger,
      closing,
    });
  }
  const announceToAll = (): void => {
    for (const peer of Object.keys(peers)) void announce(outbound, peer, logger, closing);
  };
  keyring.onRotation = () => {
    pickup?.reconnect();
    announceToAll();
  };
  if (keyring.dids.length > 1) announceToAll();
  return {
    get did() {
      return keyring.did;
    },
    url: listener?.url,
    close,
    [Symbol.asyncDispose]: close,
  };
}

/** Tells a peer of our new DID. Any message would, but it must know before the old key is retired. */
async function announce(
  outbound: Outbound,
  peer: string,
  logger: Logger,
  closing: AbortSignal,
): Promise<void> {
  while (!closing.aborted) {
    try {
      return await outbound.send(peer, { id: randomUUID(), type: EMPTY, body: {} }, closing);
    } catch (error) {
      if (!closing.aborted) logger.warn(`${peer} has not been told of the new key: ${messageOf(error)}`);
      if (error instanceof UndeliverableError) return;
    }
    await pause(ANNOUNCE_RETRY_MS, closing);
  }
}
