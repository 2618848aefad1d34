import { LimitError } from '@vertep/core';
import type { ActorWrite, Message, Task } from '@vertep/store';
import { refreshMail } from '../activation/load.js';
import type { Parts } from '../parts.js';
import { Batcher } from '../turn/batcher.js';
import { isDeferred } from './deferral.js';
import type { Receipt } from './envelope.js';
import { Mail, mailTask } from './mail.js';

interface Letter {
  actor: string;
  message: Message;
}

/** Writes messages into stored mailboxes. That takes no lease: an actor's owner finds them in the wake index. */
export class StoredMailWriter {
  readonly #parts: Parts;
  readonly #writes: Batcher<Letter, Receipt | Error>;
  /** How many messages are on their way into each actor's mailbox. */
  readonly #writing = new Map<string, number>();
  /** The newest write of each shard. Those before it end no later. */
  readonly newest: Map<number, Promise<unknown>> = new Map();

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#writes = new Batcher(parts, (letters) => this.#write(letters));
  }

  async enqueue(actor: string, message: Message): Promise<Receipt> {
    const writing = this.#writing.get(actor) ?? 0;
    this.#checkRoom(actor, message, writing);
    this.#writing.set(actor, writing + 1);
    const written = this.#writes.ask(actor, { actor, message });
    this.newest.set(this.#parts.storage.shardIndex(actor), written);
    let result;
    try {
      result = await written;
    } finally {
      const left = this.#writing.get(actor)! - 1;
      if (left === 0) this.#writing.delete(actor);
      else this.#writing.set(actor, left);
    }
    if (result instanceof Error) throw result;
    this.#parts.placement?.mailStored?.(actor);
    return result;
  }

  /** Mail that is stored cannot be refused any more, so the limits are applied here, by what this node holds. */
  #checkRoom(actor: string, message: Message, writing: number): void {
    const { waitingMessages, deferredMessages } = this.#parts.settings.limits;
    const { mailbox, state } = this.#parts.activations.find(actor) ?? {};
    if (mailbox?.find(message.messageId)?.stored) return;
    if (writing + (mailbox?.waitingCount ?? 0) >= waitingMessages)
      throw new LimitError('waitingMessages', `${actor} already has ${waitingMessages} messages waiting.`);
    if (state && mailbox!.deferredCount >= deferredMessages && isDeferred(state, message))
      throw new LimitError('deferredMessages', `${actor} already defers ${deferredMessages} messages.`);
  }

  async #write(letters: Letter[]): Promise<(Receipt | Error)[]> {
    const { storage, shell } = this.#parts;
    const known = await storage.known(
      letters.map(({ actor, message }) => ({ actor, messageId: message.messageId })),
    );
    const nowMs = Math.floor(shell.now());
    const byActor = new Map<string, Map<string, Task>>();
    const receipts = letters.map(({ actor, message }, index): Receipt => {
      const { messageId } = message;
      const before = known[index];
      if (before?.as === 'entry') return { messageId, outcome: 'duplicate', position: before.position };
      const tasks = byActor.get(actor) ?? new Map<string, Task>();
      if (before || tasks.has(messageId)) return { messageId, outcome: 'duplicate' };
      byActor.set(actor, tasks.set(messageId, mailTask(message, nowMs, nowMs)));
      return { messageId, outcome: 'queued' };
    });
    const writes: ActorWrite[] = Array.from(byActor, ([actor, tasks]) => ({
      actor,
      putTasks: Array.from(tasks.values()),
    }));
    const refusals = writes.length > 0 ? await storage.commit(writes) : [];
    const refused = new Map(writes.map(({ actor }, index) => [actor, refusals[index]]));
    for (const { actor, putTasks } of writes) if (!refused.get(actor)) this.#announce(actor, putTasks!);
    return receipts.map((receipt, index) => refused.get(letters[index]!.actor) ?? receipt);
  }

  /** If the actor is placed here, it need not wait for the next poll. */
  #announce(actor: string, tasks: readonly Task[]): void {
    const { activations, status, placement, work } = this.#parts;
    if (status !== 'started' || activations.locate(actor).kind !== 'local') return;
    const activation = activations.activate(actor);
    // In a cluster, the same sender's earlier messages may have been stored by another node.
    if (placement || !activation.state) return work.run(refreshMail(activation));
    for (const task of tasks) activation.accept(Mail.fromTask(task));
  }
}
