import type { Limits } from '@vertep/core';
import type { ActorWrite, JournalStore, Message, Task } from '@vertep/store';
import { Mail, mailTask, sizeOf } from '../../activation/mail.js';
import { Inbox } from '../../activation/inbox.js';
import { isDeferred } from '../../actor/state/deferral.js';
import type { Receipt } from '../../common/envelope.js';
import { Batcher, type BatcherPorts } from '../batcher.js';
import type { Residents } from '../residents/residents.js';

interface Letter {
  actor: string;
  message: Message;
}

interface Ports extends BatcherPorts {
  storage: Pick<JournalStore, 'known' | 'commit' | 'shardIndex'>;
  limits: Limits;
  residents: Pick<Residents, 'find' | 'activate'>;
  isPlacedHere(actor: string): boolean;
  stored(actor: string): void;
}

/** Writes mail into the store. That takes no lease: an actor's owner finds it in the wake index. */
export class MailStore {
  readonly #ports: Ports;
  readonly #writes: Batcher<Letter, Receipt | Error>;
  /** The mail that is on its way into the store, by actor. */
  readonly #coming = new Map<string, { count: number; bytes: number }>();
  /** The newest write of each shard. Those before it end no later. */
  readonly #newest = new Map<number, Promise<unknown>>();

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#writes = new Batcher(ports, (letters) => this.#write(letters));
  }

  /** What resolves once all that has been put so far is written. */
  unwritten(): Iterable<Promise<unknown>> {
    return this.#newest.values();
  }

  async put(actor: string, message: Message): Promise<Receipt> {
    const coming = this.#coming.get(actor) ?? { count: 0, bytes: 0 };
    const bytes = sizeOf(message);
    const shard = this.#ports.storage.shardIndex(actor);
    this.#checkRoom(actor, message, coming);
    this.#coming.set(actor, coming);
    coming.count++;
    coming.bytes += bytes;
    const written = this.#writes.ask(shard, { actor, message }, bytes);
    this.#newest.set(shard, written);
    const result = await written.finally(() => {
      coming.bytes -= bytes;
      if (--coming.count === 0) this.#coming.delete(actor);
    });
    if (result instanceof Error) throw result;
    this.#ports.stored(actor);
    return result;
  }

  /** Mail that is stored cannot be refused any more, so the limits are applied here, by what this node holds. */
  #checkRoom(actor: string, message: Message, coming: { count: number; bytes: number }): void {
    const { limits, residents } = this.#ports;
    const { inbox = new Inbox(actor), committedState: state } = residents.find(actor)?.activation ?? {};
    if (inbox.find(message.messageId)?.stored) return;
    const refusal =
      inbox.refusal(message, limits, coming) ??
      (state && isDeferred(state, message) && inbox.deferralRefusal(limits));
    if (refusal) throw refusal;
  }

  async #write(letters: Letter[]): Promise<(Receipt | Error)[]> {
    const { storage, shell } = this.#ports;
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
    for (const { actor, putTasks } of writes) if (!refused.get(actor)) this.announce(actor, putTasks!);
    return receipts.map((receipt, index) => refused.get(letters[index]!.actor) ?? receipt);
  }

  /** These `mail` tasks have been stored. If the actor is placed here, it need not wait for the next poll. */
  announce(actor: string, tasks: readonly Task[]): void {
    const { residents, life } = this.#ports;
    if (!life.isStarted || !this.#ports.isPlacedHere(actor)) return;
    const resident = residents.find(actor);
    if (!resident) residents.activate(actor);
    else for (const task of tasks) resident.accept(Mail.fromTask(task));
  }
}
