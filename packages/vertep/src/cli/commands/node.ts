import { VertepError } from '@vertep/core';
import { type HttpServer, enableBasicHttp } from '@vertep/net';
import type { Cluster } from '@vertep/cluster';
import { type Federation, type FederationOptions, federate } from '@vertep/didcomm';
import { type Node, openTelemetry } from '@vertep/runtime';
import { type Command, Option } from 'commander';
import { UsageError, each, hostAndPort } from '../terminal/arguments.js';
import { type ClusterFlags, addClusterFlags, clusterOptions, join, startLine } from '../hosting/cluster.js';
import { type FederationFlags, addFederationFlags, federationOptions } from '../hosting/federation.js';
import { type HttpFlags, addGuardFlags, listenClosed } from '../hosting/http.js';
import {
  type Install,
  type ProgramFlags,
  addProgramFlags,
  addRetainFlags,
  readProgram,
} from '../hosting/program-files.js';
import { type StoreFlags, storeCommand, withNodeOn, withStore } from '../stores/open.js';
import { requireNoMembers } from '../stores/roster.js';
import { note, say, sayJson } from '../terminal/print.js';
import { stopRequested } from '../terminal/signals.js';

/** `vertep send` and the inspector reach a node through the store, and a person is waiting. */
const POLL_INTERVAL_MS = 250;
const DRAIN_MS = 5000;
const BASIC_HTTP_PATH = '/scxml';

interface NodeFlags extends StoreFlags, ProgramFlags, ClusterFlags, FederationFlags, HttpFlags {
  basicHttp?: boolean;
  allowOrigin?: string[];
  publicUrl?: string;
  once?: boolean;
  /** False with `--no-actors`. */
  actors: boolean;
  telemetry?: boolean;
}

/** `node`. */
export function addNodeCommand(program: Command): void {
  const command = storeCommand(
    program,
    'node',
    'Run actors, alone or in a cluster, until SIGINT or SIGTERM',
    [
      'vertep node --chart order=order.scxml --http 127.0.0.1:8080',
      'vertep node --listen 127.0.0.1:9000 --expected-nodes 2 --module app.js',
      'vertep node --listen 127.0.0.1:9001 --expected-nodes 2 --module app.js --seed 127.0.0.1:9000',
    ],
  );
  const once = new Option('--once', 'handle the mail and timers that are due, then exit');
  addRetainFlags(addProgramFlags(command))
    .addOption(once.conflicts(['http', 'listen', 'seed', 'expectedNodes']))
    .addOption(
      new Option('--no-actors', 'run the jobs of its workers, and no actors').conflicts([
        'once',
        'spawnable',
      ]),
    )
    .option('--telemetry', 'report spans and metrics to the OpenTelemetry SDK that a --module sets up');
  addClusterFlags(command.optionsGroup('Cluster:'));
  addFederationFlags(command.optionsGroup('Federation:'));
  command.optionsGroup('HTTP:').option('--http <host:port>', 'serve the API and the inspector', hostAndPort);
  addGuardFlags(command)
    .option('--basic-http', 'turn the Basic HTTP Event I/O Processor on')
    .option(
      '--allow-origin <origin>',
      'an origin that charts may post to through it; repeatable',
      each(String),
    )
    .option('--public-url <url>', 'where others reach this server, if not at --http')
    .action(async (flags: NodeFlags) => {
      if (!flags.basicHttp && (flags.allowOrigin ?? flags.publicUrl)) {
        throw new UsageError('--allow-origin and --public-url need --basic-http.');
      }
      const stop = stopRequested();
      const options = await clusterOptions(flags);
      const peers = await federationOptions(flags);
      const install = await readProgram(flags);
      // After the modules have loaded, since a meter comes from the provider that is registered by then.
      const telemetry = flags.telemetry ? openTelemetry(await import('@opentelemetry/api')) : undefined;
      await withStore(flags, 'create', async (storage) => {
        if (flags.once) await requireNoMembers(flags, 'It handles what is due, so --once is not needed.');
        const run = (node: Node): Promise<void> =>
          flags.once
            ? runOnce(node, install, flags)
            : runUntil(stop, node, install, flags, peers, () => join(node, options, flags));
        await withNodeOn(storage, run, { pollIntervalMs: POLL_INTERVAL_MS, telemetry, actors: flags.actors });
      });
    });
}

async function runOnce(node: Node, install: Install, flags: NodeFlags): Promise<void> {
  await install(node);
  if (flags.basicHttp) offerBasicHttp(node, undefined, flags);
  await node.start();
  await node.runUntilIdle();
}

async function runUntil(
  stop: Promise<void>,
  node: Node,
  install: Install,
  flags: NodeFlags,
  peers: FederationOptions | undefined,
  joinNow: () => Promise<Cluster>,
): Promise<void> {
  let cluster: Cluster | undefined;
  let federation: Federation | undefined;
  const http =
    flags.http &&
    (await listenClosed(node, flags, { members: () => cluster!.members(), shards: () => cluster!.shards() }));
  try {
    const versions = await install(node);
    if (flags.basicHttp) offerBasicHttp(node, http?.server, flags);
    federation = peers && (await federate(node, peers));
    cluster = await joinNow();
    http?.open();
    announce(cluster, http?.server.url, federation, versions, flags);
    const departure = await Promise.race([stop, cluster.closed]);
    if (departure) throw new VertepError('node-down', 'The node has lost its quorum, and has stopped.');
    note('Draining.');
  } finally {
    // Requests in flight are answered first, while their actors are still here.
    await http?.server.close();
    await federation?.close();
    const deadlineMs = performance.now() + DRAIN_MS;
    await cluster?.leave({ drainMs: DRAIN_MS });
    await node.close({ drainMs: Math.max(0, deadlineMs - performance.now()) });
  }
}

function offerBasicHttp(node: Node, server: HttpServer | undefined, flags: NodeFlags): void {
  const url = server && `${(flags.publicUrl ?? server.url).replace(/\/$/, '')}${BASIC_HTTP_PATH}`;
  const inbound = enableBasicHttp(node, { url, token: flags.token, allowedOrigins: flags.allowOrigin });
  server?.mount(BASIC_HTTP_PATH, inbound);
}

function announce(
  cluster: Cluster,
  url: string | undefined,
  federation: Federation | undefined,
  versions: Map<string, string>,
  flags: NodeFlags,
): void {
  const { id, name, address } = cluster;
  if (flags.json)
    return sayJson({ id, name, address, url, did: federation?.did, types: Object.fromEntries(versions) });
  say(startLine(cluster));
  for (const [type, version] of versions) say(`Type ${type} is at ${version}`);
  if (url !== undefined) say(`HTTP API and inspector at ${url}`);
  if (federation) say(`Federated as ${federation.did}`);
}
