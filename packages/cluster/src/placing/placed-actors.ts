import { encodeValue, messageOf } from '@vertep/core';
import { AddressError } from '@vertep/runtime';
import type { Lease, Task } from '@vertep/store';
import type { Parts } from '../parts.js';
import { noteOf, type Note } from './notes.js';

const TASK_KINDS: readonly Task['kind'][] = ['timer', 'send', 'work', 'mail'];
/** Rounds stay short, so that a takeover of shards never waits long behind this work. */
const MOST_DOWNS_PER_ROUND = 16;
const CHECKS_PER_HEARTBEAT = 4;

/** Looks after the leases of placed actors: those whose member is lost, and those that are no longer needed. */
export class PlacedActors {
  readonly #parts: Parts;
  #unchecked: string[] = [];
  readonly #finished = new Set<string>();
  #isChecking = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** One heartbeat interval has passed. Looks at a few of this node's placed actors, to see if they are done. */
  tick(): void {
    const { ownership, node, host } = this.#parts;
    if (this.#isChecking) return;
    if (this.#unchecked.length === 0) {
      const held = [...ownership.table.placed.values()].filter((lease) => ownership.holds(lease));
      this.#unchecked = held.filter((lease) => noteOf(lease)?.kind !== 'down').map(({ scope }) => scope);
    }
    const checks = this.#unchecked.splice(-CHECKS_PER_HEARTBEAT).map((actor) =>
      node.state(actor).then(
        ({ status }) => status === 'done' && this.#finished.add(actor),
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

  /** For use in a round. Gives whether it changed any lease. */
  async review(): Promise<boolean> {
    const { ownership, abilities, leases, self } = this.#parts;
    const { table } = ownership;
    const [needless, resumed, lost]: [string[], string[], Lease[]] = [[], [], []];
    for (const lease of table.placed.values()) {
      const note = noteOf(lease);
      const isHeld = lease.holder === self.id;
      // An orphan is the business of whoever has the shard that its address hashes to.
      const isOrphan = !table.isInTerm(lease.holder) && ownership.holds(table.shardLeaseOf(lease.scope));
      if (!note || (!isHeld && !isOrphan)) continue;
      if (note.kind === 'down') {
        if (!note.isTold) lost.push(lease);
      } else if (isOrphan) {
        if (note.kind === 'spawned' && !note.resume) lost.push(lease);
        else resumed.push(lease.scope);
      } else if (
        this.#finished.delete(lease.scope) ||
        (note.kind === 'adopted' && abilities.isEverywhere(note.ability))
      ) {
        needless.push(lease.scope);
      }
    }
    if (resumed.length > 0) {
      // Taking the lease fences the lost member. Without a lease of its own, the actor runs with its shard.
      const claims = resumed.map((scope) => ({ scope, note: table.placed.get(scope)!.note }));
      needless.push(...(await leases.acquire(self.id, claims)).map(({ scope }) => scope));
    }
    if (needless.length > 0) await ownership.giveUp(needless);
    for (const lease of lost.slice(0, MOST_DOWNS_PER_ROUND)) await this.#bringDown(lease);
    return needless.length + lost.length > 0;
  }

  /** Every step can be repeated, so a survivor finishes the job if this node is lost on the way. */
  async #bringDown(lease: Lease): Promise<void> {
    const { leases, self, host } = this.#parts;
    const actor = lease.scope;
    const { spawner, member } = noteOf(lease) as Exclude<Note, { kind: 'adopted' }>;
    const mark = async (isTold: boolean): Promise<boolean> => {
      const note: Note = { kind: 'down', spawner, member, isTold };
      return (await leases.acquire(self.id, [{ scope: actor, note: JSON.stringify(note) }])).length > 0;
    };
    if (!(await mark(false))) return;
    if (await this.#isDone(actor)) return leases.release(self.id, [actor]);
    // Nothing is deleted, but nothing of the actor's falls due again.
    const tasks = await Promise.all(TASK_KINDS.map((kind) => host.storage.tasks(actor, kind)));
    const putTasks = tasks.flat().map((task) => ({ ...task, dueAtMs: null }));
    const [refusal] = await host.storage.commit([{ actor, putTasks }]);
    if (refusal) throw refusal;
    host.logger.warn(`The actor is down, since member ${member} was lost.`, { actor });
    if (spawner !== undefined) await this.#tell(spawner, actor, member);
    await mark(true);
  }

  async #isDone(actor: string): Promise<boolean> {
    return (await this.#parts.node.state(actor)).status === 'done';
  }

  async #tell(spawner: string, actor: string, member: string): Promise<void> {
    const { host } = this.#parts;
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
