import { VertepError, messageOf } from '@vertep/core';
import type { Logger, Node } from '@vertep/runtime';
import type { LeaseStore } from '@vertep/store';
import { ClusterError } from '../common/errors.js';
import { withoutRepeats } from '../common/without-repeats.js';
import type { Link, Network } from '../network/network.js';
import type { Cluster } from './cluster.js';
import { type ClusterOptions, timingsOf } from './options.js';
import type { WiredMember } from './wiring.js';

const DEFAULT_SHARD_COUNT = 64;

/**
 * Makes a node a member of the cluster on its store, and starts it. Register its types and workers first.
 * If joining fails, close the node: it runs no actors.
 *
 * @example
 * const cluster = await joinCluster(node, { listen: '127.0.0.1:9001', seeds: ['127.0.0.1:9000'] });
 * @throws ClusterError if a setting cannot work or a seed refuses this node.
 */
export async function joinCluster(node: Node, options: ClusterOptions = {}): Promise<Cluster> {
  const timings = timingsOf(options);
  const leases = leasesOf(node);
  const host = node.setPlacement({ locate: () => ({ kind: 'hold' }) });
  await host.release();
  // A program that joins no cluster need not load the rest.
  const { wireMember } = await import('./wiring.js');
  const linkLogger = withoutRepeats(host.logger, host.shell);
  const network = options.network ?? (await tcpNetwork(linkLogger, options));
  const store = await leases.identity({
    id: host.shell.randomId(),
    shardCount: options.shardCount ?? DEFAULT_SHARD_COUNT,
  });
  if ((options.shardCount ?? store.shardCount) !== store.shardCount) {
    throw new ClusterError(
      'shard-count',
      `The store is fixed at ${store.shardCount} shards. Leave shardCount out.`,
    );
  }

  // A handshake needs this member's row in the store, so a link that comes sooner waits for that.
  let handOver!: (accept: (link: Link) => void) => void;
  const acceptor = new Promise<(link: Link) => void>((resolve) => (handOver = resolve));
  const accept = (link: Link): void => void acceptor.then((take) => take(link));
  const listener = options.listen === undefined ? undefined : await network.listen(options.listen, accept);
  const address = options.advertise ?? listener?.address ?? null;
  const self = { id: host.nodeId, name: options.name ?? host.nodeId, address };
  const setup = { node, host, leases, network, listener, linkLogger, store, self, timings, options };
  const { cluster, placement, keeper, peers } = wireMember(setup);
  try {
    await keeper.signIn().finally(() => handOver((link) => peers.accept(link)));
    await Promise.all((options.seeds ?? []).map((seed) => greetSeed(peers, seed, host.logger)));
    node.setPlacement(placement);
    // Somebody may have begun to listen since the first links opened.
    for (const actor of host.listenedTo()) placement.emissions?.listen(actor, true);
    await node.start();
    await keeper.start();
    peers.connect(keeper.table.inTerm());
    return cluster;
  } catch (error) {
    await cluster.leave();
    throw error;
  }
}

function leasesOf(node: Node): LeaseStore {
  const { leases } = node.storage as { leases?: LeaseStore };
  if (leases && node.storage.capabilities.fencing) return leases;
  throw new ClusterError(
    'no-leases',
    'A cluster needs a store with leases and fencing: PostgreSQL, or a tiramemsu directory on one host.',
  );
}

async function tcpNetwork(logger: Logger, options: ClusterOptions): Promise<Network> {
  const { TcpNetwork } = await import('../network/tcp-network.js');
  const network = await TcpNetwork.create(options, logger);
  const { listen, advertise, seeds = [] } = options;
  for (const address of [listen, ...seeds]) if (address !== undefined) network.endpoint(address);
  if (advertise !== undefined) {
    const { host, port } = network.endpoint(advertise);
    if (port === 0 || host === '0.0.0.0' || host === '::') {
      const message = `Nobody can dial ${advertise}. Advertise the host and port at which other nodes reach this one.`;
      throw new ClusterError('invalid-argument', message);
    }
  }
  return network;
}

/** A seed that is not up yet is no reason to fail: members also find each other through the store. */
async function greetSeed(peers: WiredMember['peers'], seed: string, logger: Logger): Promise<void> {
  try {
    await peers.dial(seed);
  } catch (error) {
    if (error instanceof ClusterError) {
      throw new ClusterError(error.code, `Joining through ${seed} failed. ${error.message}`, {
        cause: error,
      });
    }
    const isDown = error instanceof VertepError && error.code === 'link-refused';
    const hint = isDown ? '' : ' If it is up, check that both nodes use TLS, or neither.';
    logger.warn(`The seed ${seed} did not answer (${messageOf(error)}).${hint}`);
  }
}
