import { LimitError } from '@vertep/core';
import { AddressError, type Envelope, type Receipt, UndeliverableError } from '@vertep/runtime';
import { ClusterError } from '../common/errors.js';
import { MAX_FRAME_BYTES } from '../protocol/frames.js';

/** How one message of a batch went. Undefined means that it must be sent again. */
export type Delivery = { receipt: Receipt } | { error: unknown } | undefined;

/** A number of messages, and their size. A character counts as a byte. */
export interface Load {
  messages: number;
  bytes: number;
}

interface Waiting {
  envelope: Envelope;
  resolve(receipt: Receipt): void;
  reject(error: unknown): void;
}

const MIB = 1024 * 1024;
const MOST_IN_LANE: Load = { messages: 100_000, bytes: 128 * MIB };
const MOST_IN_ALL_LANES: Load = { messages: 500_000, bytes: 512 * MIB };
const MOST_IN_BATCH: Load = { messages: 1000, bytes: MIB };
/** JSON takes up to six bytes for a character. */
const LARGEST_FORWARDED = MAX_FRAME_BYTES / 8;

const sizeOf = ({ to, message }: Envelope): number =>
  to.length + message.messageId.length + (message.payload?.length ?? 0) + (message.raw?.length ?? 0);
const reaches = (load: Load, most: Load): boolean =>
  load.messages >= most.messages || load.bytes >= most.bytes;

/**
 * One node's messages for one actor that runs elsewhere, oldest first. A message stays until it has a receipt or
 * an error, so the order holds when a batch is sent again. When a chart's message fails and will be retried, that
 * chart's later messages fail with it, since they must not arrive first.
 */
export class Lane {
  readonly actor: string;
  readonly #total: Load;
  #waiting: Waiting[] = [];
  #bytes = 0;
  #stalledMs = 0;

  /** @param total What all of the node's lanes hold. Each lane counts its messages in it. */
  constructor(actor: string, total: Load) {
    this.actor = actor;
    this.#total = total;
  }

  get isEmpty(): boolean {
    return this.#waiting.length === 0;
  }

  /** Whether the first message fits in no frame. */
  get isOversized(): boolean {
    return !this.isEmpty && sizeOf(this.#waiting[0]!.envelope) > LARGEST_FORWARDED;
  }

  /** How long it has been since a message got its receipt or its error. */
  get stalledMs(): number {
    return this.#stalledMs;
  }

  age(elapsedMs: number): void {
    this.#stalledMs += elapsedMs;
  }

  /** The message's own size plays no part in a refusal, or a small one could pass a large one that was refused. */
  add(envelope: Envelope): Promise<Receipt> {
    return new Promise((resolve, reject) => {
      const own = { messages: this.#waiting.length, bytes: this.#bytes };
      if (reaches(own, MOST_IN_LANE)) throw tooMany(own, this.actor);
      if (reaches(this.#total, MOST_IN_ALL_LANES)) throw tooMany(this.#total, 'other nodes');
      this.#waiting.push({ envelope, resolve, reject });
      this.#count(envelope, 1);
    });
  }

  /** The first messages, for their actor's node, where they enter its inbox together and in order. */
  batch(): Envelope[] {
    const batch: Envelope[] = [];
    let bytes = 0;
    for (const { envelope } of this.#waiting) {
      bytes += sizeOf(envelope);
      if (batch.length > 0 && (bytes > MOST_IN_BATCH.bytes || batch.length === MOST_IN_BATCH.messages)) break;
      batch.push(envelope);
    }
    return batch;
  }

  /** The first messages, for the store. One write may fail and the next succeed, so no chart has two in it. */
  batchToStore(): Envelope[] {
    const batch = this.batch();
    const senders = new Set<string>();
    for (const [index, { message }] of batch.entries()) {
      if (message.origin === undefined) continue;
      if (senders.has(message.origin)) return batch.slice(0, index);
      senders.add(message.origin);
    }
    return batch;
  }

  /** Takes one delivery for each message of the last batch. Gives whether none of them must be sent again. */
  finishBatch(deliveries: readonly Delivery[]): boolean {
    const causes = new Map<string | undefined, unknown>();
    const isLeft = (waiting: Waiting, delivery: Delivery): boolean => {
      const { origin } = waiting.envelope.message;
      if (delivery && 'receipt' in delivery) waiting.resolve(delivery.receipt);
      else if (causes.has(origin)) waiting.reject(this.#heldBack(causes.get(origin)));
      else if (!delivery) return true;
      else {
        if (origin !== undefined && !isFinal(delivery.error)) causes.set(origin, delivery.error);
        waiting.reject(delivery.error);
      }
      this.#count(waiting.envelope, -1);
      this.#stalledMs = 0;
      return false;
    };
    const again = this.#waiting
      .splice(0, deliveries.length)
      .filter((each, index) => isLeft(each, deliveries[index]));
    if (causes.size > 0) this.#waiting = this.#waiting.filter((each) => isLeft(each, undefined));
    this.#waiting.unshift(...again);
    return again.length === 0;
  }

  /** Rejects every message, in order. */
  rejectAll(error: Error): void {
    for (const waiting of this.#waiting.splice(0)) {
      this.#count(waiting.envelope, -1);
      waiting.reject(error);
    }
  }

  #count(envelope: Envelope, sign: 1 | -1): void {
    const bytes = sign * sizeOf(envelope);
    this.#bytes += bytes;
    this.#total.bytes += bytes;
    this.#total.messages += sign;
  }

  #heldBack(cause: unknown): ClusterError {
    const message = `An earlier message to ${this.actor} from the same sender failed. Send both again, in order.`;
    return new ClusterError('held-back', message, { cause });
  }
}

/** Whether the sender gives the message up as a dead letter, so that nothing need wait for it. */
function isFinal(error: unknown): boolean {
  if (error instanceof LimitError) return error.limit === 'keyBytes';
  return error instanceof UndeliverableError || error instanceof AddressError;
}

function tooMany({ messages, bytes }: Load, to: string): LimitError {
  const size = `${Math.round(bytes / MIB)} MiB`;
  return new LimitError('waitingMessages', `${messages} messages (${size}) already wait to go to ${to}.`);
}
