import { LimitError, ValueError, VertepError, messageOf } from '@vertep/core';
import {
  AddressError,
  type Envelope,
  InvalidEventError,
  type Logger,
  NodeStateError,
  type Shell,
  UndeliverableError,
} from '@vertep/runtime';
import { ErasedError } from '@vertep/store';
import TinyQueue from 'tinyqueue';
import { type Frame, type Greeting, LINK_PROTOCOL, type LinkTerms, parseFrame, sendFrame } from './frames.js';
import { WEBSOCKET_PROCESSOR } from './routing.js';

/** How many sends one end may have unanswered. */
const WINDOW = 64;
const SILENT_BEATS = 3;

/** What a link needs of the end that holds its socket. */
export interface LinkHost {
  shell: Shell;
  logger: Pick<Logger, 'error'>;
  write(frame: string): void;
  /** The peer's part of the handshake. Answer it with `open`, or with `close`. */
  greeted(greeting: Greeting): void;
  /** Resolves once the message is durable. An `UndeliverableError` tells the peer not to retry. */
  receive(envelope: Envelope): Promise<unknown>;
  /** Called once. The host closes the socket. */
  closed(reason: string): void;
}

interface Outgoing {
  id: number;
  frame: string;
  bytes: number;
  signal: AbortSignal;
  resolve(acknowledged: boolean): void;
  reject(error: Error): void;
}

/** The WebSocket processor's protocol on one connection, for either end. It does no I/O of its own. */
export class Link {
  /** The version of the frames. */
  static readonly protocol: number = LINK_PROTOCOL;

  readonly #host: LinkHost;
  readonly #waiting = new TinyQueue<Outgoing>([], (a, b) => a.id - b.id);
  readonly #unanswered = new Map<number, Outgoing>();
  readonly #incoming = { sends: 0, bytes: 0 };
  #unansweredBytes = 0;
  #terms: LinkTerms;
  #phase: 'new' | 'greeted' | 'open' | 'closed' = 'new';
  #lastId = 0;
  #silentBeats = 0;
  #cancelBeat: () => void;

  /** The handshake must end within three heartbeats. */
  constructor(host: LinkHost, heartbeatMs: number) {
    this.#host = host;
    this.#terms = { maxFrameBytes: 0, heartbeatMs };
    this.#cancelBeat = this.#scheduleBeat();
  }

  get isClosed(): boolean {
    return this.#phase === 'closed';
  }

  /** Writes a frame, unless the link is closed. */
  say(frame: Frame): void {
    if (!this.isClosed) this.#host.write(JSON.stringify(frame));
  }

  /** Ends the handshake. */
  open(terms: LinkTerms): void {
    if (this.isClosed) return;
    this.#phase = 'open';
    this.#terms = terms;
    this.#silentBeats = 0;
    this.#cancelBeat();
    this.#cancelBeat = this.#scheduleBeat();
  }

  /** Takes what the socket received. Anything against the protocol closes the link. */
  read(data: unknown): void {
    if (this.isClosed) return;
    if (typeof data !== 'string') return this.close('A frame must be text.');
    let frame: Frame;
    try {
      frame = parseFrame(data);
    } catch (error) {
      return this.close(error instanceof VertepError ? error.message : 'A frame must be JSON.');
    }
    const greets = frame.type === 'hello' || frame.type === 'welcome' || frame.type === 'refuse';
    if (this.#phase !== (greets ? 'new' : 'open'))
      return this.close(`A ${frame.type} frame came out of turn.`);
    this.#silentBeats = 0;
    switch (frame.type) {
      case 'send':
        return this.#receive(frame, bytesOf(data));
      case 'ack':
      case 'nack':
        return this.#takeAnswer(frame);
      case 'ping':
        return this.say({ type: 'pong' });
      case 'pong':
        return;
      default:
        this.#phase = 'greeted';
        return this.#host.greeted(frame);
    }
  }

  /** Gives true once the peer holds the message durably, or false if the link closes or the signal aborts first. */
  deliver(envelope: Envelope, signal: AbortSignal): Promise<boolean> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) return resolve(false);
      const id = ++this.#lastId;
      this.#waiting.push({ id, ...this.#encode(id, envelope), signal, resolve, reject });
      this.#fillWindow();
    });
  }

  close(reason: string): void {
    if (this.isClosed) return;
    this.#phase = 'closed';
    this.#cancelBeat();
    this.#host.closed(reason);
    for (const send of this.#unanswered.values()) send.resolve(false);
    for (let send; (send = this.#waiting.pop());) send.resolve(false);
  }

  #encode(id: number, envelope: Envelope): { frame: string; bytes: number } {
    let frame: string;
    try {
      frame = sendFrame(id, envelope);
    } catch (cause) {
      throw new UndeliverableError(messageOf(cause), { cause });
    }
    const bytes = bytesOf(frame);
    const { maxFrameBytes } = this.#terms;
    if (bytes <= maxFrameBytes) return { frame, bytes };
    throw new UndeliverableError(
      `The message to ${envelope.to} takes ${bytes} bytes, and the server's maxFrameBytes is ${maxFrameBytes}.`,
    );
  }

  #fillWindow(): void {
    for (let send; !this.isClosed && (send = this.#waiting.peek());) {
      if (this.#unanswered.size >= WINDOW || this.#unansweredBytes + send.bytes > this.#terms.maxFrameBytes)
        return;
      this.#waiting.pop();
      if (send.signal.aborted) {
        send.resolve(false);
        continue;
      }
      this.#unanswered.set(send.id, send);
      this.#unansweredBytes += send.bytes;
      this.#host.write(send.frame);
    }
  }

  #takeAnswer(answer: Extract<Frame, { type: 'ack' | 'nack' }>): void {
    const send = this.#unanswered.get(answer.id);
    if (!send) return this.close(`No send ${answer.id} waits for an answer.`);
    this.#unanswered.delete(send.id);
    this.#unansweredBytes -= send.bytes;
    if (answer.type === 'ack') send.resolve(true);
    else {
      // The peer's words go into logs and dead letters.
      const reason = `The peer refused the message: ${answer.reason.slice(0, 1000).replace(/\p{Cc}/gu, ' ')}`;
      send.reject(answer.retry ? new VertepError('peer-busy', reason) : new UndeliverableError(reason));
    }
    this.#fillWindow();
  }

  #receive(send: Extract<Frame, { type: 'send' }>, bytes: number): void {
    const { type: _type, id, to, ...message } = send;
    const incoming = this.#incoming;
    if (++incoming.sends > WINDOW || (incoming.bytes += bytes) > this.#terms.maxFrameBytes) {
      return this.close('Too many sends wait for an answer.');
    }
    const answer = (frame: Frame): void => {
      incoming.sends--;
      incoming.bytes -= bytes;
      this.say(frame);
    };
    this.#host.receive({ to, message: { ...message, originType: WEBSOCKET_PROCESSOR } }).then(
      () => answer({ type: 'ack', id }),
      (error: unknown) => answer({ type: 'nack', id, ...this.#explain(error) }),
    );
  }

  /** The peer hears of its own faults. Of this end's, it hears only that it may retry. */
  #explain(error: unknown): { reason: string; retry: boolean } {
    const reason = messageOf(error).slice(0, 200);
    if (error instanceof LimitError) return { reason, retry: error.limit.endsWith('Messages') };
    if (error instanceof NodeStateError) return { reason: 'The node takes no messages now.', retry: true };
    const final = [UndeliverableError, AddressError, InvalidEventError, ValueError, ErasedError];
    if (final.some((kind) => error instanceof kind)) return { reason, retry: false };
    this.#host.logger.error(`A message from a WebSocket peer was not stored: ${messageOf(error)}`, { error });
    return { reason: 'The message could not be stored.', retry: true };
  }

  /** It counts beats rather than time, so a tab that slept does not take its own silence for the peer's. */
  #scheduleBeat(): () => void {
    const beat = (): void => {
      if (++this.#silentBeats >= SILENT_BEATS) return this.close('The peer is silent.');
      this.#cancelBeat = this.#scheduleBeat();
      if (this.#phase === 'open') this.say({ type: 'ping' });
    };
    return this.#host.shell.setTimer(this.#terms.heartbeatMs, beat, { background: true });
  }
}

function bytesOf(text: string): number {
  return new TextEncoder().encode(text).length;
}
