import { LimitError, ValueError } from '@vertep/core';
import { AddressError, type Envelope, InvalidEventError, type Node, NodeStateError } from '@vertep/runtime';
import { didOf } from '../common/did-url.js';
import { EMPTY, EVENT, PROBLEM_REPORT } from '../common/message-types.js';
import { Refusal } from '../common/refusal.js';
import { type Envelopes, checkExpiry } from '../envelope/envelopes.js';
import type { Plaintext } from '../envelope/library.js';
import type { Parties } from '../envelope/parties.js';
import type { Keyring } from '../identity/keyring.js';
import type { PeerGrant } from '../common/options.js';
import { readEvent, readReport } from './event-message.js';
import { checkGrant } from './grants.js';

/** The limits that an actor is at only for a while. */
const PASSING_LIMIT = /^(?:waiting|deferred|active|timers)/;

interface Ports {
  node: Pick<Node, 'receive'>;
  keyring: Keyring;
  envelopes: Envelopes;
  parties: Parties;
  peers: Record<string, PeerGrant>;
  /** A peer has written to this DID of ours. */
  reached(peer: string, did: string): void;
}

/** A message from a trusted peer. */
export interface Letter {
  peer: string;
  message: Plaintext;
}

/** Takes envelopes to actors, in three steps. Each throws a `Refusal` if the message is at fault. */
export class Inbound {
  readonly #ports: Ports;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /**
   * Decrypts an envelope, and proves who sent it.
   * @param arrivedAtMs When it reached this node or its relay.
   * @param seenAtMs When it reached this node.
   */
  async open(envelope: string, arrivedAtMs?: number, seenAtMs?: number): Promise<Letter> {
    const { envelopes, parties } = this.#ports;
    const opened = await envelopes.open(envelope, parties.isNamed, seenAtMs);
    const peer = await parties.senderOf(opened, arrivedAtMs);
    this.#ports.reached(peer, didOf(opened.key));
    return { peer, message: opened.message };
  }

  /** The event that a letter holds, if it holds one, and its sender may send it. */
  admit({ peer, message }: Letter): Envelope | undefined {
    const between = { peer, secret: this.#ports.keyring.secret };
    checkExpiry(message);
    if (message.type === EMPTY) return undefined;
    if (message.type === PROBLEM_REPORT) return readReport(message, between);
    if (message.type !== EVENT) throw new Refusal('malformed', `The message's \`type\` must be ${EVENT}.`);
    const event = readEvent(message, between);
    checkGrant(this.#ports.peers[peer]!, event);
    return event;
  }

  /** Resolves once the actor holds the event durably. */
  async deliver(event: Envelope): Promise<void> {
    const { outcome } = await this.#ports.node.receive(event).catch((error: unknown) => {
      throw refusalFor(error, event) ?? error;
    });
    if (outcome === 'duplicate') throw new Refusal('replayed', 'The receiver has this message already.');
  }
}

function refusalFor(error: unknown, { to }: Envelope): Refusal | undefined {
  if (error instanceof NodeStateError) return new Refusal('busy', 'The node takes no messages now.');
  if (error instanceof LimitError)
    return new Refusal(PASSING_LIMIT.test(error.limit) ? 'busy' : 'oversized', error.message);
  if (error instanceof InvalidEventError || error instanceof ValueError)
    return new Refusal('invalid-event', error.message);
  // Its own message may name other types.
  if (error instanceof AddressError || (error as { code?: unknown }).code === 'erased')
    return new Refusal('unknown-recipient', `There is no actor at ${to}.`);
  return undefined;
}
