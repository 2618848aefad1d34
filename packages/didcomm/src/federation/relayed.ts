import { setImmediate as nextRound } from 'node:timers/promises';
import { messageOf } from '@vertep/core';
import { type Envelope, type Logger, UndeliverableError } from '@vertep/runtime';
import { didOf, isSelfContained } from '../common/did-url.js';
import { type Refusal, isFinal } from '../common/refusal.js';
import { Lanes, backOff } from '../common/waiting.js';
import { headerOf } from '../envelope/header.js';
import { oversized } from '../http/gate.js';
import { actorOf, writeReport } from './event-message.js';
import type { Inbound, Letter } from './inbound.js';
import type { Outbound } from './outbound.js';

/** About a minute. After that, a peer that is down must not keep refused messages in the way of others. */
const REPORT_ATTEMPTS = 16;
/** A node is often not started yet when its first messages come, which is worth no warning. */
const QUIET_FAILURES = 5;

interface Ports {
  inbound: Inbound;
  outbound: Outbound;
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
    const { inbound, maxMessageBytes, logger } = this.#ports;
    const seenAtMs = Date.now();
    let letter: Letter | undefined;
    try {
      if (envelope.length > maxMessageBytes) throw oversized(maxMessageBytes);
      const { delivery } = await this.#opening.run(laneOfSender(envelope), async () => {
        // Decrypting holds the thread, so turns get theirs between two messages.
        await nextRound();
        letter = await this.#persist(() => inbound.open(envelope, arrivedAtMs, seenAtMs));
        const event = inbound.admit(letter);
        // Wrapped, so that the next message is opened while this one is committed.
        return { delivery: event && this.#deliver(event) };
      });
      await delivery;
    } catch (error) {
      if (!isFinal(error)) throw error;
      if (error.code === 'replayed') return;
      logger.warn(`A DIDComm message from the relay was refused (${error.code}): ${error.message}`);
      if (letter) await this.#report(letter, error);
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

  async #report({ peer, message }: Letter, refusal: Refusal): Promise<void> {
    const { outbound, logger, closing } = this.#ports;
    const report = writeReport(message, refusal);
    for (let failures = 0; report; failures++) {
      try {
        return await outbound.send(peer, report, closing);
      } catch (error) {
        closing.throwIfAborted();
        if (error instanceof UndeliverableError || failures === REPORT_ATTEMPTS)
          return logger.warn(`${peer} could not be told of a refusal: ${messageOf(error)}`);
      }
      await backOff(failures, closing);
    }
  }
}

/** A sender whose document must be fetched may have to wait, so it has a lane of its own. The others may change their DID. */
function laneOfSender(envelope: string): string {
  const did = didOf(headerOf(envelope).senderKey ?? '');
  return isSelfContained(did) ? '' : did;
}
