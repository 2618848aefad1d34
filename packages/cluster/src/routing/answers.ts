import { messageOf } from '@vertep/core';
import type { Envelope } from '@vertep/runtime';
import type { ActorWrite, StoredMail, Task } from '@vertep/store';
import { LinkError } from '../errors.js';
import type { Parts } from '../parts.js';

/** A stored mailbox that belongs to a node. Its mail is never due, so no actor is woken for it. */
const mailboxOf = (memberId: string): string => `urn:vertep:member:${memberId}`;

/** Carries the answer to an `ask` to the node that asked: over a link, or else through the store. */
export class Answers {
  readonly #parts: Parts;
  #isCollecting = false;
  #isFailing = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** An answer for a node that has gone is dropped, since nobody waits for it. */
  async send(memberId: string, envelope: Envelope): Promise<void> {
    const { peers, ownership, host } = this.#parts;
    try {
      const channel = peers.channelTo(memberId);
      if (channel) {
        await channel.call({ type: 'deliver', envelopes: [envelope], afterStoredMail: false });
        return;
      }
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
    }
    if (!ownership.table.members.has(memberId)) await ownership.refresh();
    if (!ownership.table.isInTerm(memberId)) return;
    const mail: StoredMail = { message: envelope.message, arrivedAtMs: host.shell.now() };
    const body = JSON.stringify({ ...mail, to: envelope.to });
    const task: Task = { kind: 'mail', id: envelope.message.messageId, dueAtMs: null, body };
    await this.#commit({ actor: mailboxOf(memberId), putTasks: [task] });
  }

  /** One heartbeat interval has passed. Hands over the answers that others have stored for this node. */
  tick(): void {
    const { ownership, host, self } = this.#parts;
    if (this.#isCollecting || ownership.table.members.size < 2) return;
    this.#isCollecting = true;
    void this.#take(self.id, (envelope) => host.deliver(envelope))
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
    const tasks = await this.#parts.host.storage.tasks(actor, 'mail');
    if (tasks.length === 0) return;
    await Promise.all(tasks.map(({ body }) => use(JSON.parse(body) as Envelope)));
    await this.#commit({ actor, removeTasks: tasks });
  }

  async #commit(write: ActorWrite): Promise<void> {
    const [refusal] = await this.#parts.host.storage.commit([write]);
    if (refusal) throw refusal;
  }
}
