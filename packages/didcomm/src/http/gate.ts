import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { messageOf } from '@vertep/core';
import type { Logger } from '@vertep/runtime';
import type { EndpointOptions } from '../common/options.js';
import { RateLimit } from '../common/rate-limit.js';
import { Refusal, isFinal } from '../common/refusal.js';

const DEFAULT_RATE_PER_SECOND = 1000;
/** Decrypting this much costs about what one more small message does. */
const BYTES_PER_TOKEN = 32 * 1024;
/** Anyone can make a message that is refused, so it counts for this many. */
const REFUSAL_WEIGHT = 20;
/** The tokens' worth of messages that may be in hand: 256 MiB. One slow caller can hold only a part of that. */
const MOST_IN_HAND = 8192;
const MOST_IN_HAND_OF_CALLER = 1024;

/** The limits that a message meets before it is decrypted: its size, its caller's rate, and the work in hand. */
export class Gate {
  readonly maxBytes: number;
  readonly #rate: RateLimit;
  readonly #isBehindProxy: boolean;
  readonly #logger: Logger;
  readonly #inHandByCaller = new Map<string, number>();
  #inHand = 0;

  constructor(
    maxBytes: number,
    options: Pick<EndpointOptions, 'ratePerSecond' | 'behindProxy'>,
    logger: Logger,
  ) {
    this.maxBytes = maxBytes;
    this.#rate = new RateLimit(options.ratePerSecond ?? DEFAULT_RATE_PER_SECOND);
    this.#isBehindProxy = options.behindProxy ?? false;
    this.#logger = logger;
  }

  /** The IP address of a request. Who sent a message is not known until it has been decrypted. */
  callerOf({ headers, socket }: IncomingMessage): string {
    // The last entry is the proxy's own. The caller may have written the others.
    const forwarded = this.#isBehindProxy ? String(headers['x-forwarded-for']).split(',').at(-1)!.trim() : '';
    return isIP(forwarded) ? forwarded : (socket.remoteAddress ?? '');
  }

  /**
   * Runs the job that takes a message in, if the limits allow.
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
    const tokens = 1 + Math.floor(bytes / BYTES_PER_TOKEN);
    if (
      this.#inHand + tokens > MOST_IN_HAND ||
      (this.#inHandByCaller.get(caller) ?? 0) + tokens > MOST_IN_HAND_OF_CALLER
    )
      throw new Refusal('busy', 'Too many messages are being taken in. Send it again.');
    this.#rate.charge(caller, tokens);
    this.#count(caller, tokens);
    try {
      return await job();
    } catch (error) {
      if (isFinal(error) && error.code !== 'replayed')
        this.#rate.charge(caller, tokens * (REFUSAL_WEIGHT - 1));
      throw error;
    } finally {
      this.#count(caller, -tokens);
    }
  }

  #count(caller: string, tokens: number): void {
    const own = (this.#inHandByCaller.get(caller) ?? 0) + tokens;
    if (own > 0) this.#inHandByCaller.set(caller, own);
    else this.#inHandByCaller.delete(caller);
    this.#inHand += tokens;
  }
}

export function oversized(maxBytes: number): Refusal {
  return new Refusal(
    'oversized',
    `The message takes more than ${maxBytes} bytes, which is the receiver's limit.`,
  );
}
