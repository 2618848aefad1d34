import { messageOf } from '@vertep/core';
import type { Listener } from './links/network.js';
import type { MemberStatus } from './membership/membership.js';
import { shardOf } from './ownership/shards.js';
import type { Parts } from './parts.js';
import { isDown } from './placing/notes.js';

/** A member, as one node sees it. */
export interface Member {
  id: string;
  name: string;
  /** Where to dial it. Undefined if it only dials out. */
  address: string | undefined;
  status: Exclude<MemberStatus, 'removed'>;
  /** Whether it is the node that was asked. */
  self: boolean;
  /** How many shards it owns. */
  shards: number;
}

/** A shard and its lease. */
export interface ShardOwner {
  shard: number;
  /** A member's id, or undefined while the shard is changing hands. */
  owner: string | undefined;
  /** Rises each time the shard is granted. */
  epoch: number;
}

/** Why a node is no longer a member. */
export interface Departure {
  reason: 'left' | 'no-quorum';
  message: string;
}

/** One node's membership of a cluster. `joinCluster` makes it. */
export class Cluster implements AsyncDisposable {
  /** Random, and new for each node that is made. */
  readonly id: string;
  readonly name: string;
  /** Where others dial this node, or undefined if it only dials out. */
  readonly address: string | undefined;
  /** Where it accepts links. That differs from `address` if it advertises another. */
  readonly listenAddress: string | undefined;
  /** Resolves once the node has left, or has downed itself for want of a quorum. Close the node then. */
  readonly closed: Promise<Departure>;
  readonly #parts: Parts;
  readonly #listener: Listener | undefined;
  #cancelTick: (() => void) | undefined;
  #leaving: Promise<void> | undefined;
  #departed!: (departure: Departure) => void;

  constructor(parts: Parts, listener: Listener | undefined) {
    this.id = parts.self.id;
    this.name = parts.self.name;
    this.address = parts.self.address ?? undefined;
    this.listenAddress = listener?.address;
    this.#parts = parts;
    this.#listener = listener;
    this.closed = new Promise((resolve) => (this.#departed = resolve));
    this.#scheduleTick();
  }

  /** The members that this node knows of, itself included, by name. */
  members(): Member[] {
    const owners = this.shards().map(({ owner }) => owner);
    return this.#parts.membership
      .rumours()
      .flatMap(({ id, name, address, status }) => {
        if (status === 'removed') return [];
        return {
          id,
          name,
          address: address ?? undefined,
          status,
          self: id === this.id,
          shards: owners.filter((o) => o === id).length,
        };
      })
      .sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
  }

  /** Every shard, with its owner as of this node's last look at the store. */
  shards(): ShardOwner[] {
    const { table } = this.#parts.ownership;
    return table.shards.map((lease, shard) => ({
      shard,
      owner: table.isInTerm(lease?.holder) ? lease!.holder : undefined,
      epoch: lease?.epoch ?? 0,
    }));
  }

  /** The shard that a virtual actor's address hashes to. */
  shardOf(actor: string): number {
    return shardOf(actor, this.#parts.ownership.table.shardCount);
  }

  /** The id of the member that runs a virtual actor, or undefined if none does at present. */
  ownerOf(actor: string): string | undefined {
    const { table } = this.#parts.ownership;
    const lease = table.leaseOf(actor);
    return table.isInTerm(lease?.holder) && !isDown(lease) ? lease!.holder : undefined;
  }

  /**
   * Finishes the commits in flight, hands this node's actors over, and says goodbye. Call it before closing the
   * node. Until then the node still reads, and what it sends goes to stored mailboxes.
   */
  leave(): Promise<void> {
    return (this.#leaving ??= this.#depart({
      reason: 'left',
      message: `${this.name} has left the cluster.`,
    }));
  }

  /** As `leave`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.leave();
  }

  #scheduleTick(): void {
    const { host, timings } = this.#parts;
    this.#cancelTick = host.shell.setTimer(timings.heartbeatMs, () => this.#tick());
  }

  #tick(): void {
    const parts = this.#parts;
    this.#scheduleTick();
    // A member that kept its leases with a closed node would hold its shards' actors still.
    if (!this.#leaving && parts.host.isStopped()) void this.leave();
    parts.tick();
    const reachable = parts.membership.reachable();
    if (!parts.quorum.tick(reachable) || this.#leaving) return;
    const message = `${this.name} reaches ${reachable} of ${parts.quorum.expectedNodes} expected nodes, which is no majority, and downs itself.`;
    parts.host.logger.error(message);
    this.#leaving = this.#depart({ reason: 'no-quorum', message });
  }

  async #depart(departure: Departure): Promise<void> {
    const { host, ownership, router, membership, peers } = this.#parts;
    const resigned = ownership.resign().catch((error: unknown) => {
      host.logger.warn(`The leases could not be handed over, and will run out instead: ${messageOf(error)}`);
    });
    await this.#briefly(resigned);
    await this.#briefly(ownership.refresh().then(() => router.drained()));
    this.#cancelTick?.();
    ownership.stop();
    membership.sayGoodbye();
    this.#parts.gossipTo(peers.linked());
    this.#listener?.close();
    router.stop();
    peers.close();
    await this.#briefly(router.drained());
    this.#departed(departure);
  }

  /** Leaving must end even if the store and the peers do not answer. */
  async #briefly(step: Promise<unknown>): Promise<void> {
    const { host, timings } = this.#parts;
    let cancel: (() => void) | undefined;
    await Promise.race([
      step,
      new Promise<void>((resolve) => (cancel = host.shell.setTimer(timings.suspectAfterMs, resolve))),
    ]);
    cancel?.();
  }
}
