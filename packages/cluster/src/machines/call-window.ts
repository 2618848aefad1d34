import { LinkError } from '../common/errors.js';
import type { Frame, Outcome, Request } from '../protocol/frames.js';

/** Who waits for the result of a call. */
export interface Caller {
  resolve(outcomes: Outcome[]): void;
  reject(error: Error): void;
}

interface Call {
  caller: Caller;
  bytes: number;
  /** Dropped once it is sent. */
  frame: string | undefined;
}

/** At either bound, further calls wait. So this is also the most that a peer has to hold for one link. */
const MOST_SENT = { calls: 4096, bytes: 32 * 1024 * 1024 };
/** At either bound, further calls are refused. */
const MOST_OPEN = { calls: 100_000, bytes: 256 * 1024 * 1024 };
/** With so many calls to answer, the peer is busy, and new ones are held back. */
const BUSY_CALLS = 16;
/** So many calls gain little by waiting for more. */
const MOST_HELD_CALLS = 256;

/**
 * The calls on one link that have no result yet. Only so many are sent at a time, in the order they were made.
 *
 * Calls to a busy peer wait until it has answered, and then go together. If they came in a trickle, it would
 * spend its time, and the store's, on many small look-ups and commits.
 */
export class CallWindow {
  readonly #open = new Map<number, Call>();
  readonly #sent = { calls: 0, bytes: 0 };
  #openBytes = 0;
  #lastId = 0;
  #lastSentId = 0;
  /** The calls up to this one are slow, and hold back no others. */
  #lastSlowId = 0;
  /** How many calls after that one have been sent, and have no result. */
  #awaited = 0;

  get isEmpty(): boolean {
    return this.#open.size === 0;
  }

  /** Whether the calls that are not yet sent had better wait, since the peer is busy. */
  get isHolding(): boolean {
    const unsent = this.#lastId - this.#lastSentId;
    return unsent > 0 && unsent < MOST_HELD_CALLS && this.#awaited >= BUSY_CALLS;
  }

  /** The calls that have been sent take too long, so no other is to wait for them. */
  stopHolding(): void {
    this.#lastSlowId = this.#lastSentId;
    this.#awaited = 0;
  }

  /** Takes a call, or rejects it if too many are open. */
  add(request: Request, caller: Caller): void {
    if (this.#open.size >= MOST_OPEN.calls || this.#openBytes >= MOST_OPEN.bytes)
      return caller.reject(new LinkError('link-failed', 'Too many calls wait for this link.'));
    const frame = JSON.stringify({ type: 'call', id: ++this.#lastId, request } satisfies Frame);
    const bytes = Buffer.byteLength(frame);
    this.#open.set(this.#lastId, { caller, bytes, frame });
    this.#openBytes += bytes;
  }

  /** The frames that the bounds let out now. */
  takeFrames(): string[] {
    const frames: string[] = [];
    const sent = this.#sent;
    while (this.#lastSentId < this.#lastId && sent.calls < MOST_SENT.calls && sent.bytes < MOST_SENT.bytes) {
      const call = this.#open.get(++this.#lastSentId)!;
      frames.push(call.frame!);
      call.frame = undefined;
      sent.calls++;
      sent.bytes += call.bytes;
    }
    this.#awaited += frames.length;
    return frames;
  }

  /** A result has come. One for a call that was never sent is ignored. */
  resolve(id: number, outcomes: Outcome[]): void {
    const call = this.#open.get(id);
    if (!call || id > this.#lastSentId) return;
    this.#open.delete(id);
    this.#openBytes -= call.bytes;
    if (id > this.#lastSlowId) this.#awaited--;
    this.#sent.calls--;
    this.#sent.bytes -= call.bytes;
    call.caller.resolve(outcomes);
  }

  /** The link has closed. */
  rejectAll(error: Error): void {
    for (const { caller } of this.#open.values()) caller.reject(error);
    this.#open.clear();
    this.#lastSentId = this.#lastId;
  }
}
