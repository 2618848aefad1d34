import type { Socket } from 'node:net';
import { MAX_FRAME_BYTES, type Link, type LinkHandlers } from './network.js';

const HEADER_BYTES = 4;
/** The first frame is a greeting, so a stranger cannot make a node buffer much. */
const MAX_FIRST_FRAME_BYTES = 16 * 1024;
/** The first byte of a TLS handshake, which read as a length is over every limit. */
const TLS_HANDSHAKE = 0x16;
/** How long a closing link waits for the peer to take what was sent. */
const LINGER_MS = 1000;

/** Frames on a socket: a 32-bit big-endian length, then that many bytes of UTF-8. */
export class SocketLink implements Link {
  readonly #socket: Socket;
  #chunks: Buffer[] = [];
  #bufferedBytes = 0;
  #neededBytes = HEADER_BYTES;
  #limitBytes = MAX_FIRST_FRAME_BYTES;
  #reason = 'the connection was closed';

  constructor(socket: Socket) {
    this.#socket = socket.setNoDelay(true);
    socket.on('error', (error) => (this.#reason = error.message));
  }

  attach(handlers: LinkHandlers): void {
    if (this.#socket.closed) return queueMicrotask(() => handlers.closed(this.#reason));
    this.#socket.on('data', (chunk: Buffer) => this.#receive(chunk, handlers));
    this.#socket.once('close', () => handlers.closed(this.#reason));
  }

  send(text: string): void {
    const socket = this.#socket;
    if (!socket.writable) return;
    // The frames of one round of the event loop go out in one write.
    if (socket.writableCorked === 0) {
      socket.cork();
      setImmediate(() => socket.uncork());
    }
    const length = Buffer.byteLength(text);
    const frame = Buffer.allocUnsafe(HEADER_BYTES + length);
    frame.writeUInt32BE(length);
    frame.write(text, HEADER_BYTES);
    socket.write(frame);
  }

  close(): void {
    this.#socket.end();
    setTimeout(() => this.#socket.destroy(), LINGER_MS).unref();
  }

  #receive(chunk: Buffer, handlers: LinkHandlers): void {
    this.#chunks.push(chunk);
    this.#bufferedBytes += chunk.length;
    if (this.#bufferedBytes < this.#neededBytes) return;
    let rest = Buffer.concat(this.#chunks);
    for (;;) {
      const length = rest.length < HEADER_BYTES ? 0 : rest.readUInt32BE();
      if (length > this.#limitBytes) {
        const isTls = this.#limitBytes === MAX_FIRST_FRAME_BYTES && rest[0] === TLS_HANDSHAKE;
        const reason = isTls
          ? 'it uses TLS, and this node does not'
          : `a frame of ${length} bytes is over the limit`;
        return void this.#socket.destroy(new Error(reason));
      }
      this.#neededBytes = HEADER_BYTES + length;
      if (rest.length < this.#neededBytes) break;
      this.#limitBytes = MAX_FRAME_BYTES;
      handlers.frame(rest.toString('utf8', HEADER_BYTES, this.#neededBytes));
      rest = rest.subarray(this.#neededBytes);
    }
    this.#chunks = [rest];
    this.#bufferedBytes = rest.length;
  }
}
