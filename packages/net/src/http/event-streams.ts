import { HttpError, reportFailure } from './errors.js';
import type { Incoming } from './incoming.js';
import type { Settings } from './options.js';

/** Proxies drop a connection that is silent for long. */
const HEARTBEAT_MS = 15_000;
const BUFFER_BYTES = 256 * 1024;
const HEADERS = { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' };

/** The writing end of one stream. */
export interface EventSink {
  /** How much has been written that the reader has not taken. */
  readonly unreadBytes: number;
  /** Gives a promise while the reader is behind. */
  ready(): Promise<void> | undefined;
  /** `json` has no line break. */
  send(event: string, json: string, id?: number): void;
  /** Sends a `failure` event, and ends the stream. */
  fail(thrown: unknown): void;
  end(): void;
}

/** Begins to write to a stream, and gives what stops that. */
export type Producer = (sink: EventSink) => { unsubscribe(): void };

/** The open streams of server-sent events. */
export class EventStreams {
  readonly #settings: Settings;
  readonly #open = new Set<EventStream>();
  #closed = false;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  open(request: Incoming, produce: Producer): Response {
    if (request.method === 'HEAD' || request.signal.aborted || this.#closed) {
      return new Response(null, { headers: HEADERS });
    }
    const { maxStreams } = this.#settings;
    if (this.#open.size >= maxStreams) {
      throw new HttpError(
        429,
        'too-many-streams',
        `${maxStreams} streams are open (maxStreams). Try again later.`,
      );
    }
    const stream: EventStream = new EventStream(produce, this.#settings, () => this.#open.delete(stream));
    this.#open.add(stream);
    request.signal.addEventListener('abort', () => stream.end());
    const strategy = new ByteLengthQueuingStrategy({ highWaterMark: BUFFER_BYTES });
    return new Response(new ReadableStream(stream, strategy), { headers: HEADERS });
  }

  close(): void {
    this.#closed = true;
    for (const stream of this.#open) stream.end();
  }
}

class EventStream implements UnderlyingDefaultSource<Uint8Array>, EventSink {
  readonly #produce: Producer;
  readonly #settings: Settings;
  readonly #release: () => void;
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined;
  #producing: ReturnType<Producer> | undefined;
  #heartbeat: NodeJS.Timeout | undefined;
  #resume: (() => void) | undefined;

  constructor(produce: Producer, settings: Settings, release: () => void) {
    this.#produce = produce;
    this.#settings = settings;
    this.#release = release;
  }

  get unreadBytes(): number {
    return BUFFER_BYTES - (this.#controller?.desiredSize ?? 0);
  }

  start(controller: ReadableStreamDefaultController<Uint8Array>): void {
    this.#controller = controller;
    this.#write('retry: 1000\n\n');
    this.#heartbeat = setInterval(() => this.#hasRoom && this.#write(':\n\n'), HEARTBEAT_MS).unref();
    this.#producing = this.#produce(this);
  }

  pull(): void {
    this.#resume?.();
  }

  cancel(): void {
    this.#controller = undefined;
    clearInterval(this.#heartbeat);
    this.#producing?.unsubscribe();
    this.#release();
  }

  ready(): Promise<void> | undefined {
    return this.#hasRoom ? undefined : new Promise((resolve) => (this.#resume = resolve));
  }

  send(event: string, json: string, id?: number): void {
    this.#write(`${id === undefined ? '' : `id: ${id}\n`}event: ${event}\ndata: ${json}\n\n`);
  }

  fail(thrown: unknown): void {
    const { error } = reportFailure(thrown, this.#settings);
    this.send('failure', JSON.stringify({ error }));
    this.end();
  }

  end(): void {
    this.#controller?.close();
    this.cancel();
  }

  get #hasRoom(): boolean {
    return this.unreadBytes < BUFFER_BYTES;
  }

  #write(text: string): void {
    this.#controller?.enqueue(new TextEncoder().encode(text));
  }
}
