import { randomUUID } from 'node:crypto';
import { messageOf } from '@vertep/core';
import type { Shell } from '@vertep/runtime';
import { ClusterError, LinkError } from '../common/errors.js';
import type { Identity } from '../common/identity.js';
import { CallWindow } from '../machines/call-window.js';
import { type Credentials, Handshake } from '../machines/handshake.js';
import type { Card } from '../machines/lease-table.js';
import type { Link } from '../network/network.js';
import { type Frame, type Hello, type Outcome, type Request, parseFrame } from '../protocol/frames.js';

/** The longest that a call waits for a busy peer to answer others. */
const LONGEST_HOLD_MS = 25;

/** What a channel needs in order to tell a member from a stranger. */
export interface Admission {
  credentials: Credentials;
  /** A member's row in the store, or undefined if the store has none. */
  cardOf: (memberId: string) => Promise<Card | undefined>;
  /** Whether a member that is dialled must be listed under the address that was dialled. */
  checksAddresses: boolean;
}

/** What a channel reports. */
export interface ChannelEvents {
  /** The peer has proved that it can read the store. */
  opened(peer: Identity): void;
  frame(frame: Extract<Frame, { type: 'call' | 'gossip' | 'changed' | 'wake' | 'jobs' | 'listening' }>): void;
  /** A `ClusterError` means that one end refused the other, or broke the protocol. */
  closed(error: ClusterError | LinkError): void;
}

/** One link with the protocol on it: the handshake, then calls in both directions. */
export class Channel {
  readonly #link: Link;
  readonly #shell: Shell;
  readonly #dialledAddress: string | undefined;
  readonly #admission: Admission;
  readonly #events: ChannelEvents;
  readonly #handshake: Handshake;
  readonly #calls = new CallWindow();
  /** What has come of the handshake so far. The proof may arrive before the store has said how to check it. */
  readonly #theirs: { hello?: Hello; proof?: string; accepts?: (proof: string) => boolean } = {};
  #peer: Identity | undefined;
  /** How long the peer has owed an answer, in the handshake or to gossip. */
  #unansweredMs: number | undefined = 0;
  #isSendDue = false;
  #cancelHold: (() => void) | undefined;
  #isClosed = false;

  /** @param dialledAddress Set at the end that dialled, which speaks first. */
  constructor(
    link: Link,
    dialledAddress: string | undefined,
    admission: Admission,
    shell: Shell,
    events: ChannelEvents,
  ) {
    this.#shell = shell;
    this.#link = link;
    this.#dialledAddress = dialledAddress;
    this.#admission = admission;
    this.#events = events;
    this.#handshake = new Handshake(admission.credentials, dialledAddress !== undefined, randomUUID());
    link.attach({ frame: (json) => this.#receive(json), closed: (reason) => this.close(reason) });
    if (dialledAddress !== undefined) this.send(this.#handshake.hello);
  }

  /** Undefined until the handshake has ended. */
  get peer(): Identity | undefined {
    return this.#peer;
  }

  /** Whether a call waits for its result. */
  get isBusy(): boolean {
    return !this.#calls.isEmpty;
  }

  send(frame: Exclude<Frame, { type: 'call' }>): void {
    if (this.#isClosed) return;
    if (frame.type === 'gossip') this.#unansweredMs ??= 0;
    this.#link.send(JSON.stringify(frame));
  }

  /** @throws LinkError if the link is overloaded, or closes first. The peer may have acted on the request, or not. */
  call(request: Request): Promise<Outcome[]> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) return reject(new LinkError('link-failed', 'The link is closed.'));
      this.#calls.add(request, { resolve, reject });
      this.#sendCallsSoon();
    });
  }

  /** Time has passed. Gives how long the peer has owed an answer. */
  age(elapsedMs: number): number {
    return this.#unansweredMs === undefined ? 0 : (this.#unansweredMs += elapsedMs);
  }

  close(reason: string): void {
    this.#end(new LinkError('link-failed', `The link to ${this.#peer?.name ?? 'a peer'} ended: ${reason}`));
  }

  #end(error: ClusterError | LinkError): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#cancelHold?.();
    this.#link.close();
    this.#events.closed(error);
    this.#calls.rejectAll(new LinkError('link-failed', error.message));
  }

  /** Not a delay: it lets every caller that the last results woke join in. */
  #sendCallsSoon(): void {
    if (this.#isSendDue) return;
    this.#isSendDue = true;
    this.#shell.defer(() => {
      this.#isSendDue = false;
      this.#sendCalls();
    });
  }

  #sendCalls(): void {
    const calls = this.#calls;
    if (calls.isHolding) {
      this.#cancelHold ??= this.#shell.setTimer(LONGEST_HOLD_MS, () => {
        calls.stopHolding();
        this.#sendCalls();
      });
      return;
    }
    this.#cancelHold?.();
    this.#cancelHold = undefined;
    for (const frame of calls.takeFrames()) this.#link.send(frame);
  }

  #receive(json: string): void {
    if (this.#isClosed) return;
    let frame: Frame;
    try {
      frame = parseFrame(json);
    } catch (error) {
      // The parser's own message would quote the peer's bytes.
      return this.#violation(error instanceof SyntaxError ? 'it is not JSON' : messageOf(error));
    }
    if (frame.type === 'refuse') return this.#end(new ClusterError('peer-refused', frame.reason));
    if (!this.#peer) return this.#shakeHands(frame);
    if (frame.type === 'hello' || frame.type === 'proof') return this.#violation('it is out of order');
    this.#unansweredMs = undefined;
    if (frame.type === 'result') {
      this.#calls.resolve(frame.id, frame.outcomes);
      this.#sendCallsSoon();
    } else if (frame.type !== 'heard') {
      if (frame.type === 'gossip') this.send({ type: 'heard' });
      this.#events.frame(frame);
    }
  }

  #shakeHands(frame: Frame): void {
    const theirs = this.#theirs;
    this.#unansweredMs = 0;
    if (frame.type === 'hello' && !theirs.hello) this.#lookUp((theirs.hello = frame));
    else if (frame.type === 'proof' && theirs.hello && !theirs.proof) {
      theirs.proof = frame.proof;
      this.#checkProof();
    } else this.#violation('it is out of order');
  }

  #lookUp(hello: Hello): void {
    const objection = this.#handshake.objectionTo(hello);
    if (objection !== undefined) return this.#refuse(objection);
    this.#admission.cardOf(hello.member.id).then(
      (card) => this.#prove(hello, card),
      (error: unknown) => this.close(`the member table could not be read: ${messageOf(error)}`),
    );
  }

  #prove(hello: Hello, card: Card | undefined): void {
    const [they, we] = [hello.member.name, this.#admission.credentials.self.name];
    const dialled = this.#dialledAddress;
    if (!card?.secret) {
      // A listener answers only once it has found the dialler's row, so the stores match, and it was just evicted.
      if (dialled !== undefined) return this.close(`${they} is not in the member table`);
      return this.#refuse(
        `${they} is not in the member table that ${we} reads. If each has a store of its own, one is a copy of the other. Give all nodes the same store.`,
      );
    }
    // Whoever takes over a free port could pass the handshake on to a real member, and then use the link.
    if (dialled !== undefined && this.#admission.checksAddresses && !isSameAddress(dialled, card.address))
      return this.close(`${they} answered at ${dialled}, but is listed at ${card.address ?? 'no address'}`);
    const { ours, accepts } = this.#handshake.proofs(hello, card.secret);
    if (dialled === undefined) this.send(this.#handshake.hello);
    this.send({ type: 'proof', proof: ours });
    this.#theirs.accepts = accepts;
    this.#checkProof();
  }

  #checkProof(): void {
    const { hello, proof, accepts } = this.#theirs;
    if (this.#isClosed || !hello || !proof || !accepts) return;
    if (!accepts(proof))
      return this.#refuse(`${hello.member.name} did not prove that it can read the store.`);
    this.#unansweredMs = undefined;
    this.#peer = hello.member;
    this.#events.opened(hello.member);
  }

  #refuse(reason: string): void {
    this.send({ type: 'refuse', reason });
    this.#end(new ClusterError('peer-refused', reason));
  }

  #violation(what: string): void {
    const from = this.#peer?.name ?? 'a peer';
    this.#end(new ClusterError('malformed-frame', `A frame from ${from} closed its link: ${what}.`));
  }
}

function isSameAddress(one: string, other: string | null): boolean {
  const [a, b] = [one, other].map((address) => address?.replace(/^localhost:/, '127.0.0.1:'));
  return a === b;
}
