import { messageOf } from '@vertep/core';
import { ClusterError, LinkError } from '../errors.js';
import type { Identity } from '../membership/membership.js';
import { PROTOCOL_VERSION, parseFrame, type Frame, type Outcome, type Request } from './frames.js';
import type { Link } from './network.js';

/** What this end says in its greeting. */
export interface Greeting {
  store: string;
  member: Identity;
  isJoining?: boolean | undefined;
}

/** What a channel reports. */
export interface ChannelEvents {
  /** Whether this end's store has a member, as of now. */
  isListed(id: string): Promise<boolean>;
  /** Both ends have greeted. */
  opened(channel: Channel, peer: Identity): void;
  frame(channel: Channel, frame: Extract<Frame, { type: 'call' | 'gossip' | 'changed' | 'wake' }>): void;
  /** A `ClusterError` means that one end refused the other, or broke the protocol. */
  closed(channel: Channel, error: ClusterError | LinkError): void;
}

interface PendingCall {
  resolve(outcomes: Outcome[]): void;
  reject(error: Error): void;
}

/** One link with the protocol on it: the handshake, then calls in both directions. */
export class Channel {
  /** Set once it has greeted. */
  peer: Identity | undefined;
  readonly #link: Link;
  readonly #greeting: Greeting;
  readonly #dialled: boolean;
  readonly #events: ChannelEvents;
  readonly #calls = new Map<number, PendingCall>();
  #lastCallId = 0;
  /** How long the peer has owed an answer, to the greeting or to gossip. */
  #unansweredMs: number | undefined = 0;
  #wasGreeted = false;
  #isClosed = false;

  /** The end that dialled greets first, so a listener tells a stranger nothing. */
  constructor(link: Link, greeting: Greeting, dialled: boolean, events: ChannelEvents) {
    this.#link = link;
    this.#greeting = greeting;
    this.#dialled = dialled;
    this.#events = events;
    link.attach({ frame: (json) => this.#receive(json), closed: (reason) => this.close(reason) });
    if (dialled) this.#greet();
  }

  /** Whether a call waits for its result. */
  get isBusy(): boolean {
    return this.#calls.size > 0;
  }

  send(frame: Frame): void {
    if (this.#isClosed) return;
    if (frame.type === 'gossip') this.#unansweredMs ??= 0;
    this.#link.send(JSON.stringify(frame));
  }

  /** @throws LinkError if the link closes first. The peer may then have acted on the request, or not. */
  call(request: Request): Promise<Outcome[]> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) return reject(new LinkError('link-failed', 'The link is closed.'));
      this.#calls.set(++this.#lastCallId, { resolve, reject });
      this.send({ type: 'call', id: this.#lastCallId, request });
    });
  }

  /** Time has passed. Gives how long the peer has owed an answer. */
  age(elapsedMs: number): number {
    return this.#unansweredMs === undefined ? 0 : (this.#unansweredMs += elapsedMs);
  }

  close(reason: string): void {
    this.#end(new LinkError('link-failed', `The link to ${this.peer?.name ?? 'a peer'} ended: ${reason}`));
  }

  #end(error: ClusterError | LinkError): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#link.close();
    this.#events.closed(this, error);
    for (const call of this.#calls.values()) call.reject(new LinkError('link-failed', error.message));
    this.#calls.clear();
  }

  #greet(): void {
    this.send({ type: 'hello', protocol: PROTOCOL_VERSION, ...this.#greeting });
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
    this.#unansweredMs = undefined;
    if (frame.type === 'refuse') return this.#end(new ClusterError('peer-refused', frame.reason));
    if (frame.type === 'hello' ? this.#wasGreeted : !this.peer) return this.#violation('it is out of order');
    if (frame.type === 'hello') return this.#meet(frame);
    if (frame.type === 'result') {
      this.#calls.get(frame.id)?.resolve(frame.outcomes);
      this.#calls.delete(frame.id);
    } else if (frame.type !== 'heard') {
      if (frame.type === 'gossip') this.send({ type: 'heard' });
      this.#events.frame(this, frame);
    }
  }

  #meet(hello: Extract<Frame, { type: 'hello' }>): void {
    this.#wasGreeted = true;
    const { member } = hello;
    const reason = reasonToRefuse(hello, this.#greeting);
    if (reason !== undefined) return this.#refuse(reason);
    if (!hello.isJoining) return this.#open(member);
    // A copy of a store has the same id. Only a write that the other end can read shows that they share one.
    this.#events.isListed(member.id).then(
      (isListed) => (isListed ? this.#open(member) : this.#refuse(onACopy(hello, this.#greeting))),
      (error: unknown) => this.close(`the member table could not be read: ${messageOf(error)}`),
    );
  }

  #open(peer: Identity): void {
    if (this.#isClosed) return;
    if (!this.#dialled) this.#greet();
    this.peer = peer;
    this.#events.opened(this, peer);
  }

  #refuse(reason: string): void {
    this.send({ type: 'refuse', reason });
    this.#end(new ClusterError('peer-refused', reason));
  }

  #violation(what: string): void {
    const from = this.peer?.name ?? 'a peer';
    this.#end(new ClusterError('malformed-frame', `A frame from ${from} closed its link: ${what}.`));
  }
}

function reasonToRefuse(theirs: Greeting & { protocol: number }, ours: Greeting): string | undefined {
  const [they, we] = [theirs.member.name, ours.member.name];
  if (theirs.protocol !== PROTOCOL_VERSION) {
    return `${they} speaks protocol ${theirs.protocol}, and ${we} protocol ${PROTOCOL_VERSION}. Run releases that match.`;
  }
  if (theirs.store === ours.store) return undefined;
  return `${they} is on another store (${theirs.store}) than ${we} (${ours.store}). Give all nodes the same store.`;
}

function onACopy(theirs: Greeting, ours: Greeting): string {
  return `${theirs.member.name} is on another store than ${ours.member.name}: one is a copy of the other. Give all nodes the same store.`;
}
