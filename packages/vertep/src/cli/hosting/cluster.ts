import { readFile } from 'node:fs/promises';
import { type Cluster, type ClusterOptions, joinCluster } from '@vertep/cluster';
import type { Node } from '@vertep/runtime';
import type { Command } from 'commander';
import { UsageError, each, hostAndPort, iri, wholeNumber } from '../terminal/arguments.js';
import { codeOf } from '../terminal/failure.js';
import { logger } from '../terminal/print.js';

const USUAL_ADDRESS = '127.0.0.1:9000';

/** The flags of a cluster's member. */
export interface ClusterFlags {
  /** False with `--no-listen`. */
  listen?: string | false;
  advertise?: string;
  seed?: string[];
  name?: string;
  expectedNodes?: number;
  spawnable?: string[];
  tlsCert?: string;
  tlsKey?: string;
  tlsCa?: string;
  plaintext?: boolean;
}

function endpoint(text: string): string {
  const { host, port } = hostAndPort(text);
  return `${host}:${port}`;
}

/** Adds the flags of a cluster's member. */
export function addClusterFlags(command: Command): Command {
  return command
    .option(
      '--listen <host:port>',
      `where other nodes reach this one (default: ${USUAL_ADDRESS}, if free)`,
      endpoint,
    )
    .option('--no-listen', 'only dial out, as from behind NAT; messages still arrive')
    .option('--advertise <host:port>', 'what other nodes should dial, if not --listen', endpoint)
    .option('--seed <host:port>', 'a node to join through; repeatable', each(endpoint))
    .option('--name <name>', 'a name for people and for spawn (default: the node id)')
    .option(
      '--expected-nodes <count>',
      'the size of the cluster; a side without a majority stops',
      wholeNumber,
    )
    .option('--spawnable <type>', 'a type that other nodes may spawn here; repeatable', each(iri))
    .option('--tls-cert <file>', "this node's certificate, as PEM")
    .option('--tls-key <file>', 'its private key, as PEM')
    .option('--tls-ca <file>', "the certificate of the cluster's CA, as PEM")
    .option('--plaintext', 'use no TLS, even beyond loopback');
}

/** The settings that the flags stand for, with the certificates read. */
export async function clusterOptions(flags: ClusterFlags): Promise<ClusterOptions> {
  const { advertise, seed: seeds, name, expectedNodes, spawnable, plaintext } = flags;
  const listen = flags.listen === false ? undefined : (flags.listen ?? USUAL_ADDRESS);
  const options = { listen, advertise, seeds, name, expectedNodes, spawnable, plaintext };
  const files = [flags.tlsCert, flags.tlsKey, flags.tlsCa].filter((file) => file !== undefined);
  if (files.length === 0) return options;
  if (files.length < 3) throw new UsageError('Mutual TLS needs all of --tls-cert, --tls-key and --tls-ca.');
  const [cert, key, ca] = await Promise.all(files.map((file) => readFile(file)));
  return { ...options, tls: { cert: cert!, key: key!, ca: ca! } };
}

/** Joins and starts the node. With no address given, a second node on a host takes any free port. */
export async function join(node: Node, options: ClusterOptions, flags: ClusterFlags): Promise<Cluster> {
  try {
    return await joinCluster(node, options);
  } catch (error) {
    const isChosen = flags.listen !== undefined || flags.advertise !== undefined;
    if (isChosen || codeOf(error) !== 'cannot-listen') throw error;
    logger.warn(`${USUAL_ADDRESS} is taken, so this node listens on another port.`);
    return joinCluster(node, { ...options, listen: '127.0.0.1:0' });
  }
}

/** The first line that a node prints. */
export function startLine({ id, name, address, listenAddress }: Cluster): string {
  const where = listenAddress === undefined ? 'only dialling out' : `listening on ${listenAddress}`;
  const facts = [`node id: ${id}`];
  if (name !== id) facts.push(`name: ${name}`);
  if (address !== listenAddress) facts.push(`advertised as ${address}`);
  return `Vertep node ${where} (${facts.join(', ')})`;
}
