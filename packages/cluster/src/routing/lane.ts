import { LimitError } from '@vertep/core';
import { MovedError, type Envelope, type Receipt } from '@vertep/runtime';
import type { Outcome } from '../links/frames.js';
import { MAX_FRAME_BYTES } from '../links/network.js';
import { errorOf, isMoved } from './failures.js';

/** A message that waits to be forwarded, with its sender's promise. */
interface Parcel {
  envelope: Envelope;
  resolve(receipt: Receipt): void;
  reject(error: unknown): void;
}

const MOST_WAITING = 100_000;
const MOST_PER_BATCH = 1000;
const BATCH_CHARACTERS = 1024 * 1024;
/** JSON takes up to six bytes for a character. */
const MOST_CHARACTERS = MAX_FRAME_BYTES / 8;

const sizeOf = ({ to, message }: Envelope): number =>
  to.length + message.messageId.length + (message.payload?.length ?? 0) + (message.raw?.length ?? 0);

/**
 * One node's messages for one actor that runs elsewhere. Only one batch is on its way at a time, and what a
 * batch did not settle stays at the front, so the order holds across retries, moves and broken links.
 */
export class Lane {
  readonly actor: string;
  /** The batch that is on its way, and to which member, if not to the store. */
  attempt: { memberId: string | undefined } | undefined;
  /** How many spawns the messages wait for. */
  holds = 0;
  /** How long it has been since a message was settled. */
  stalledMs = 0;
  #parcels: Parcel[] = [];

  constructor(actor: string) {
    this.actor = actor;
  }

  get isEmpty(): boolean {
    return this.#parcels.length === 0;
  }

  /** Whether the first message fits in no frame. */
  get isOversized(): boolean {
    return !this.isEmpty && sizeOf(this.#parcels[0]!.envelope) > MOST_CHARACTERS;
  }

  add(envelope: Envelope): Promise<Receipt> {
    return new Promise((resolve, reject) => {
      if (this.#parcels.length < MOST_WAITING) return void this.#parcels.push({ envelope, resolve, reject });
      reject(
        new LimitError('waitingMessages', `${MOST_WAITING} messages already wait to go to ${this.actor}.`),
      );
    });
  }

  /** The first messages. They stay in the lane until they are settled. */
  batch(): Envelope[] {
    const batch: Envelope[] = [];
    let characters = 0;
    for (const { envelope } of this.#parcels) {
      characters += sizeOf(envelope);
      if (batch.length > 0 && (characters > BATCH_CHARACTERS || batch.length === MOST_PER_BATCH)) break;
      batch.push(envelope);
    }
    return batch;
  }

  /** Answers the senders of a batch. Gives whether that left none of it to send again. */
  settle(count: number, outcomes: readonly Outcome[]): boolean {
    const again = this.#parcels.splice(0, count).filter((parcel, index) => {
      const { receipt, failure } = outcomes[index] ?? {};
      if (receipt) parcel.resolve(receipt);
      else if (failure && !isMoved(failure)) parcel.reject(errorOf(failure));
      else return true;
      return false;
    });
    this.#parcels.unshift(...again);
    if (again.length < count) this.stalledMs = 0;
    return again.length === 0;
  }

  /** Answers the senders of a batch that went to the store. */
  settleStored(results: readonly PromiseSettledResult<Receipt>[]): void {
    this.stalledMs = 0;
    for (const [index, parcel] of this.#parcels.splice(0, results.length).entries()) {
      const result = results[index]!;
      if (result.status === 'fulfilled') parcel.resolve(result.value);
      else parcel.reject(result.reason);
    }
  }

  /** Rejects every message, in order. By default the runtime then locates each again. */
  rejectAll(error: Error = new MovedError(this.actor)): void {
    for (const parcel of this.#parcels.splice(0)) parcel.reject(error);
  }
}
