import { VertepError, messageOf } from '@vertep/core';
import type { Logger, Shell } from '@vertep/runtime';
import { ClusterError, type LinkError } from '../common/errors.js';
import type { Identity } from '../common/identity.js';
import type { ClusterTimings } from '../common/timings.js';
import type { Link, Network } from '../network/network.js';
import type { Frame, Listening, Outcome, Request, Rumour } from '../protocol/frames.js';
import { type Admission, Channel } from './channel.js';

interface Ports {
  network: Network;
  shell: Shell;
  timings: ClusterTimings;
  logger: Logger;
  admission: Admission;
  /** The first link to a member has opened. */
  linked(id: string): void;
  /** The last link to a member has closed. */
  unlinked(peer: Identity, error: ClusterError | LinkError): void;
  /** A peer has changed the leases or the member table, or has been found gone. */
  changed(): void;
  /** A peer has stored something for one of this node's actors. */
  wake(): void;
  /** A peer has added or cancelled jobs of a worker, or of any. */
  jobsChanged(worker: string | undefined): void;
  listening(id: string, change: Listening): void;
  gossip(rumours: Rumour[]): void;
  /** Does what a peer asks. It never rejects. */
  serve(request: Request): Promise<Outcome[]>;
}

/** A node's links. Either end may dial, and a link serves both; if both do, the second link is a spare. */
export class Peers {
  readonly #ports: Ports;
  readonly #selfId: string;
  readonly #channels = new Set<Channel>();
  readonly #byMember = new Map<string, Channel[]>();
  readonly #dialling = new Set<string>();
  /** For each member that the last dial did not reach: why, and whether it is certainly not at its address. */
  readonly #failedDials = new Map<string, { reason: string; isGone: boolean }>();
  #isClosed = false;

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#selfId = ports.admission.credentials.self.id;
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
    return this.#failedDials.get(id)?.isGone ?? false;
  }

  broadcast(frame: Extract<Frame, { type: 'changed' | 'jobs' }>): void {
    for (const [channel] of this.#byMember.values()) channel!.send(frame);
  }

  /** Takes a link that a peer dialled. */
  accept(link: Link): void {
    this.#open(link, undefined).catch((error: unknown) => {
      if (!this.#isClosed) this.#ports.logger.warn(`An incoming link was not accepted. ${messageOf(error)}`);
    });
  }

  /** Links to whoever is at an address. @throws ClusterError if either end refuses the other, or LinkError. */
  async dial(address: string): Promise<Identity> {
    return this.#open(await this.#ports.network.dial(address), address);
  }

  /** Dials each of these members that has an address and no link, and forgets all others. */
  connect(members: readonly Identity[]): void {
    const ids = new Set(members.map(({ id }) => id));
    for (const id of this.#failedDials.keys()) if (!ids.has(id)) this.#failedDials.delete(id);
    for (const member of members) this.redial(member);
  }

  /** Dials one member, unless that is under way or needless. */
  redial({ id, name, address }: Identity): void {
    if (address === null || id === this.#selfId || this.#isClosed) return;
    if (this.#byMember.has(id) || this.#dialling.has(id)) return;
    this.#dialling.add(id);
    const fail = (reason: string, isGone: boolean): void => {
      if (this.#isClosed || this.#byMember.has(id)) return;
      const before = this.#failedDials.get(id);
      this.#failedDials.set(id, { reason, isGone });
      if (before?.reason !== reason) this.#ports.logger.warn(`There is no link to member ${name}. ${reason}`);
      if (isGone && !before?.isGone) this.#ports.changed();
    };
    void this.dial(address)
      .then(
        (found) => fail(`${found.name} is at ${address} now.`, true),
        (error: unknown) =>
          fail(messageOf(error), error instanceof VertepError && error.code === 'link-refused'),
      )
      .finally(() => this.#dialling.delete(id));
  }

  /** One heartbeat interval has passed. Closes the links to peers that no longer answer. */
  tick(): void {
    const { heartbeatMs, suspectAfterMs } = this.#ports.timings;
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

  #open(link: Link, dialledAddress: string | undefined): Promise<Identity> {
    return new Promise((resolve, reject) => {
      const channel: Channel = new Channel(link, dialledAddress, this.#ports.admission, this.#ports.shell, {
        opened: (peer) => {
          resolve(peer);
          this.#add(channel, peer);
        },
        frame: (frame) => {
          if (frame.type === 'gossip') this.#ports.gossip(frame.rumours);
          else if (frame.type === 'changed') this.#ports.changed();
          else if (frame.type === 'wake') this.#ports.wake();
          else if (frame.type === 'jobs')
            frame.workers.forEach((worker) => this.#ports.jobsChanged(worker ?? undefined));
          else if (frame.type === 'listening') this.#ports.listening(channel.peer!.id, frame);
          else {
            const { id, request } = frame;
            void this.#ports
              .serve(request)
              .then((outcomes) => channel.send({ type: 'result', id, outcomes }));
          }
        },
        closed: (error) => {
          reject(error);
          if (channel.peer && error instanceof ClusterError) this.#ports.logger.warn(error.message);
          this.#remove(channel, error);
        },
      });
      this.#channels.add(channel);
      if (this.#isClosed) channel.close('this node has left');
    });
  }

  #add(channel: Channel, { id }: Identity): void {
    // A list of seeds that all nodes share has each node's own address in it.
    if (id === this.#selfId) return channel.close('it leads back to this node');
    const channels = this.#byMember.get(id) ?? [];
    this.#byMember.set(id, [...channels, channel]);
    this.#failedDials.delete(id);
    if (channels.length === 0) this.#ports.linked(id);
  }

  #remove(channel: Channel, error: ClusterError | LinkError): void {
    this.#channels.delete(channel);
    const { peer } = channel;
    const rest = peer && this.#byMember.get(peer.id)?.filter((other) => other !== channel);
    if (!peer || !rest) return;
    if (rest.length > 0) return void this.#byMember.set(peer.id, rest);
    this.#byMember.delete(peer.id);
    if (!this.#isClosed) this.#ports.unlinked(peer, error);
  }
}
