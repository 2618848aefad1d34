import { messageOf } from '@vertep/core';
import type { Envelope, PlacementHost } from '@vertep/runtime';
import type { ActorWrite, StoredMail, Task } from '@vertep/store';
import { LinkError } from '../common/errors.js';
import type { LeaseKeeper } from './lease-keeper.js';
import type { Peers } from './peers.js';

/** A stored mailbox that belongs to a node. Its mail is never due, so no actor is woken for it. */
const mailboxOf = (memberId: string): string => `urn:vertep:member:${memberId}`;

interface Ports {
  selfId: string;
  host: Pick<PlacementHost, 'shell' | 'logger' | 'storage' | 'deliver'>;
  keeper: Pick<LeaseKeeper, 'table' | 'refresh'>;
  peers: Pick<Peers, 'channelTo'>;
}

/** Carries the answer to an `ask` to the node that asked: over a link, or else through the store. */
export class Answers {
  readonly #ports: Ports;
  #isCollecting = false;
  #isFailing = false;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** An answer for a node that has gone is dropped, since nobody waits for it. */
  async send(memberId: string, envelope: Envelope): Promise<void> {
    const { peers, keeper, host } = this.#ports;
    try {
      const channel = peers.channelTo(memberId);
      if (channel) {
        await channel.call({ type: 'deliver', envelopes: [envelope], afterStoredMail: false });
        return;
      }
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
    }
    if (!keeper.table.members.has(memberId)) await keeper.refresh();
    if (!keeper.table.isInTerm(memberId)) return;
    const mail: StoredMail = { message: envelope.message, arrivedAtMs: host.shell.now() };
    const body = JSON.stringify({ ...mail, to: envelope.to });
    const task: Task = { kind: 'mail', id: envelope.message.messageId, dueAtMs: null, body };
    await this.#commit({ actor: mailboxOf(memberId), putTasks: [task] });
  }

  /** One heartbeat interval has passed. Hands over the answers that others have stored for this node. */
  tick(): void {
    const { keeper, host, selfId } = this.#ports;
    if (this.#isCollecting || keeper.table.members.size < 2) return;
    this.#isCollecting = true;
    void this.#take(selfId, (envelope) => host.deliver(envelope))
      .then(
        () => (this.#isFailing = false),
        (error: unknown) => {
          if (!this.#isFailing) host.logger.warn(`Looking for stored answers failed: ${messageOf(error)}`);
          this.#isFailing = true;
        },
      )
      .finally(() => (this.#isCollecting = false));
  }

  /** Empties the mailbox of a member that is long gone. */
  discard(memberId: string): Promise<void> {
    return this.#take(memberId, () => Promise.resolve());
  }

  async #take(memberId: string, use: (envelope: Envelope) => Promise<unknown>): Promise<void> {
    const actor = mailboxOf(memberId);
    const tasks = await this.#ports.host.storage.tasks(actor, 'mail');
    if (tasks.length === 0) return;
    await Promise.all(tasks.map(({ body }) => use(JSON.parse(body) as Envelope)));
    await this.#commit({ actor, removeTasks: tasks });
  }

  async #commit(write: ActorWrite): Promise<void> {
    const [refusal] = await this.#ports.host.storage.commit([write]);
    if (refusal) throw refusal;
  }
}
