import { readFile } from 'node:fs/promises';
import { messageOf } from '@vertep/core';
import type { FederationOptions } from '@vertep/didcomm';
import { type Command, Option } from 'commander';
import { UsageError, each, hostAndPort, pair, wholeNumber } from '../terminal/arguments.js';
import { logger } from '../terminal/print.js';

/** The flags that federate a node. */
export interface FederationFlags {
  identity?: string;
  peers?: string;
  didcomm?: { host: string; port: number };
  peerEndpoint?: [did: string, endpoint: string][];
  maxMessageBytes?: number;
  ratePerSecond?: number;
  behindProxy?: boolean;
}

/** Adds the limits that a node and a relay both have. */
export function addEnvelopeFlags(command: Command): Command {
  return command
    .option('--behind-proxy', "take a DIDComm caller's IP address from X-Forwarded-For")
    .option('--max-message-bytes <n>', 'the size of one encrypted message (default: 4 MiB)', wholeNumber)
    .option(
      '--rate-per-second <n>',
      'how many messages one IP address may post (default: 1000)',
      wholeNumber,
    );
}

/** Adds `--identity`, `--peers` and `--didcomm`. */
export function addFederationFlags(command: Command): Command {
  const identity = new Option('--identity <file>', 'federate with these keys, from `vertep identity create`');
  return addEnvelopeFlags(
    command
      .addOption(identity.conflicts(['once', 'actors']))
      .option('--peers <file>', 'JSON: { DID: { TYPE: [the events that it may send] } }')
      .option('--didcomm <host:port>', 'where to take messages, unless a relay holds them', hostAndPort)
      .option(
        '--peer-endpoint <did=url>',
        'where a peer is, if its DID does not say; repeatable',
        each(pair),
      ),
  );
}

/** The options of `federate`, if the flags ask for it. */
export async function federationOptions(flags: FederationFlags): Promise<FederationOptions | undefined> {
  const {
    identity,
    peers,
    didcomm: listen,
    peerEndpoint,
    maxMessageBytes,
    ratePerSecond,
    behindProxy,
  } = flags;
  if (
    (identity ?? peers ?? listen ?? peerEndpoint ?? maxMessageBytes ?? ratePerSecond ?? behindProxy) ===
    undefined
  )
    return undefined;
  if (identity === undefined || peers === undefined)
    throw new UsageError('To federate, give both --identity and --peers.');
  const endpoints = Object.fromEntries(peerEndpoint ?? []);
  return {
    identity,
    peers: await readPeers(peers),
    listen,
    endpoints,
    maxMessageBytes,
    ratePerSecond,
    behindProxy,
    logger,
  };
}

async function readPeers(file: string): Promise<FederationOptions['peers']> {
  const { decodeBuffer } = await import('encoding-sniffer');
  const text = decodeBuffer(await readFile(file), { defaultEncoding: 'utf-8' });
  try {
    return JSON.parse(text) as FederationOptions['peers'];
  } catch (error) {
    throw new UsageError(`${file} is not JSON: ${messageOf(error)}`);
  }
}
