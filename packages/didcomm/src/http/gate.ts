import { messageOf } from '@vertep/core';
import type { Logger } from '@vertep/runtime';
import { RateLimit } from '../common/rate-limit.js';
import { Refusal, isFinal } from '../common/refusal.js';

/** Decrypting this much costs about what one more small message does. */
const BYTES_PER_TOKEN = 32 * 1024;
/** Anyone can make a message that is refused, so it counts for this many. */
const REFUSAL_WEIGHT = 20;
const MOST_MESSAGES = 1024;
const MOST_BYTES = 128 * 1024 * 1024;

/** The limits that a message meets before it is decrypted: its size, its caller's rate, and the work in hand. */
export class Gate {
  readonly maxBytes: number;
  readonly #rate: RateLimit;
  readonly #logger: Logger;
  #messages = 0;
  #bytes = 0;

  constructor(maxBytes: number, ratePerSecond: number, logger: Logger) {
    this.maxBytes = maxBytes;
    this.#rate = new RateLimit(ratePerSecond);
    this.#logger = logger;
  }

  /**
   * Runs the job that takes a message in, if the limits allow.
   * @param caller An IP address. Who sent the message is not known until it has been decrypted.
   * @throws Refusal, whatever the job throws.
   */
  async pass<Result>(caller: string, bytes: number, job: () => Promise<Result>): Promise<Result> {
    try {
      return await this.#admit(caller, bytes, job);
    } catch (error) {
      if (!(error instanceof Refusal)) {
        this.#logger.warn(`A DIDComm message from ${caller} was not stored: ${messageOf(error)}`);
        throw new Refusal('busy', 'The message could not be stored. Send it again.');
      }
      if (error.code !== 'replayed')
        this.#logger.warn(`A DIDComm message from ${caller} was refused (${error.code}): ${error.message}`);
      throw error;
    }
  }

  async #admit<Result>(caller: string, bytes: number, job: () => Promise<Result>): Promise<Result> {
    if (bytes > this.maxBytes) throw oversized(this.maxBytes);
    if (!this.#rate.allows(caller)) throw new Refusal('rate-limited', 'Too many messages. Send more slowly.');
    if (this.#messages >= MOST_MESSAGES || this.#bytes + bytes > MOST_BYTES)
      throw new Refusal('busy', 'Too many messages are being taken in. Send it again.');
    const tokens = 1 + bytes / BYTES_PER_TOKEN;
    this.#rate.charge(caller, tokens);
    this.#messages++;
    this.#bytes += bytes;
    try {
      return await job();
    } catch (error) {
      if (isFinal(error) && error.code !== 'replayed')
        this.#rate.charge(caller, tokens * (REFUSAL_WEIGHT - 1));
      throw error;
    } finally {
      this.#messages--;
      this.#bytes -= bytes;
    }
  }
}

export function oversized(maxBytes: number): Refusal {
  return new Refusal(
    'oversized',
    `The message takes more than ${maxBytes} bytes, which is the receiver's limit.`,
  );
}
