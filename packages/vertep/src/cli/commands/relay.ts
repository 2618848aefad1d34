import { VertepError } from '@vertep/core';
import { type RelayOptions, serveRelay } from '@vertep/didcomm';
import type { Command } from 'commander';
import { addEnvelopeFlags } from '../hosting/federation.js';
import { type StoreFlags, storeCommand, withStore } from '../stores/open.js';
import { each, hostAndPort, wholeNumber } from '../terminal/arguments.js';
import { logger, say, sayJson } from '../terminal/print.js';
import { stopRequested } from '../terminal/signals.js';

interface RelayFlags extends StoreFlags, Omit<RelayOptions, 'clients'> {
  client: string[];
}

/** `relay`. */
export function addRelayCommand(program: Command): void {
  const command = storeCommand(program, 'relay', 'Hold DIDComm messages for nodes that have no open port', [
    'vertep relay --identity relay.json --listen 127.0.0.1:8090 --client "$(vertep identity show device.json)"',
  ])
    .requiredOption('--identity <file>', 'its keys, from `vertep identity create`')
    .requiredOption('--listen <host:port>', 'where it takes messages', hostAndPort)
    .requiredOption('--client <did>', 'a party that it holds messages for; repeatable', each(String))
    .option('--max-messages <n>', 'how many it holds for one client (default: 100000)', wholeNumber)
    .option('--max-bytes <n>', 'how many bytes it holds for one client (default: 256 MiB)', wholeNumber)
    .option(
      '--expire-after <duration>',
      'delete a message that has waited so long, such as 30d (default: never)',
    );
  addEnvelopeFlags(command).action(async (flags: RelayFlags) => {
    const { identity, listen, client: clients, maxMessages, maxBytes, expireAfter } = flags;
    const { maxMessageBytes, ratePerSecond, behindProxy } = flags;
    const limits = { maxMessages, maxBytes, expireAfter, maxMessageBytes, ratePerSecond, behindProxy };
    const stop = stopRequested();
    await withStore(flags, 'create', async (storage) => {
      await using relay = await serveRelay(storage, { identity, listen, clients, logger, ...limits });
      if (flags.json) sayJson({ did: relay.did, url: relay.url });
      else say(`Relay ${relay.did} listens at ${relay.url}`);
      if ((await Promise.race([stop, relay.closed])) === 'replaced')
        throw new VertepError(
          'fenced',
          'A store has one relay at a time. Give each its own --store or --schema.',
        );
    });
  });
}
