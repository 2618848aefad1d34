import { checkOptions, option } from '@vertep/core';
import type { Identity } from '../common/identity.js';
import type { Gossip } from '../drivers/gossip.js';
import type { Departure, Lifetime } from '../drivers/lifetime.js';
import type { TableReader } from '../machines/lease-table.js';
import type { MemberStatus } from '../machines/membership.js';
import { isDown } from '../machines/notes.js';
import { shardOf } from '../machines/shards.js';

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

interface Ports {
  self: Identity;
  listenAddress: string | undefined;
  table: TableReader;
  gossip: Pick<Gossip, 'rumours'>;
  lifetime: Pick<Lifetime, 'ended' | 'leave'>;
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
  readonly #ports: Ports;

  /** @internal */
  constructor(ports: Ports) {
    this.#ports = ports;
    this.id = ports.self.id;
    this.name = ports.self.name;
    this.address = ports.self.address ?? undefined;
    this.listenAddress = ports.listenAddress;
    this.closed = ports.lifetime.ended;
  }

  /** The members that this node knows of, itself included, by name. */
  members(): Member[] {
    const owners = this.shards().map(({ owner }) => owner);
    return this.#ports.gossip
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
    const { table } = this.#ports;
    return table.shards.map((lease, shard) => ({
      shard,
      owner: table.isInTerm(lease?.holder) ? lease!.holder : undefined,
      epoch: lease?.epoch ?? 0,
    }));
  }

  /** The shard that a virtual actor's address hashes to. */
  shardOf(actor: string): number {
    return shardOf(actor, this.#ports.table.shards.length);
  }

  /** The id of the member that runs a virtual actor, or undefined if none does at present. */
  ownerOf(actor: string): string | undefined {
    const { table } = this.#ports;
    const lease = table.leaseOf(actor);
    return table.isInTerm(lease?.holder) && !isDown(lease) ? lease!.holder : undefined;
  }

  /**
   * Finishes the commits in flight, hands this node's actors over, and says goodbye. Call it before closing the
   * node. Until then the node still reads, and what it sends goes to stored mailboxes.
   *
   * With `drainMs`, the node starts no more jobs, and keeps its links for up to so long, until those that run have ended.
   */
  async leave(options: { drainMs?: number | undefined } = {}): Promise<void> {
    checkOptions('leave', options, { drainMs: option.atLeast(0) });
    return this.#ports.lifetime.leave(options.drainMs);
  }

  /** As `leave`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.leave();
  }
}
