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

/** The calls on one link that have no result yet. Only so many are sent at a time, in the order they were made. */
export class CallWindow {
  readonly #open = new Map<number, Call>();
  readonly #sent = { calls: 0, bytes: 0 };
  #openBytes = 0;
  #lastId = 0;
  #lastSentId = 0;

  get isEmpty(): boolean {
    return this.#open.size === 0;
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

  /** The frames that may be sent now. */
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
    return frames;
  }

  /** A result has come. One for a call that was never sent is ignored. */
  resolve(id: number, outcomes: Outcome[]): void {
    const call = this.#open.get(id);
    if (!call || id > this.#lastSentId) return;
    this.#open.delete(id);
    this.#openBytes -= call.bytes;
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
