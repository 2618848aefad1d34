import { LimitError, messageOf } from '@vertep/core';
import type { Message, StoredDeadLetter } from '@vertep/store';
import type { Activation } from '../activation/activation.js';
import { errorEvent } from '../actor/apply.js';
import { payloadOf } from '../actor/sends.js';
import { AddressError, UndeliverableError } from '../errors.js';
import { sleep } from '../shell/shell.js';
import type { WorkerPool } from '../workers/pool.js';
import { deliver } from './delivery.js';
import { Mail } from './mail.js';
import { Queue } from './queue.js';
import type { Unsent } from './unsent.js';

const LONGEST_BACKOFF_MS = 30_000;

interface Routed {
  unsent: Unsent;
  address: string;
  type: string | undefined;
  /** The commit that stored it, until the first attempt to deliver it. */
  commit: number;
}

/**
 * An actor's committed sends, until their receivers hold them durably. Each receiver has a lane with one send in
 * flight, which keeps the order across retries and lets a stuck receiver delay no other.
 */
export class Outbox {
  readonly #activation: Activation;
  readonly #ids = new Set<string>();
  readonly #lanes = new Map<string, Queue<Routed>>();
  #closed = false;
  #aborter: AbortController | undefined;

  constructor(activation: Activation) {
    this.#activation = activation;
  }

  /** The oldest send on its way to the actor itself. */
  get sendToSelf(): Unsent | undefined {
    return this.#lanes.get(this.#activation.address)?.peek()?.unsent;
  }

  /** Made on demand, since most sends are local and need none. */
  get #signal(): AbortSignal {
    return (this.#aborter ??= new AbortController()).signal;
  }

  get size(): number {
    return this.#ids.size;
  }

  has(id: string): boolean {
    return this.#ids.has(id);
  }

  add(unsent: Unsent, commit: number): void {
    if (this.#ids.has(unsent.id)) return;
    this.#ids.add(unsent.id);
    const { parts, address: self } = this.#activation;
    let route;
    try {
      route = parts.directory.route(unsent.to, unsent.type);
    } catch (error) {
      return parts.work.detach(this.#bounce(unsent, error));
    }
    const pool = route.type === undefined ? parts.directory.workers.get(route.address) : undefined;
    if (pool) return parts.work.detach(this.#runJob(pool, unsent));
    const receiver = unsent.toSelf ? self : route.address;
    const routed = { unsent, address: route.address, type: route.type, commit };
    let lane = this.#lanes.get(receiver);
    if (lane) return lane.push(routed);
    this.#lanes.set(receiver, (lane = new Queue()));
    lane.push(routed);
    parts.work.detach(this.#drain(receiver, lane));
  }

  close(reason: unknown): void {
    this.#closed = true;
    this.#aborter?.abort(reason);
  }

  async #drain(receiver: string, lane: Queue<Routed>): Promise<void> {
    const { parts, address: actor } = this.#activation;
    for (let refusals = 0, next; (next = lane.peek()) && !this.#closed;) {
      try {
        await this.#deliver(next);
        // Another node may have stored it. Later sends to itself wait only for mail that the activation holds.
        if (receiver === actor) await parts.wake.syncMail();
        this.#mark(next.unsent);
      } catch (error) {
        if (this.#closed || parts.status !== 'started') return;
        if (!isFinal(error)) {
          if (refusals === 0)
            parts.logger.warn(`A send to ${next.address} will be retried: ${messageOf(error)}`, { actor });
          await sleep(parts.shell, Math.min(100 * 2 ** refusals++, LONGEST_BACKOFF_MS), this.#signal);
          continue;
        }
        parts.work.detach(this.#bounce(next.unsent, error));
      }
      refusals = 0;
      lane.shift();
      if (receiver === actor && lane.size > 0) this.#activation.pump();
    }
    this.#lanes.delete(receiver);
    this.#endIfEmpty();
    if (receiver === actor) this.#activation.pump();
  }

  #deliver(routed: Routed): Promise<unknown> {
    const { unsent, address, type, commit } = routed;
    const { parts } = this.#activation;
    const { directory, work, placement } = parts;
    routed.commit = 0;
    if (type === undefined && placement?.seek?.(this.#activation.address, address)) {
      throw new Error('the actor waits for a node that has this worker');
    }
    const envelope = { to: address, message: unsent.message, fromContent: unsent.fromContent };
    // A local receiver counts its own storage calls, and may be waiting out a backoff.
    if (type === undefined) return deliver(parts, envelope, commit);
    const transport = directory.transport(type);
    if (!transport) throw new Error(`no transport named ${type} is registered`);
    const delivery = transport.deliver(envelope, { signal: this.#signal });
    return transport.waitsForPeer ? delivery : work.track(delivery);
  }

  /** If the mark is lost, the send is repeated and its receiver drops it. */
  #mark({ id }: Unsent): void {
    const activation = this.#activation;
    this.#ids.delete(id);
    if (this.#closed || !activation.state) return;
    activation.write().removeTask('send', id);
    activation.parts.committer.eventually(activation);
  }

  async #runJob(pool: WorkerPool, unsent: Unsent): Promise<void> {
    const messageId = resultIdOf(unsent.message);
    let result: Message;
    try {
      const reply = await pool.run(unsent.message, this.#signal);
      result = { messageId, name: 'vt:reply', payload: payloadOf(reply), platform: true };
    } catch (error) {
      result = errorEvent(messageId, 'error.execution', messageOf(error));
    }
    await this.#settle(unsent, { ...result, origin: unsent.to }, undefined);
  }

  #bounce(unsent: Unsent, error: unknown): Promise<void> {
    const { to, message } = unsent;
    const time = this.#activation.parts.shell.now();
    // The letter keeps the name of the processor, for a redrive.
    const letter = {
      message: { ...message, originType: unsent.type },
      to,
      reason: 'undeliverable',
      detail: messageOf(error),
      time,
    };
    return this.#settle(
      unsent,
      errorEvent(resultIdOf(message), 'error.communication', letter.detail),
      letter,
    );
  }

  /** Gives the sender the outcome of a send, which stays in the outbox until that is durable. */
  async #settle(unsent: Unsent, outcome: Message, letter: StoredDeadLetter | undefined): Promise<void> {
    const activation = this.#activation;
    if (this.#closed || activation.parts.status !== 'started') return;
    const { sendId, correlationId: answers } = unsent.message;
    const mail = new Mail({ ...outcome, sendId, answers, child: unsent.from }, activation.parts.shell.now());
    mail.settles = { sendId: unsent.id, letter };
    // It is rejected only when the activation ends, and the next one finds the send again.
    await new Promise<unknown>((resolve) => {
      mail.sender = { resolve, reject: resolve };
      activation.accept(mail);
    });
    this.#ids.delete(unsent.id);
    this.#endIfEmpty();
  }

  #endIfEmpty(): void {
    if (this.#ids.size === 0 && this.#lanes.size === 0 && this.#activation.outbox === this)
      this.#activation.outbox = undefined;
  }
}

/**
 * The id of the event that tells a sender how its send went. A redrive puts a prefix on an id, so a suffix alone
 * would give the result of a redriven send the id that the first result has when it is redriven too.
 */
function resultIdOf({ messageId }: Message): string {
  return messageId.startsWith('urn:vertep:redrive:')
    ? `urn:vertep:result:${messageId}`
    : `${messageId}/result`;
}

function isFinal(error: unknown): boolean {
  if (error instanceof LimitError) return error.limit === 'keyBytes';
  return error instanceof UndeliverableError || error instanceof AddressError;
}
