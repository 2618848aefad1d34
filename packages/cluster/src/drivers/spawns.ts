import { decodeValue, didYouMean, messageOf } from '@vertep/core';
import type { Node, PlacedSpawn, PlacementHost } from '@vertep/runtime';
import type { LeaseStore, Task } from '@vertep/store';
import { ClusterError } from '../common/errors.js';
import type { Identity } from '../common/identity.js';
import type { ClusterTimings } from '../common/timings.js';
import type { TableMember } from '../machines/lease-table.js';
import type { Note } from '../machines/notes.js';
import { errorOf } from '../protocol/failures.js';
import type { Request } from '../protocol/frames.js';
import type { Channel } from './channel.js';
import type { LeaseKeeper } from './lease-keeper.js';
import type { Peers } from './peers.js';

type SpawnRequest = Extract<Request, { type: 'spawn' }>;

/**
 * A task that is never due, stored with an actor before it gets a lease of its own. Until the owner of its shard
 * next reads the leases, that node could run the actor too. The mark tells whoever loads it to read them first.
 */
const PLACED_MARK: Task = { kind: 'work', id: 'placed', dueAtMs: null, body: '{}' };

interface Ports {
  self: Identity;
  timings: ClusterTimings;
  node: Pick<Node, 'state' | 'spawn'>;
  host: Pick<PlacementHost, 'shell' | 'storage'>;
  leases: Pick<LeaseStore, 'acquire' | 'release'>;
  keeper: Pick<LeaseKeeper, 'table' | 'refresh' | 'catchUp'>;
  peers: Pick<Peers, 'channelTo' | 'dial' | 'broadcast'>;
}

/** Spawns actors on chosen members. A request names a type and never carries a chart. */
export class Spawns {
  readonly #ports: Ports;
  readonly #spawnable: ReadonlySet<string>;

  constructor(ports: Ports, spawnable: readonly string[]) {
    this.#ports = ports;
    this.#spawnable = new Set(spawnable);
  }

  /** An actor has been loaded. If it may have a lease of its own that this node has not seen, reads the leases. */
  confirmPlace(actor: string, tasks: readonly Task[]): Promise<void> | undefined {
    const { keeper } = this.#ports;
    const isMarked = tasks.some(({ kind, id }) => kind === PLACED_MARK.kind && id === PLACED_MARK.id);
    return isMarked && !keeper.table.placed.has(actor) ? keeper.catchUp() : undefined;
  }

  /** Serves a peer's request. */
  async spawnHere(request: SpawnRequest): Promise<void> {
    const type = request.actor.slice(0, request.actor.lastIndexOf('/'));
    if (!this.#spawnable.has(type)) {
      const member = this.#ports.self.name;
      throw new ClusterError(
        'not-spawnable',
        `${member} does not list ${type} as spawnable. Add it there first.`,
      );
    }
    await this.#place(request);
  }

  /** Spawns an actor on the member that `on` names. */
  async spawn(actor: string, { on, ...rest }: PlacedSpawn): Promise<void> {
    const { keeper, self, node } = this.#ports;
    // An address that names no actor is refused now, rather than when the member is lost.
    if (rest.spawner !== undefined) await node.state(rest.spawner);
    if (this.#named(on).length !== 1) await keeper.refresh();
    const member = this.#onlyMemberNamed(on);
    if (member.jobsOnly)
      throw new ClusterError(
        'not-spawnable',
        `${member.name} runs jobs and no actors. Spawn on another member.`,
      );
    const request: SpawnRequest = { type: 'spawn', actor, ...rest };
    if (member.id === self.id) return this.#place(request);
    const channel = await this.#channelTo(member, actor);
    const [outcome] = await channel.call(request);
    if (outcome?.failure) throw errorOf(outcome.failure);
    await keeper.refresh();
  }

  async #channelTo({ id, name, address }: TableMember, actor: string): Promise<Channel> {
    const { peers } = this.#ports;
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
    const { host, peers, self, timings } = this.#ports;
    if (self.address === null) return;
    for (let ms = 0; ms < timings.suspectAfterMs && !peers.channelTo(id); ms += timings.heartbeatMs)
      await new Promise<void>((resolve) => host.shell.setTimer(timings.heartbeatMs, resolve));
  }

  #named(idOrName: string): TableMember[] {
    const members = this.#ports.keeper.table.inTerm();
    return members.filter(({ id, name }) => id === idOrName || name === idOrName);
  }

  #onlyMemberNamed(idOrName: string): TableMember {
    const [member, other] = this.#named(idOrName);
    if (other)
      throw new ClusterError('ambiguous-member', `Several members are named ${idOrName}. Use an id.`);
    if (member) return member;
    const names = this.#ports.keeper.table.inTerm().map(({ name }) => name);
    const hint = didYouMean(idOrName, names) || `. The members are ${names.join(', ')}.`;
    throw new ClusterError('unknown-member', `The cluster has no member ${idOrName}${hint}`);
  }

  async #place({ actor, payload, resume, spawner }: SpawnRequest): Promise<void> {
    const { node, host, leases, keeper, peers, self } = this.#ports;
    const data = payload === undefined ? undefined : (decodeValue(payload) as Record<string, unknown>);
    if ((await node.state(actor)).position > 0) return;
    const note: Note = { kind: 'spawned', resume, spawner, member: self.name };
    const [refusal] = await host.storage.commit([{ actor, putTasks: [PLACED_MARK] }]);
    if (refusal) throw refusal;
    const [lease] = await leases.acquire(self.id, [{ scope: actor, note: JSON.stringify(note) }]);
    if (!lease) {
      const cause = `it is being spawned on another member, or ${self.name} is leaving`;
      throw new ClusterError('not-placed', `${actor} was not placed: ${cause}. Spawn again.`);
    }
    try {
      await keeper.refresh();
      await node.spawn(actor, { data });
    } catch (error) {
      await leases.release(self.id, [actor]);
      throw error;
    } finally {
      peers.broadcast({ type: 'changed' });
    }
  }
}
