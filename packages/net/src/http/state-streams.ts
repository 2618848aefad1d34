import { toJson } from '@vertep/core';
import type { ActorView, Node } from '@vertep/runtime';
import { HttpError, reportFailure } from './errors.js';
import type { Settings } from './options.js';

/** Proxies drop a connection that is silent for long. */
const HEARTBEAT_MS = 15_000;
const BUFFER_BYTES = 256 * 1024;
const HEADERS = { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' };

/** The open streams of server-sent states. */
export class StateStreams {
  readonly #node: Node;
  readonly #settings: Settings;
  readonly #open = new Set<StateSource>();
  #closed = false;

  constructor(node: Node, settings: Settings) {
    this.#node = node;
    this.#settings = settings;
  }

  /** Streams an actor's states from a position on; by default, from the present one. */
  async open(actor: string, from: number | undefined, request: Request): Promise<Response> {
    const { position, status } = await this.#node.state(actor);
    const first = from ?? position;
    // This status is how an EventSource is told not to reconnect.
    if (status === 'done' && first > position) return new Response(null, { status: 204 });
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
    const source: StateSource = new StateSource(this.#node, this.#settings, actor, first, () =>
      this.#open.delete(source),
    );
    this.#open.add(source);
    request.signal.addEventListener('abort', () => source.end());
    const strategy = new ByteLengthQueuingStrategy({ highWaterMark: BUFFER_BYTES });
    return new Response(new ReadableStream(source, strategy), { headers: HEADERS });
  }

  close(): void {
    this.#closed = true;
    for (const source of this.#open) source.end();
  }
}

/** One stream. When its reader falls behind it stops watching, and later goes on from the journal. */
class StateSource implements UnderlyingDefaultSource<Uint8Array> {
  readonly #node: Node;
  readonly #settings: Settings;
  readonly #actor: string;
  readonly #release: () => void;
  #next: number;
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined;
  #watching: { unsubscribe(): void } | undefined;
  #heartbeat: NodeJS.Timeout | undefined;

  constructor(node: Node, settings: Settings, actor: string, from: number, release: () => void) {
    this.#node = node;
    this.#settings = settings;
    this.#actor = actor;
    this.#next = from;
    this.#release = release;
  }

  start(controller: ReadableStreamDefaultController<Uint8Array>): void {
    this.#controller = controller;
    this.#write('retry: 1000\n\n');
    this.#heartbeat = setInterval(() => this.#watching && this.#write(':\n\n'), HEARTBEAT_MS).unref();
  }

  pull(): void {
    // Each new watch begins with a replay, so it waits until there is room to make that worthwhile.
    if (this.#room < BUFFER_BYTES / 2) return;
    this.#watching ??= this.#node.watch(this.#actor, { from: this.#next }).subscribe({
      next: (state) => this.#send(state),
      complete: () => this.end(),
      error: (thrown: unknown) => {
        const { error } = reportFailure(thrown, this.#settings);
        this.#write(`event: failure\ndata: ${JSON.stringify({ error })}\n\n`);
        this.end();
      },
    });
  }

  cancel(): void {
    this.#controller = undefined;
    clearInterval(this.#heartbeat);
    this.#pause();
    this.#release();
  }

  end(): void {
    this.#controller?.close();
    this.cancel();
  }

  get #room(): number {
    return this.#controller?.desiredSize ?? 0;
  }

  #send(state: ActorView): void {
    this.#next = state.position + 1;
    this.#write(`id: ${state.position}\nevent: state\ndata: ${JSON.stringify(toJson(state))}\n\n`);
    if (this.#room <= 0) this.#pause();
  }

  #pause(): void {
    this.#watching?.unsubscribe();
    this.#watching = undefined;
  }

  #write(text: string): void {
    this.#controller?.enqueue(new TextEncoder().encode(text));
  }
}
