import type { Logger, Node, Placement, PlacementHost } from '@vertep/runtime';
import type { LeaseStore, StoreIdentity } from '@vertep/store';
import type { Network } from './links/network.js';
import { Peers } from './links/peers.js';
import { MemberLog } from './membership/member-log.js';
import { Membership, type Identity } from './membership/membership.js';
import { Quorum } from './membership/quorum.js';
import type { ClusterTimings } from './options.js';
import { Ownership } from './ownership/ownership.js';
import { Abilities } from './placing/abilities.js';
import { PlacedActors } from './placing/placed-actors.js';
import { confirmPlace } from './placing/spawn-mark.js';
import { Spawns } from './placing/spawns.js';
import { Answers } from './routing/answers.js';
import { Router } from './routing/router.js';
import { serve } from './routing/serve.js';

/** What a member is made from. */
export interface Foundation {
  node: Node;
  host: PlacementHost;
  leases: LeaseStore;
  network: Network;
  /** For what goes wrong with links. */
  linkLogger: Logger;
  store: StoreIdentity;
  self: Identity;
  timings: ClusterTimings;
  expectedNodes: number;
  spawnable: readonly string[];
}

/** The parts of one member, which reach each other through this. */
export class Parts {
  readonly node: Node;
  readonly host: PlacementHost;
  readonly leases: LeaseStore;
  readonly self: Identity;
  readonly timings: ClusterTimings;
  readonly membership: Membership;
  readonly quorum: Quorum;
  readonly peers: Peers;
  readonly ownership: Ownership;
  readonly spawns: Spawns;
  readonly #memberLog: MemberLog;
  readonly router: Router = new Router(this);
  readonly answers: Answers = new Answers(this);
  readonly abilities: Abilities = new Abilities(this);
  readonly placed: PlacedActors = new PlacedActors(this);
  /** What the node asks. */
  readonly placement: Placement = {
    locate: (actor) => this.router.locate(actor),
    confirm: (actor, tasks) => confirmPlace(this, actor, tasks),
    spawn: (actor, options) => this.spawns.spawn(actor, options),
    holdMail: (actor, until) => this.router.hold(actor, until),
    mailStored: (actor) => this.router.mailStored(actor),
    seek: (actor, ability) => this.abilities.seek(actor, ability),
    answer: (nodeId, envelope) => this.answers.send(nodeId, envelope),
  };

  constructor({
    node,
    host,
    leases,
    network,
    linkLogger,
    store,
    self,
    timings,
    expectedNodes,
    spawnable,
  }: Foundation) {
    this.node = node;
    this.host = host;
    this.leases = leases;
    this.self = self;
    this.timings = timings;
    this.membership = new Membership(self, timings);
    this.quorum = new Quorum(expectedNodes, timings);
    this.#memberLog = new MemberLog(host.logger);
    this.spawns = new Spawns(this, spawnable);
    this.peers = new Peers(network, { store: store.id, member: self }, timings, linkLogger, {
      isListed: (id) => this.ownership.isListed(id),
      linked: (id) => {
        this.gossipTo([id]);
        this.router.reconsider();
      },
      unlinked: (peer, error) => {
        if (!this.#memberLog.hasLeft(peer.id)) linkLogger.warn(error.message);
        if (this.ownership.table.isInTerm(peer.id)) this.peers.redial(peer);
      },
      changed: () => void this.ownership.refresh(),
      wake: () => host.wake(),
      gossip: (rumours) => {
        this.membership.hear(rumours);
        this.quorum.observe(this.membership.reachable());
        this.#logMembers();
      },
      serve: (request) => serve(this, request),
    });
    this.ownership = new Ownership(
      host,
      leases,
      self,
      { shardCount: store.shardCount, timings },
      {
        isGone: (id) => this.peers.isGone(id),
        viewed: (moved) => this.#viewed(moved),
        announce: () => this.peers.broadcast({ type: 'changed' }),
        evicted: (id) => this.answers.discard(id),
        review: async () => {
          const changed = await this.placed.review();
          if (!changed) await this.abilities.review();
          return changed;
        },
      },
    );
  }

  /** One heartbeat interval has passed. */
  tick(): void {
    const { membership, peers, ownership } = this;
    membership.tick();
    this.#logMembers();
    peers.tick();
    const linked = peers.linked();
    // A peer that owes a result is watched too, so that a call cannot hang on a dead link.
    const busy = linked.filter((id) => peers.channelTo(id)!.isBusy);
    this.gossipTo(new Set([...membership.targets(linked, () => this.host.shell.random()), ...busy]));
    peers.connect(ownership.table.renewing(Infinity));
    ownership.tick();
    this.router.tick();
    this.answers.tick();
    this.placed.tick();
  }

  gossipTo(memberIds: Iterable<string>): void {
    const rumours = this.membership.rumours();
    for (const id of memberIds) this.peers.channelTo(id)?.send({ type: 'gossip', rumours });
  }

  #logMembers(): void {
    this.#memberLog.update(this.membership.rumours().filter(({ id }) => id !== this.self.id));
  }

  #viewed(moved: boolean): void {
    for (const member of this.ownership.table.renewing(this.timings.suspectAfterMs)) {
      this.membership.introduce(member);
    }
    this.abilities.observe();
    this.router.reconsider(moved);
  }
}
