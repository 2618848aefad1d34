import { checkOptions, hasMethods, invalidArgument, messageOf, option, parseDuration } from '@vertep/core';
import type { Logger } from '@vertep/runtime';
import type { Storage } from '@vertep/store';
import { isDid } from '../common/did-url.js';
import { throttled } from '../common/log.js';
import { DEFAULT_MESSAGE_BYTES, ENDPOINT_OPTIONS, address, did, invalidSetting } from '../common/settings.js';
import { pause } from '../common/waiting.js';
import { Documents, checkResolvable } from '../did/documents.js';
import { Envelopes } from '../envelope/envelopes.js';
import { Parties } from '../envelope/parties.js';
import { HttpClient } from '../http/client.js';
import { Gate } from '../http/gate.js';
import { listen } from '../http/listener.js';
import { Keyring } from '../identity/keyring.js';
import type { Relay, RelayOptions } from '../common/options.js';
import { Mailboxes } from './mailboxes.js';
import { Mediator } from './mediator.js';
import { Recipients } from './recipients.js';
import { Sockets } from './sockets.js';
import { Tenure } from './tenure.js';

const UPKEEP_MS = 1000;

const OPTIONS = {
  ...ENDPOINT_OPTIONS,
  clients: option.required(option.listOf(did)),
  listen: option.required(address),
  maxMessages: option.wholeNumber(1),
  maxBytes: option.wholeNumber(1, Number.MAX_SAFE_INTEGER),
  expireAfter: option.satisfying(
    'a duration, such as 12h or 30d',
    (text) => typeof text === 'string' && (parseDuration(text) ?? 0) > 0,
  ),
};

export async function serveRelay(storage: Storage, options: RelayOptions): Promise<Relay> {
  if (!hasMethods(storage, 'commit')) throw invalidArgument('serveRelay takes an open store first.');
  checkOptions('serveRelay', options, OPTIONS, invalidSetting);
  const logger = throttled(options.logger ?? console);
  const keyring = await Keyring.open(options.identity, logger);
  try {
    return await start(storage, options, keyring, logger);
  } catch (error) {
    keyring.close();
    throw error;
  }
}

async function start(
  storage: Storage,
  options: RelayOptions,
  keyring: Keyring,
  logger: Logger,
): Promise<Relay> {
  const { clients, maxMessageBytes = DEFAULT_MESSAGE_BYTES } = options;
  const { maxMessages = 100_000, maxBytes = 256 * 1024 * 1024, expireAfter } = options;
  if (isDid(keyring.endpoint))
    throw invalidSetting("The endpoint of a relay's identity must be the relay's own URL.");
  const http = new HttpClient();
  const documents = new Documents(http);
  await checkResolvable(documents, clients);
  // A forward holds its message in base64, in an envelope of its own.
  const gate = new Gate(Math.ceil(maxMessageBytes * 1.34) + 16_384, options, logger);
  // The port comes first: a relay that is started twice by mistake must not end the one that runs.
  let mediator: Mediator | undefined;
  const listener = await listen(options.listen, {
    gate,
    documentAt: (path) => keyring.documentAt(path),
    take: (envelope) => mediator?.take(envelope) ?? Promise.reject(new Error('the relay is starting')),
  });

  const parties = new Parties(clients, storage, documents);
  const { tenure, mailboxes, recipients } = await (async () => {
    const tenure = await Tenure.begin(storage);
    const mailboxes = await Mailboxes.open({
      storage,
      fencing: tenure.fencing,
      quota: { maxMessages, maxBytes },
      logger,
    });
    await parties.load();
    return { tenure, mailboxes, recipients: await Recipients.open(storage, parties) };
  })().catch(async (error: unknown) => {
    await listener.close();
    throw error;
  });
  const envelopes = new Envelopes(keyring, documents);
  const expiryMs = expireAfter === undefined ? Infinity : parseDuration(expireAfter)!;
  const changed = (client: string): void => sockets.wake(client);
  mediator = new Mediator({ envelopes, parties, recipients, mailboxes, maxMessageBytes, expiryMs, changed });
  const sockets: Sockets = new Sockets({ gate, mediator, mailboxes, logger });
  sockets.attach(listener.server);

  const stop = new AbortController();
  const run = async (): Promise<'closed' | 'replaced'> => {
    let isReplaced = false;
    while (!stop.signal.aborted && !isReplaced) {
      try {
        isReplaced = await tenure.hasEnded();
        if (!isReplaced) await mailboxes.expire(clients);
      } catch (error) {
        logger.warn(`The relay's store failed: ${messageOf(error)}`);
      }
      // What has expired may have made room in a window.
      sockets.wake();
      if (isReplaced) logger.error('Another relay has started on this store, so this one stops.');
      else await pause(UPKEEP_MS, stop.signal);
    }
    sockets.close();
    keyring.close();
    http.close();
    await listener.close();
    await mailboxes.settled();
    return isReplaced ? 'replaced' : 'closed';
  };
  const closed = run();
  const close = async (): Promise<void> => {
    stop.abort();
    await closed;
  };
  return { did: keyring.did, url: listener.url, closed, close, [Symbol.asyncDispose]: close };
}
