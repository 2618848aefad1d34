import { randomBytes } from 'node:crypto';
import type { Logger, Node, Placement, PlacementHost } from '@vertep/runtime';
import type { LeaseStore, StoreIdentity } from '@vertep/store';
import type { Identity } from '../common/identity.js';
import type { ClusterTimings } from '../common/timings.js';
import { ActorScopes } from '../drivers/actor-scopes.js';
import { Answers } from '../drivers/answers.js';
import { EmissionRelay } from '../drivers/emission-relay.js';
import { Gossip } from '../drivers/gossip.js';
import { History } from '../drivers/history.js';
import { JobNotices } from '../drivers/job-notices.js';
import { LeaseKeeper } from '../drivers/lease-keeper.js';
import { Lifetime } from '../drivers/lifetime.js';
import { Peers } from '../drivers/peers.js';
import { PlacedActors } from '../drivers/placed-actors.js';
import { Router } from '../drivers/router.js';
import { Spawns } from '../drivers/spawns.js';
import type { Listener, Network } from '../network/network.js';
import { Cluster } from './cluster.js';
import type { ClusterOptions } from './options.js';
import { serve } from './serve.js';

/** What a member is made from. */
export interface Setup {
  node: Node;
  host: PlacementHost;
  leases: LeaseStore;
  network: Network;
  listener: Listener | undefined;
  /** For what goes wrong with links. */
  linkLogger: Logger;
  store: StoreIdentity;
  self: Identity;
  timings: ClusterTimings;
  options: ClusterOptions;
}

/** A member whose heartbeat runs, but that has yet to join. */
export interface WiredMember {
  cluster: Cluster;
  placement: Placement;
  keeper: Pick<LeaseKeeper, 'signIn' | 'start' | 'table'>;
  peers: Pick<Peers, 'accept' | 'dial' | 'connect'>;
}

/** Makes a member's drivers. Each is given earlier ones to call, and reaches later ones only by the events here. */
export function wireMember(setup: Setup): WiredMember {
  const { node, host, network, listener, linkLogger, store, self, timings, options } = setup;
  const leases = new ActorScopes(setup.leases);
  const secret = randomBytes(32).toString('base64url');

  const peers: Peers = new Peers({
    network,
    shell: host.shell,
    timings,
    logger: linkLogger,
    admission: {
      credentials: { storeId: store.id, self, secret },
      cardOf: (id) => keeper.cardOf(id),
      // With TLS nobody can stand between two members, and `plaintext` accepts that somebody might.
      checksAddresses: !options.tls && !options.plaintext,
    },
    linked(id) {
      gossip.tell([id]);
      emissions.followLinks();
      router.reroute();
    },
    unlinked(peer, error) {
      if (!gossip.hasLeft(peer.id)) linkLogger.warn(error.message);
      if (keeper.table.isInTerm(peer.id)) peers.redial(peer);
    },
    changed: () => void keeper.refresh(),
    wake: () => host.wake(),
    jobsChanged: (worker) => host.lookForJobs(worker),
    listening: (id, change) => emissions.noteListening(id, change),
    gossip(rumours) {
      gossip.hear(rumours);
      lifetime.countMembers();
    },
    serve: (request) => serve({ host, spawns, emissions }, request),
  });

  const history = new History(self.id, node.storage, host.logger);
  const keeper: LeaseKeeper = new LeaseKeeper({
    self,
    secret,
    shardCount: store.shardCount,
    timings,
    leases,
    host,
    isGone: (id) => peers.isGone(id),
    tableRead(moved) {
      gossip.introduce(keeper.table.renewedWithin(timings.suspectAfterMs));
      router.reroute(moved);
    },
    announce: () => peers.broadcast({ type: 'changed' }),
    history,
    evicted: (id) => answers.discard(id),
    reviewPlacedActors: () => placedActors.review(),
  });

  const gossip = new Gossip({ self, timings, shell: host.shell, logger: host.logger, peers });
  const router = new Router({
    selfId: self.id,
    timings,
    host,
    keeper,
    peers,
    storedScope: (scope) => leases.stored(scope),
  });
  const answers = new Answers({ selfId: self.id, host, keeper, peers });
  const emissions = new EmissionRelay({ selfId: self.id, host, keeper, peers });
  const jobNotices = new JobNotices({ shell: host.shell, peers });
  const placedActors: PlacedActors = new PlacedActors({ selfId: self.id, node, host, leases, keeper });
  const spawns = new Spawns({ self, timings, node, host, leases, keeper, peers }, options.spawnable ?? []);
  const lifetime = new Lifetime({
    name: self.name,
    timings,
    expectedNodes: options.expectedNodes ?? 1,
    host,
    keeper,
    router,
    emissions,
    history,
    gossip,
    heartbeat() {
      peers.tick();
      gossip.tick();
      peers.connect(keeper.table.inTerm());
      keeper.tick();
      router.tick();
      answers.tick();
      emissions.followLinks();
      placedActors.tick();
    },
    disconnect() {
      listener?.close();
      peers.close();
    },
  });

  const placement: Placement = {
    locate: (actor) => router.locate(actor),
    confirm: (actor, tasks) => spawns.confirmPlace(actor, tasks),
    spawn(actor, request) {
      const spawned = spawns.spawn(actor, request);
      router.holdMail(actor, spawned);
      return spawned;
    },
    holdMail: (actor, until) => router.holdMail(actor, until),
    mailStored: (actor) => router.mailStored(actor),
    jobsChanged: (worker) => jobNotices.changed(worker),
    answer: (nodeId, envelope) => answers.send(nodeId, envelope),
    emissions,
  };
  const cluster = new Cluster({
    self,
    listenAddress: listener?.address,
    table: keeper.table,
    gossip,
    lifetime,
  });
  return { cluster, placement, keeper, peers };
}
