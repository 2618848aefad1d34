import { setImmediate as nextRound } from 'node:timers/promises';
import { messageOf } from '@vertep/core';
import type { Envelope, Logger } from '@vertep/runtime';
import { didOf, isSelfContained } from '../common/did-url.js';
import { isFinal, printable } from '../common/refusal.js';
import { Lanes, backOff } from '../common/waiting.js';
import { headerOf } from '../envelope/header.js';
import { oversized } from '../http/gate.js';
import { actorOf, writeReport } from './event-message.js';
import type { Inbound, Letter } from './inbound.js';
import type { Reports } from './reports.js';

/** A node is often not started yet when its first messages come, which is worth no warning. */
const QUIET_FAILURES = 5;

interface Ports {
  inbound: Inbound;
  reports: Pick<Reports, 'add'>;
  /** Whether a DID is, or was, that of a peer. */
  isKnown: (did: string) => boolean;
  maxMessageBytes: number;
  logger: Logger;
  closing: AbortSignal;
}

/**
 * Takes in what a relay has held. Its senders have been told that it arrived, so here a message waits for whatever is
 * down, and those behind it from the same actor to the same actor wait too.
 */
export class Relayed {
  readonly #ports: Ports;
  readonly #opening = new Lanes();
  readonly #delivering = new Lanes();

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** Call it in the relay's order. It resolves once the message is durable or refused, and rejects only on closing. */
  async take(envelope: string, arrivedAtMs: number): Promise<void> {
    const { inbound, reports, isKnown, maxMessageBytes, logger } = this.#ports;
    const seenAtMs = Date.now();
    const isTooLarge = envelope.length > maxMessageBytes;
    let claimed = '';
    let letter: Letter | undefined;
    try {
      claimed = didOf(headerOf(envelope).senderKey ?? '');
      // A peer's is opened all the same, so that the peer can be told. That costs less than its delivery has.
      if (isTooLarge && !isKnown(claimed)) throw oversized(maxMessageBytes);
      // A sender whose document must be fetched may have to wait, so it has a lane of its own. The others may change their DID.
      const { delivery } = await this.#opening.run(isSelfContained(claimed) ? '' : claimed, async () => {
        // Decrypting holds the thread, so turns get theirs between two messages.
        await nextRound();
        letter = await this.#persist(() => inbound.open(envelope, arrivedAtMs, seenAtMs));
        if (isTooLarge) throw oversized(maxMessageBytes);
        const event = inbound.admit(letter);
        // Wrapped, so that the next message is opened while this one is committed.
        return { delivery: event && this.#deliver(event) };
      });
      await delivery;
    } catch (error) {
      if (!isFinal(error)) throw error;
      if (error.code === 'replayed') return;
      const peer = letter?.peer;
      const report = letter && writeReport(letter.message, error);
      const sender = peer ?? `${printable(claimed) || 'anonymous'}, unproved`;
      const fate = report ? 'will be told' : 'cannot be told';
      logger.warn(
        `A DIDComm message from the relay was refused (${error.code}): ${error.message} Its sender (${sender}) ${fate}.`,
      );
      if (report) await this.#persist(() => reports.add(peer!, report));
    }
  }

  #deliver(event: Envelope): Promise<void> {
    const lane = `${actorOf(event.message.origin ?? '')} ${actorOf(event.to)}`;
    return this.#delivering.run(lane, () => this.#persist(() => this.#ports.inbound.deliver(event)));
  }

  async #persist<Result>(step: () => Promise<Result>): Promise<Result> {
    const { logger, closing } = this.#ports;
    for (let failures = 0; ; failures++) {
      closing.throwIfAborted();
      try {
        return await step();
      } catch (error) {
        if (isFinal(error)) throw error;
        if (failures === QUIET_FAILURES)
          logger.warn(`A DIDComm message from the relay waits: ${messageOf(error)}`);
      }
      await backOff(failures, closing);
    }
  }
}
