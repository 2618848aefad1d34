import { encodeValue, messageOf } from '@vertep/core';
import { AddressError, type Node, type PlacementHost } from '@vertep/runtime';
import { type Lease, type LeaseStore, type Task, hasEnded } from '@vertep/store';
import { type Note, noteOf } from '../machines/notes.js';
import type { LeaseKeeper } from './lease-keeper.js';

const TASK_KINDS: readonly Task['kind'][] = ['timer', 'send', 'work', 'mail'];
/** A takeover of shards waits while `review` runs, so each call does only this much. */
const MOST_DOWNS_AT_ONCE = 16;
const CHECKS_PER_HEARTBEAT = 4;

const isOver = (status: string): boolean => status === 'erased' || hasEnded(status);

interface Ports {
  selfId: string;
  node: Pick<Node, 'state'>;
  host: Pick<PlacementHost, 'logger' | 'storage' | 'enqueue' | 'isStopped'>;
  leases: Pick<LeaseStore, 'acquire' | 'release'>;
  keeper: Pick<LeaseKeeper, 'table' | 'holds' | 'giveUp'>;
}

/**
 * Looks after placed actors, which have a lease of their own on a chosen member. It frees a lease that is no longer
 * needed. When the member is lost, the actor resumes with its shard, or is marked as down for good.
 */
export class PlacedActors {
  readonly #ports: Ports;
  #unchecked: string[] = [];
  readonly #finished = new Set<string>();
  #isChecking = false;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** One heartbeat interval has passed. Looks at a few of this node's placed actors, to see if they are done. */
  tick(): void {
    const { keeper, node, host } = this.#ports;
    if (this.#isChecking) return;
    if (this.#unchecked.length === 0) {
      const held = [...keeper.table.placed.values()].filter((lease) => keeper.holds(lease));
      this.#unchecked = held.filter((lease) => noteOf(lease)?.kind !== 'down').map(({ scope }) => scope);
    }
    const checks = this.#unchecked.splice(-CHECKS_PER_HEARTBEAT).map((actor) =>
      node.state(actor).then(
        ({ status }) => isOver(status) && this.#finished.add(actor),
        (error: unknown) => {
          // A node may close, and its store with it, while this read is under way.
          if (!host.isStopped())
            host.logger.warn(`A placed actor could not be read: ${messageOf(error)}`, { actor });
        },
      ),
    );
    this.#isChecking = true;
    void Promise.all(checks).finally(() => (this.#isChecking = false));
  }

  /** Call it within a round of the lease keeper. Gives whether it changed any lease. */
  async review(): Promise<boolean> {
    const { keeper, leases, selfId } = this.#ports;
    const { table } = keeper;
    const [needless, resumed, lost]: [string[], string[], Lease[]] = [[], [], []];
    for (const lease of table.placed.values()) {
      const note = noteOf(lease);
      const isHeld = lease.holder === selfId;
      // When an actor's member is lost, whoever has the shard that its address hashes to looks after it.
      const isOrphan = !table.isInTerm(lease.holder) && keeper.holds(table.shardLeaseOf(lease.scope));
      if (!note || (!isHeld && !isOrphan)) continue;
      if (note.kind === 'down') {
        if (!note.isTold) lost.push(lease);
      } else if (isOrphan) {
        if (note.kind === 'spawned' && !note.resume) lost.push(lease);
        else resumed.push(lease.scope);
      } else if (this.#finished.delete(lease.scope) || note.kind === 'adopted') {
        needless.push(lease.scope);
      }
    }
    if (resumed.length > 0) {
      // Taking the lease has the store refuse the lost member's writes. Without a lease of its own, the actor runs with its shard.
      const claims = resumed.map((scope) => ({ scope, note: table.placed.get(scope)!.note }));
      needless.push(...(await leases.acquire(selfId, claims)).map(({ scope }) => scope));
    }
    if (needless.length > 0) await keeper.giveUp(needless);
    for (const lease of lost.slice(0, MOST_DOWNS_AT_ONCE)) await this.#bringDown(lease);
    return needless.length + lost.length > 0;
  }

  /** Every step can be repeated, so a survivor finishes the job if this node is lost on the way. */
  async #bringDown(lease: Lease): Promise<void> {
    const { leases, selfId, host } = this.#ports;
    const actor = lease.scope;
    const { spawner, member } = noteOf(lease) as Exclude<Note, { kind: 'adopted' }>;
    const mark = async (isTold: boolean): Promise<boolean> => {
      const note: Note = { kind: 'down', spawner, member, isTold };
      return (await leases.acquire(selfId, [{ scope: actor, note: JSON.stringify(note) }])).length > 0;
    };
    if (!(await mark(false))) return;
    if (await this.#isDone(actor)) return leases.release(selfId, [actor]);
    // Nothing is deleted, but nothing of the actor's falls due again.
    const tasks = await Promise.all(TASK_KINDS.map((kind) => host.storage.tasks(actor, kind)));
    const putTasks = tasks.flat().map((task) => ({ ...task, dueAtMs: null }));
    const [refusal] = await host.storage.commit([
      { actor, putTasks, jobs: [{ kind: 'pause', paused: true }] },
    ]);
    if (refusal) throw refusal;
    host.logger.warn(`The actor is down, since member ${member} was lost.`, { actor });
    if (spawner !== undefined) await this.#tell(spawner, actor, member);
    await mark(true);
  }

  async #isDone(actor: string): Promise<boolean> {
    return isOver((await this.#ports.node.state(actor)).status);
  }

  async #tell(spawner: string, actor: string, member: string): Promise<void> {
    const { host } = this.#ports;
    const payload = encodeValue({ actor, member });
    const message = { messageId: `urn:vertep:down:${actor}`, name: 'vt:down', payload, origin: actor };
    try {
      await host.enqueue({ to: spawner, message: { ...message, platform: true } });
    } catch (error) {
      if (!(error instanceof AddressError)) throw error;
      host.logger.error(`The down event has no receiver: ${error.message}`, { actor });
    }
  }
}
