import { decodeValue, didYouMean, messageOf } from '@vertep/core';
import type { PlacedSpawn } from '@vertep/runtime';
import { ClusterError } from '../errors.js';
import type { Channel } from '../links/channel.js';
import type { Request } from '../links/frames.js';
import type { TableMember } from '../ownership/lease-table.js';
import type { Parts } from '../parts.js';
import { errorOf } from '../routing/failures.js';
import type { Note } from './notes.js';
import { markAsPlaced } from './spawn-mark.js';

type SpawnRequest = Extract<Request, { type: 'spawn' }>;

/** Spawns actors on chosen members. A request names a type and never carries a chart. */
export class Spawns {
  readonly #parts: Parts;
  readonly #spawnable: ReadonlySet<string>;

  constructor(parts: Parts, spawnable: readonly string[]) {
    this.#parts = parts;
    this.#spawnable = new Set(spawnable);
  }

  /** Messages that this node sends to the actor meanwhile wait for the outcome. */
  spawn(actor: string, options: PlacedSpawn): Promise<void> {
    const spawned = this.#spawn(actor, options);
    this.#parts.router.hold(actor, spawned);
    return spawned;
  }

  /** Serves a peer's request. */
  async spawnHere(request: SpawnRequest): Promise<void> {
    const type = request.actor.slice(0, request.actor.lastIndexOf('/'));
    if (!this.#spawnable.has(type)) {
      const member = this.#parts.self.name;
      throw new ClusterError(
        'not-spawnable',
        `${member} does not list ${type} as spawnable. Add it there first.`,
      );
    }
    await this.#place(request);
  }

  async #spawn(actor: string, { on, ...rest }: PlacedSpawn): Promise<void> {
    const { ownership, self, node } = this.#parts;
    // An address that names no actor is refused now, rather than when the member is lost.
    if (rest.spawner !== undefined) await node.state(rest.spawner);
    if (this.#named(on).length !== 1) await ownership.refresh();
    const member = this.#onlyMemberNamed(on);
    const request: SpawnRequest = { type: 'spawn', actor, ...rest };
    if (member.id === self.id) return this.#place(request);
    const channel = await this.#channelTo(member, actor);
    const [outcome] = await channel.call(request);
    if (outcome?.failure) throw errorOf(outcome.failure);
    await ownership.refresh();
  }

  async #channelTo({ id, name, address }: TableMember, actor: string): Promise<Channel> {
    const { peers } = this.#parts;
    const unreachable = (reason: string, cause?: unknown): ClusterError => {
      const advice = 'Check that it is up, and that both nodes use TLS or neither. Then spawn again.';
      const message = `${actor} was not placed: there is no link to ${name} (${reason}). ${advice}`;
      return new ClusterError('member-unreachable', message, { cause });
    };
    if (address === null) await this.#waitToBeDialledBy(id);
    else if (!peers.channelTo(id)) {
      await peers.dial(address).catch((cause: unknown) => {
        throw unreachable(messageOf(cause), cause);
      });
    }
    const channel = peers.channelTo(id);
    if (channel) return channel;
    throw unreachable(
      address === null ? 'it only dials out, and has not dialled this node' : 'it did not last',
    );
  }

  /** A member that only dials out needs a heartbeat or two to learn of a node that has just joined. */
  async #waitToBeDialledBy(id: string): Promise<void> {
    const { host, peers, self, timings } = this.#parts;
    if (self.address === null) return;
    for (let ms = 0; ms < timings.suspectAfterMs && !peers.channelTo(id); ms += timings.heartbeatMs)
      await new Promise<void>((resolve) => host.shell.setTimer(timings.heartbeatMs, resolve));
  }

  #named(idOrName: string): TableMember[] {
    const members = this.#parts.ownership.table.renewing(Infinity);
    return members.filter(({ id, name }) => id === idOrName || name === idOrName);
  }

  #onlyMemberNamed(idOrName: string): TableMember {
    const [member, other] = this.#named(idOrName);
    if (other)
      throw new ClusterError('ambiguous-member', `Several members are named ${idOrName}. Use an id.`);
    if (member) return member;
    const names = this.#parts.ownership.table.renewing(Infinity).map(({ name }) => name);
    const hint = didYouMean(idOrName, names) || `. The members are ${names.join(', ')}.`;
    throw new ClusterError('unknown-member', `The cluster has no member ${idOrName}${hint}`);
  }

  async #place({ actor, payload, resume, spawner }: SpawnRequest): Promise<void> {
    const { node, leases, ownership, peers, self } = this.#parts;
    const data = payload === undefined ? undefined : (decodeValue(payload) as Record<string, unknown>);
    if ((await node.state(actor)).position > 0) return;
    const note: Note = { kind: 'spawned', resume, spawner, member: self.name };
    await markAsPlaced(this.#parts, actor);
    const [lease] = await leases.acquire(self.id, [{ scope: actor, note: JSON.stringify(note) }]);
    if (!lease) {
      const cause = `it is being spawned on another member, or ${self.name} is leaving`;
      throw new ClusterError('not-placed', `${actor} was not placed: ${cause}. Spawn again.`);
    }
    try {
      await ownership.refresh();
      await node.spawn(actor, { data });
    } catch (error) {
      await leases.release(self.id, [actor]);
      throw error;
    } finally {
      peers.broadcast({ type: 'changed' });
    }
  }
}
