import { LimitError, type Limits, messageOf } from '@vertep/core';
import { ErasedError, type Message } from '@vertep/store';
import type { Unsent } from '../actor/state/unsent.js';
import { errorEvent } from '../actor/turn/apply.js';
import type { CommitNumber } from '../common/commit-number.js';
import { AddressError, UndeliverableError } from '../common/errors.js';
import { Queue } from '../common/queue.js';
import type { Context, Destination } from './context.js';
import type { Effects } from './effects.js';
import { Mail, sizeOf } from './mail.js';

const SENDS_PER_BATCH = 512;
const BYTES_PER_BATCH = 1024 * 1024;
const FIRST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 30_000;

/** A send on its way. */
export interface Outgoing {
  unsent: Unsent;
  destination: Destination;
  commit: CommitNumber;
}

/** Sends for one destination, to be handed over together and in this order. */
export interface Batch {
  /** The actor's own address if the sends lead back to it, or else the destination's. */
  receiver: string;
  sends: readonly Outgoing[];
  afterMs: number;
}

interface Lane {
  sends: Queue<Outgoing>;
  /** Its first sends, which are on their way. */
  batch: Batch | undefined;
  /** How often in a row its first send has been refused. */
  refusals: number;
}

/**
 * An actor's committed sends, until their receivers hold them durably. Each receiver has a lane with one batch on
 * its way, which keeps the order across retries and lets a stuck receiver delay no other.
 */
export class Outbox {
  readonly #address: string;
  readonly #context: Pick<Context, 'destinationOf'>;
  readonly #effects: Effects;
  /** Every send that it answers for, those whose result waits in the inbox included. */
  readonly #ids = new Set<string>();
  readonly #lanes = new Map<string, Lane>();
  #underWay = 0;
  #bytes = 0;

  constructor(address: string, context: Pick<Context, 'destinationOf'>, effects: Effects) {
    this.#address = address;
    this.#context = context;
    this.#effects = effects;
  }

  get size(): number {
    return this.#ids.size;
  }

  /** The oldest send on its way to the actor itself. */
  get oldestToSelf(): Unsent | undefined {
    return this.#lanes.get(this.#address)?.sends.peek()?.unsent;
  }

  has(id: string): boolean {
    return this.#ids.has(id);
  }

  awaits(batch: Batch): boolean {
    return this.#lanes.get(batch.receiver)?.batch === batch;
  }

  /** @param uncommitted How many more sends wait for their commit. */
  isFull({ waitingMessages, waitingBytes }: Limits, uncommitted: number): boolean {
    return this.#underWay + uncommitted >= waitingMessages || this.#bytes >= waitingBytes;
  }

  /** @returns For each send that has nowhere to go, the mail that tells the actor so. */
  add(sends: readonly Unsent[], commit: CommitNumber, nowMs: number): Mail[] {
    const bounced: Mail[] = [];
    const opened: string[] = [];
    for (const unsent of sends) {
      if (this.#ids.has(unsent.id)) continue;
      this.#ids.add(unsent.id);
      this.#count(unsent, 1);
      let destination;
      try {
        destination = this.#context.destinationOf(unsent.to, unsent.type);
      } catch (error) {
        bounced.push(this.#bounce(unsent, error, nowMs));
        continue;
      }
      const receiver = unsent.toSelf ? this.#address : destination.address;
      this.#laneOf(receiver, opened).sends.push({ unsent, destination, commit });
    }
    for (const receiver of opened) this.#sendNext(receiver, 0);
    return bounced;
  }

  /**
   * A batch has ended. Its first `count` sends have arrived; if that is not all, `error` says why the next has not.
   * @returns The mail that tells the actor, if that send never will.
   */
  delivered({ receiver, sends }: Batch, count: number, error: unknown, nowMs: number): Mail | undefined {
    const lane = this.#lanes.get(receiver)!;
    for (let index = 0; index < count; index++) {
      const { unsent } = lane.sends.shift()!;
      this.#count(unsent, -1);
      this.#ids.delete(unsent.id);
    }
    if (count > 0) lane.refusals = 0;
    for (let index = count; index < sends.length; index++) sends[index]!.commit = 0;
    if (count < sends.length && !isFinal(error)) {
      const message = `A send to ${sends[0]!.destination.address} will be retried: ${messageOf(error)}`;
      if (lane.refusals === 0) this.#effects.emit({ kind: 'log', level: 'warn', message });
      this.#sendNext(receiver, Math.min(FIRST_BACKOFF_MS * 2 ** lane.refusals++, LONGEST_BACKOFF_MS));
      return undefined;
    }
    const bounced = count < sends.length ? this.#bounce(lane.sends.shift()!.unsent, error, nowMs) : undefined;
    lane.refusals = 0;
    this.#sendNext(receiver, 0);
    return bounced;
  }

  /** The mail that tells the actor. The send is known here until that mail is durable. */
  #bounce(unsent: Unsent, error: unknown, nowMs: number): Mail {
    const { id, to, message, type, from: child } = unsent;
    const detail = messageOf(error);
    // The actor may have had the result of the send that this one repeats.
    const resultId = unsent.repeats ? `${this.#address}/entry/${id}/result` : resultIdOf(message);
    const event = errorEvent(
      resultId,
      'error.communication',
      detail,
      error instanceof ErasedError ? 'erased' : 'undeliverable',
    );
    const forget = (): void => void this.#ids.delete(id);
    const mail = new Mail(
      { ...event, sendId: message.sendId, answers: message.correlationId, child },
      nowMs,
      { resolve: forget, reject: forget },
    );
    // The letter keeps the name of the processor, for a redrive.
    mail.result = {
      sendId: id,
      letter: { message: { ...message, originType: type }, to, reason: 'undeliverable', detail, time: nowMs },
    };
    this.#count(unsent, -1);
    return mail;
  }

  #count({ message }: Unsent, sign: 1 | -1): void {
    this.#underWay += sign;
    this.#bytes += sign * sizeOf(message);
  }

  #laneOf(receiver: string, opened: string[]): Lane {
    let lane = this.#lanes.get(receiver);
    if (!lane) {
      this.#lanes.set(receiver, (lane = { sends: new Queue(), batch: undefined, refusals: 0 }));
      opened.push(receiver);
    }
    return lane;
  }

  /** A transport promises no order among calls that overlap, so it gets one send at a time. */
  #sendNext(receiver: string, afterMs: number): void {
    const lane = this.#lanes.get(receiver)!;
    const first = lane.sends.peek();
    if (!first) return void this.#lanes.delete(receiver);
    const sends = [first];
    let bytes = sizeOf(first.unsent.message);
    while (
      first.destination.transport === undefined &&
      sends.length < SENDS_PER_BATCH &&
      bytes < BYTES_PER_BATCH
    ) {
      const next = lane.sends.at(sends.length);
      if (!next || next.destination.transport !== undefined) break;
      sends.push(next);
      bytes += sizeOf(next.unsent.message);
    }
    lane.batch = { receiver, sends, afterMs };
    this.#effects.emit({ kind: 'deliver', batch: lane.batch });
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
  return error instanceof UndeliverableError || error instanceof AddressError || error instanceof ErasedError;
}
