import { VertepError, messageOf } from '@vertep/core';
import type { Logger } from '@vertep/runtime';
import { ClusterError, type LinkError } from '../errors.js';
import type { Identity, Rumour } from '../membership/membership.js';
import type { ClusterTimings } from '../options.js';
import { Channel, type Greeting } from './channel.js';
import type { Frame, Outcome, Request } from './frames.js';
import type { Link, Network } from './network.js';

/** What the peers of a node bring about. */
export interface PeerEvents {
  /** Whether the store has a member, as of now. */
  isListed(id: string): Promise<boolean>;
  /** The first link to a member has opened. */
  linked(id: string): void;
  /** The last link to a member has closed. */
  unlinked(peer: Identity, error: ClusterError | LinkError): void;
  /** Something suggests that the store's tables have changed, or soon should. */
  changed(): void;
  wake(): void;
  gossip(rumours: Rumour[]): void;
  /** Never rejects. */
  serve(request: Request): Promise<Outcome[]>;
}

/** A node's links. Either end may dial, and a link serves both; if both do, the second link is a spare. */
export class Peers {
  readonly #network: Network;
  readonly #greeting: Greeting;
  readonly #timings: ClusterTimings;
  readonly #logger: Logger;
  readonly #events: PeerEvents;
  readonly #channels = new Set<Channel>();
  readonly #byMember = new Map<string, Channel[]>();
  readonly #dialling = new Set<string>();
  /** For each member that the last dial missed: why, and whether it is certain that it is not at its address. */
  readonly #misses = new Map<string, { reason: string; isGone: boolean }>();
  #isClosed = false;

  constructor(
    network: Network,
    greeting: Greeting,
    timings: ClusterTimings,
    logger: Logger,
    events: PeerEvents,
  ) {
    this.#network = network;
    this.#greeting = greeting;
    this.#timings = timings;
    this.#logger = logger;
    this.#events = events;
  }

  /** The ids of the members that a link reaches. */
  linked(): string[] {
    return [...this.#byMember.keys()];
  }

  channelTo(id: string): Channel | undefined {
    return this.#byMember.get(id)?.[0];
  }

  /** Whether the member's address refused the last dial, or another member answered there. */
  isGone(id: string): boolean {
    return this.#misses.get(id)?.isGone ?? false;
  }

  broadcast(frame: Frame): void {
    for (const [channel] of this.#byMember.values()) channel!.send(frame);
  }

  /** Takes a link that a peer dialled. */
  accept(link: Link): void {
    this.#open(link, false).catch((error: unknown) => {
      if (!this.#isClosed) this.#logger.warn(`An incoming link was not accepted. ${messageOf(error)}`);
    });
  }

  /**
   * Links to whoever is at an address. With `isJoining`, that node must find this one in its member table.
   * @throws ClusterError if it refuses, or LinkError.
   */
  async dial(address: string, isJoining?: true): Promise<Identity> {
    return this.#open(await this.#network.dial(address), true, isJoining);
  }

  /** Dials each of these members that has an address and no link, and forgets all others. */
  connect(members: readonly Identity[]): void {
    const ids = new Set(members.map(({ id }) => id));
    for (const id of this.#misses.keys()) if (!ids.has(id)) this.#misses.delete(id);
    for (const member of members) this.redial(member);
  }

  /** Dials one member, unless that is under way or needless. */
  redial({ id, name, address }: Identity): void {
    if (address === null || id === this.#greeting.member.id || this.#isClosed) return;
    if (this.#byMember.has(id) || this.#dialling.has(id)) return;
    this.#dialling.add(id);
    const miss = (reason: string, isGone: boolean): void => {
      if (this.#isClosed || this.#byMember.has(id)) return;
      const before = this.#misses.get(id);
      this.#misses.set(id, { reason, isGone });
      if (before?.reason !== reason) this.#logger.warn(`There is no link to member ${name}. ${reason}`);
      if (isGone && !before?.isGone) this.#events.changed();
    };
    void this.dial(address)
      .then(
        (found) => miss(`${found.name} is at ${address} now.`, true),
        (error: unknown) =>
          miss(messageOf(error), error instanceof VertepError && error.code === 'link-refused'),
      )
      .finally(() => this.#dialling.delete(id));
  }

  /** One heartbeat interval has passed. Closes the links to peers that no longer answer. */
  tick(): void {
    const { heartbeatMs, suspectAfterMs } = this.#timings;
    for (const channel of this.#channels) {
      if (channel.age(heartbeatMs) <= suspectAfterMs) continue;
      const siblings = channel.peer ? this.#byMember.get(channel.peer.id) : undefined;
      for (const silent of siblings ?? [channel]) silent.close('it gave no answer');
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const channel of this.#channels) channel.close('this node is leaving');
  }

  #open(link: Link, dialled: boolean, isJoining?: true): Promise<Identity> {
    return new Promise((resolve, reject) => {
      const channel = new Channel(link, { ...this.#greeting, isJoining }, dialled, {
        isListed: (id) => this.#events.isListed(id),
        opened: (_, peer) => {
          resolve(peer);
          this.#add(channel, peer);
        },
        frame: (_, frame) => {
          if (frame.type === 'gossip') this.#events.gossip(frame.rumours);
          else if (frame.type === 'changed') this.#events.changed();
          else if (frame.type === 'wake') this.#events.wake();
          else {
            const { id, request } = frame;
            void this.#events
              .serve(request)
              .then((outcomes) => channel.send({ type: 'result', id, outcomes }));
          }
        },
        closed: (_, error) => {
          reject(error);
          if (channel.peer && error instanceof ClusterError) this.#logger.warn(error.message);
          this.#remove(channel, error);
        },
      });
      this.#channels.add(channel);
      if (this.#isClosed) channel.close('this node has left');
    });
  }

  #add(channel: Channel, { id }: Identity): void {
    // A list of seeds that all nodes share has each node's own address in it.
    if (id === this.#greeting.member.id) return channel.close('it leads back to this node');
    const channels = this.#byMember.get(id) ?? [];
    this.#byMember.set(id, [...channels, channel]);
    this.#misses.delete(id);
    if (channels.length === 0) this.#events.linked(id);
  }

  #remove(channel: Channel, error: ClusterError | LinkError): void {
    this.#channels.delete(channel);
    const { peer } = channel;
    const rest = peer && this.#byMember.get(peer.id)?.filter((other) => other !== channel);
    if (!peer || !rest) return;
    if (rest.length > 0) return void this.#byMember.set(peer.id, rest);
    this.#byMember.delete(peer.id);
    if (!this.#isClosed) this.#events.unlinked(peer, error);
  }
}
